/* generate_loops.c - Prints a random program full of loops, for tests/random-loops.sh.
 *     generate-loops SEED FIRST COUNT
 * The program holds the cases from FIRST on. Each depends only on the seed and its number, so one
 * that fails can be printed alone. */
#include "support/file.h"
#include "support/map.h"
#include "support/name.h"
#include "support/random.h"
#include "tests/random/grammar.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_DEPTH = 3 };

static const char *const counters[MAX_DEPTH + 1] = {"1", "i", "j", "k"};

static const char *const element_types[] = {"double",   "float",         "double",
                                            "unsigned", "unsigned char", "int"};

typedef struct {
    Text *out;
    Names *names;
    Random random;
    bool is_signed, is_integral;
    size_t depth;
    Map chosen; /* from a symbol's name to its production, for @=name@ */
} Generator;

static unsigned weight_for(const Generator *generator, const Production *rule, const Name *symbol)
{
    const bool holds[] = {
        [ALWAYS] = true,
        [IF_SIGNED] = generator->is_signed,
        [IF_UNSIGNED] = !generator->is_signed,
        [IF_INTEGRAL] = generator->is_integral,
        [IF_FLOATING] = !generator->is_integral,
        [IF_SHALLOW] = generator->depth < MAX_DEPTH,
    };
    return holds[rule->condition] && name_is(symbol, rule->symbol) ? rule->weight : 0;
}

static const Production *choose(Generator *generator, const Name *symbol)
{
    size_t total = 0;
    for (const Production *rule = grammar; rule->symbol; rule++)
        total += weight_for(generator, rule, symbol);
    assert(total > 0);
    const Production *rule = grammar;
    for (size_t left = random_below(&generator->random, total);
         left >= weight_for(generator, rule, symbol); rule++)
        left -= weight_for(generator, rule, symbol);
    return rule;
}

static const char *replacement(Generator *generator, const Name *symbol)
{
    if (name_is(symbol, "in") || name_is(symbol, "out")) {
        generator->depth += name_is(symbol, "in") ? 1 : -1;
        return "";
    }
    if (name_is(symbol, "i"))
        return counters[generator->depth];
    if (name_is(symbol, "o"))
        return counters[generator->depth - 1];
    if (name_is(symbol, "any"))
        return counters[1 + random_below(&generator->random, generator->depth)];
    if (symbol->text[0] != '=')
        return choose(generator, symbol)->text;

    const Production *rule = map_get(&generator->chosen, symbol);
    if (!rule) {
        rule = choose(generator, intern_string(generator->names, symbol->text + 1));
        map_set(generator->out->arena, &generator->chosen, symbol, rule);
    }
    return rule->text;
}

static void expand(Generator *generator, const char *text)
{
    for (const char *open; (open = strchr(text, '@'));) {
        const char *name = open + 1, *close = strchr(name, '@');
        text_add_bytes(generator->out, text, (size_t)(open - text));
        const Name *symbol = intern(generator->names, name, (size_t)(close - name));
        expand(generator, replacement(generator, symbol));
        text = close + 1;
    }
    text_add(generator->out, text);
}

static void add_program(Text *out, unsigned seed, unsigned first, unsigned count)
{
    Names names = {.arena = out->arena};
    const char *element = element_types[seed % COUNT_OF(element_types)];
    text_format(out, "typedef %s T;\n#include \"harness.h\"\n", element);
    for (unsigned number = first; number < first + count; number++) {
        Generator generator = {.out = out,
                               .names = &names,
                               .random = {(uint64_t)seed << 32 | number},
                               .is_integral = !is_one_of(element, "float double")};
        generator.is_signed = random_below(&generator.random, 4) != 0;
        text_format(out, "\nvoid case%u(T *a, T *b, T *c, int n, int m, int s)\n{\n", number);
        expand(&generator, "@case@}\n");
    }
    text_add(out, "\nint main(void)\n{\n");
    for (unsigned number = first; number < first + count; number++)
        text_format(out, "    run(%u, case%u);\n", number, number);
    text_add(out, "    return 0;\n}\n");
}

static unsigned read_number(const char *digits)
{
    return (unsigned)strtoul(digits, NULL, 10);
}

int main(int argc, char **argv)
{
    if (argc != 4) {
        fputs("usage: generate-loops SEED FIRST COUNT\n", stderr);
        return 2;
    }
    Arena arena = {0};
    Text out = text_new(&arena);
    add_program(&out, read_number(argv[1]), read_number(argv[2]), read_number(argv[3]));
    const int error = file_print(&out);
    arena_free(&arena);
    return error != 0;
}
