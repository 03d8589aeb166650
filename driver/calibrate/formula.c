#include "driver/calibrate/formula.h"

#include <math.h>

/* Most loops in real programs are light, and only add and multiply. */
enum { MOST_LEAVES = 24, MOST_LEAVES_IN_CALL = 3 };
static const double CHANCE_OF_DIVISIONS = 0.25, CHANCE_OF_ROOTS = 0.15, CHANCE_OF_CALLS = 0.15;

typedef struct {
    Arena *arena;
    Random *random;
    const char *suffix;
    int term_count, leaves_made;
    bool has_divisions, has_roots, has_calls;
} Writer;

static bool happens(const Writer *writer, double chance)
{
    return random_fraction(writer->random) < chance;
}

static const char *literal(const Writer *writer)
{
    return format_string(writer->arena, "0.%zu%s", 501 + random_below(writer->random, 499),
                         writer->suffix);
}

/* A term that comes again gets a literal of its own, or the compiler would reuse its results. */
static const char *leaf(Writer *writer)
{
    const int number = writer->leaves_made++;
    const char term = (char)(FIRST_TERM + number % writer->term_count);
    if (number < writer->term_count && !happens(writer, 0.2))
        return format_string(writer->arena, "%c", term);
    const char *constant = literal(writer);
    return format_string(writer->arena, "(%c %c %s)", term, happens(writer, 0.6) ? '*' : '+',
                         constant);
}

static const char *perhaps_called(const Writer *writer, const char *argument)
{
    static const char *const calls[] = {"exp%s(-%s)", "log%s(1 + %s)", "(2 + sin%s(%s))"};
    if (writer->has_roots && happens(writer, 0.3))
        return format_string(writer->arena, "sqrt%s(%s)", writer->suffix, argument);
    if (!writer->has_calls || !happens(writer, 0.3))
        return argument;
    return format_string(writer->arena, calls[random_below(writer->random, COUNT_OF(calls))],
                         writer->suffix, argument);
}

static const char *expression(Writer *writer, int leaves)
{
    if (leaves == 1)
        return leaf(writer);
    const int on_left = 1 + (int)random_below(writer->random, (size_t)leaves - 1);
    const char *left = expression(writer, on_left);
    const char *right = expression(writer, leaves - on_left);
    const bool divides = writer->has_divisions && happens(writer, 0.3);
    const char op = divides ? '/' : happens(writer, 0.45) ? '*' : '+';
    const char *text = format_string(writer->arena, "(%s %c %s)", left, op, right);
    return leaves <= MOST_LEAVES_IN_CALL && !divides ? perhaps_called(writer, text) : text;
}

const char *random_formula(Arena *arena, Random *random, int term_count, const char *suffix)
{
    Writer writer = {arena, random, suffix, .term_count = term_count ? term_count : 1};
    writer.has_divisions = happens(&writer, CHANCE_OF_DIVISIONS);
    writer.has_roots = happens(&writer, CHANCE_OF_ROOTS);
    writer.has_calls = happens(&writer, CHANCE_OF_CALLS);
    const double skewed = pow(random_fraction(random), 1.5);
    return expression(&writer, (int)(2 * pow(MOST_LEAVES / 2.0, skewed)));
}
