#include "driver/trial/reference.h"

#include "support/diag.h"

#include <ctype.h>
#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_SHOWN_BYTES = 160, MAX_LISTED_LINES = 100, STREAM_COUNT = 2 };

/* A time with so many digits never comes out the same twice, and a year has fewer. */
enum { RESULT_DIGITS = 5 };

typedef struct {
    const char *bytes; /* followed by a NUL */
    size_t length;
    size_t number; /* from 1 */
    bool varies, is_listed;
    uint64_t results; /* if it varies: a bit for each word that is compared nevertheless */
} Line;

typedef VEC(Line) Lines;

struct Expected {
    const char *name;
    Lines lines, ignored;
    bool is_binary; /* so digits in it are an accident */
};

static Lines split_lines(Arena *arena, const Text *text)
{
    Lines lines = {0};
    char *rest = arena_string(arena, text->bytes, text->length), *end = rest + text->length;
    while (rest < end) {
        char *newline = memchr(rest, '\n', (size_t)(end - rest));
        char *stop = newline ? newline : end;
        *stop = '\0';
        VEC_PUSH(arena, lines, (Line){rest, (size_t)(stop - rest), .number = lines.count + 1});
        rest = stop + 1;
    }
    return lines;
}

static bool is_ignored(const Reference *reference, const Line *line)
{
    FOR_EACH(const regex_t *const, pattern, reference->ignored)
        if (regexec(*pattern, line->bytes, 0, NULL, 0) == 0)
            return true;
    return false;
}

static Expected read_channel(const Reference *reference, Arena *arena, const Channel *channel)
{
    const Text *content = &channel->content;
    Expected read = {format_string(arena, "%s", channel->name),
                     .is_binary = memchr(content->bytes, '\0', content->length) != NULL};
    const Lines lines = split_lines(arena, content);
    FOR_EACH(const Line, line, lines) {
        Lines *list = !read.is_binary && is_ignored(reference, line) ? &read.ignored : &read.lines;
        VEC_PUSH(arena, *list, *line);
    }
    return read;
}

static const char *shown(Arena *arena, const Line *line)
{
    if (!line)
        return "(nothing)";
    Text text = text_new(arena);
    const bool is_long = line->length > MAX_SHOWN_BYTES;
    diag_add_printable(&text, line->bytes, is_long ? MAX_SHOWN_BYTES : line->length);
    text_add(&text, is_long ? "..." : "");
    return text.bytes;
}

/* Numbers */

typedef struct {
    const char *end; /* NULL if there is no number here */
    double value;
    bool is_integer;
} Number;

/* Only decimal ones, unlike strtod(). The blanks that pad a column go with the number. */
static Number read_number(const char *text)
{
    const char *start = text + strspn(text, " "), *at = start + (*start == '-' || *start == '+');
    const size_t whole = strspn(at, "0123456789");
    if ((!whole && !(*at == '.' && isdigit((unsigned char)at[1]))) ||
        (*at == '0' && tolower((unsigned char)at[1]) == 'x'))
        return (Number){0};
    char *end = NULL;
    const double value = strtod(start, &end);
    return (Number){end, value, end == at + whole};
}

static bool are_close(Tolerance tolerance, double a, double b)
{
    return isfinite(a) && isfinite(b) &&
           fabs(a - b) <= tolerance.relative * fmax(fabs(a), fabs(b)) + tolerance.absolute;
}

static bool are_equal(const Line *a, const Line *b)
{
    return a->length == b->length && memcmp(a->bytes, b->bytes, a->length) == 0;
}

/* A unit may follow a number, as in 1.5s, but the digest 12e4f is not close to anything. */
static bool is_real(const char *text, Number number)
{
    return !number.is_integer &&
           (memchr(text, '.', (size_t)(number.end - text)) || !is_word_byte(*number.end));
}

/* No number begins inside a word. */
static bool agree(Tolerance tolerance, const char *wanted, const char *got)
{
    bool is_in_word = false;
    while (*wanted || *got) {
        const Number a = read_number(wanted), b = read_number(got);
        if (a.end && b.end && !(is_in_word && (is_word_byte(*wanted) || *wanted == '.')) &&
            (is_real(wanted, a) || is_real(got, b)) && are_close(tolerance, a.value, b.value)) {
            wanted = a.end;
            got = b.end;
            is_in_word = false;
            continue;
        }
        if (*wanted != *got)
            return false;
        is_in_word = is_word_byte(*wanted) || (is_in_word && *wanted == '.');
        wanted++;
        got++;
    }
    return true;
}

/* Results on lines that vary */

enum { MAX_RESULT_WORDS = 64 };

static StringVec words_in(Arena *arena, const Line *line)
{
    static const char gaps[] = " \t\r,;|";
    StringVec words = {0};
    for (const char *at = line->bytes; *(at += strspn(at, gaps)); at += strcspn(at, gaps))
        VEC_PUSH(arena, words, arena_string(arena, at, strcspn(at, gaps)));
    return words;
}

/* Zeros at either end of a number do not count: a coarse clock gives 0.010000. */
static bool has_long_number(const char *word)
{
    for (int digits = 0; *word; word++) {
        if (isdigit((unsigned char)*word))
            digits += digits || *word != '0';
        else if (*word != '.')
            digits = 0;
        if (digits >= RESULT_DIGITS && *word != '0' && *word != '.')
            return true;
    }
    return false;
}

/* A bit for each word with a long number in which the lines agree; or `unless_aligned`, if they
 * have not as many words. */
static uint64_t shared_results(Tolerance tolerance, const Line *wanted, const Line *got,
                               uint64_t unless_aligned)
{
    Arena scratch = {0};
    const StringVec a = words_in(&scratch, wanted), b = words_in(&scratch, got);
    uint64_t shared = a.count == b.count ? 0 : unless_aligned;
    for (size_t i = 0; a.count == b.count && i < a.count && i < MAX_RESULT_WORDS; i++)
        if (has_long_number(a.items[i]) && agree(tolerance, a.items[i], b.items[i]))
            shared |= UINT64_C(1) << i;
    arena_free(&scratch);
    return shared;
}

static void learn_line(Line *line, const Line *again, bool is_binary)
{
    if (are_equal(line, again))
        return;
    const uint64_t steady = is_binary ? 0 : shared_results((Tolerance){0}, line, again, 0);
    const uint64_t results = line->varies ? line->results & steady : steady;
    line->is_listed &= results == line->results;
    line->results = results;
    line->varies = true;
}

static bool line_agrees(const Reference *reference, bool is_binary, const Line *wanted,
                        const Line *got)
{
    const Tolerance tolerance = reference->tolerance;
    if (wanted->varies)
        return !wanted->results ||
               !(wanted->results & ~shared_results(tolerance, wanted, got, wanted->results));
    return are_equal(wanted, got) ||
           (!is_binary && (tolerance.relative > 0 || tolerance.absolute > 0) &&
            agree(tolerance, wanted->bytes, got->bytes));
}

/* Learning and comparing */

static const char *learn_channel(Reference *reference, Expected *expected, const Channel *channel)
{
    Arena scratch = {0};
    const Expected again = read_channel(reference, &scratch, channel);
    for (size_t i = 0; again.lines.count == expected->lines.count && i < again.lines.count; i++)
        learn_line(&expected->lines.items[i], &again.lines.items[i], expected->is_binary);
    arena_free(&scratch);
    if (again.lines.count == expected->lines.count)
        return NULL;
    return format_string(reference->arena,
                         "%s has %zu lines in one run of the original and %zu in another; "
                         "leave out those that come and go with --ignore",
                         expected->name, expected->lines.count, again.lines.count);
}

const char *reference_learn(Reference *reference, const Behaviour *original)
{
    Arena *arena = reference->arena;
    const bool is_first = !reference->expected;
    if (is_first) {
        reference->status = original->status;
        reference->channel_count = original->channels.count;
        reference->expected = ARENA_ARRAY(arena, Expected, reference->channel_count);
    }
    if (original->status != reference->status)
        return format_string(arena,
                             "the original exits with status %d in one run and %d in another",
                             reference->status, original->status);
    const char *problem = NULL;
    for (size_t i = 0; i < reference->channel_count && !problem; i++) {
        const Channel *channel = &original->channels.items[i];
        if (channel->is_missing)
            problem = format_string(arena, "the original does not write %s", channel->name);
        else if (is_first)
            reference->expected[i] = read_channel(reference, arena, channel);
        else
            problem = learn_channel(reference, &reference->expected[i], channel);
    }
    return problem;
}

static const char *compare_lines(const Reference *reference, const Expected *wanted,
                                 const Expected *got)
{
    Arena *arena = reference->arena;
    const bool is_binary = wanted->is_binary || got->is_binary;
    for (size_t i = 0; i < wanted->lines.count || i < got->lines.count; i++) {
        const Line *a = i < wanted->lines.count ? &wanted->lines.items[i] : NULL,
                   *b = i < got->lines.count ? &got->lines.items[i] : NULL, *either = a ? a : b;
        if (!either || (a && b && line_agrees(reference, is_binary, a, b)))
            continue;
        if (is_binary)
            return format_string(arena, "the bytes of %s differ", wanted->name);
        return format_string(arena,
                             "line %zu of %s differs\n    original:    %s\n    translation: %s",
                             either->number, wanted->name, shown(arena, a), shown(arena, b));
    }
    return NULL;
}

const char *reference_compare(const Reference *reference, const Behaviour *run)
{
    if (run->status != reference->status)
        return format_string(reference->arena, "it exits with status %d instead of %d", run->status,
                             reference->status);
    const char *difference = NULL;
    for (size_t i = 0; i < reference->channel_count && !difference; i++) {
        const Channel *channel = &run->channels.items[i];
        Arena scratch = {0};
        const Expected got = read_channel(reference, &scratch, channel);
        difference = channel->is_missing
                         ? format_string(reference->arena, "it does not write %s", channel->name)
                         : compare_lines(reference, &reference->expected[i], &got);
        arena_free(&scratch);
    }
    return difference;
}

static const char *shown_results(Arena *arena, const Line *line)
{
    const StringVec words = words_in(arena, line);
    Text text = text_new(arena);
    for (size_t i = 0; i < words.count && i < MAX_RESULT_WORDS; i++)
        if (line->results >> i & 1) {
            text_add(&text, text.length ? " " : "\n    but this is: ");
            diag_add_printable(&text, words.items[i], strlen(words.items[i]));
        }
    return text.bytes;
}

static void list_lines(Text *out, const Expected *expected, Lines *lines, bool are_ignored)
{
    size_t count = 0;
    FOR_EACH(Line, line, *lines) {
        if (line->is_listed || !(are_ignored || line->varies))
            continue;
        line->is_listed = true;
        if (++count <= MAX_LISTED_LINES)
            text_format(out, "not compared, as %s: line %zu of %s: %s%s\n",
                        are_ignored ? "asked" : "it varies", line->number, expected->name,
                        shown(out->arena, line), shown_results(out->arena, line));
    }
    if (count > MAX_LISTED_LINES)
        text_format(out, "not compared: %zu more such lines of %s\n", count - MAX_LISTED_LINES,
                    expected->name);
}

void reference_list_omissions(Reference *reference, Text *out)
{
    for (size_t i = 0; i < reference->channel_count; i++) {
        Expected *expected = &reference->expected[i];
        list_lines(out, expected, &expected->ignored, true);
        list_lines(out, expected, &expected->lines, false);
    }
}

size_t reference_count_compared(const Reference *reference)
{
    size_t count = 0;
    for (size_t i = 0; i < reference->channel_count; i++)
        FOR_EACH(const Line, line, reference->expected[i].lines)
            count +=
                line->varies ? line->results != 0 : strspn(line->bytes, " \t\r") < line->length;
    return count;
}

double reported_time(const regex_t *timer, const Behaviour *run)
{
    double seconds = 0;
    Arena scratch = {0};
    for (size_t i = 0; i < STREAM_COUNT; i++) {
        const Lines lines = split_lines(&scratch, &run->channels.items[i].content);
        FOR_EACH(const Line, line, lines) {
            const bool matches = regexec(timer, line->bytes, 0, NULL, 0) == 0;
            for (const char *at = line->bytes; matches && *at;) {
                const Number number = read_number(at);
                seconds = number.end ? fabs(number.value) : seconds;
                at = number.end ? number.end : at + 1;
            }
        }
    }
    arena_free(&scratch);
    return isfinite(seconds) ? seconds : 0;
}
