#include "driver/match/print/readable.h"

#include "driver/match/fix.h"

#include <ctype.h>
#include <string.h>

enum {
    MAX_MESSAGE_BYTES = 1000,
    MAX_MATCH_LINES = 8, /* a longer match shows its first lines and its last */
    /* Of one line. */
    MAX_MARKED_BYTES = 160,
    MAX_CONTEXT_BYTES = 100,
};

static const char omission[] = "...";

static bool continues_character(char byte)
{
    return ((unsigned char)byte & 0xC0) == 0x80;
}

/* The greatest length up to `limit` that splits no character. */
static size_t clipped_length(const char *bytes, size_t length, size_t limit)
{
    if (length <= limit)
        return length;
    for (int step = 0; step < 3 && continues_character(bytes[limit]); step++)
        limit--;
    return limit;
}

void readable_add_message(Pen pen, const char *message)
{
    static const char spaces[] = " \t\r\n";
    char line[MAX_MESSAGE_BYTES + 2] = "";
    size_t length = 0;
    for (message += strspn(message, spaces); *message && length <= MAX_MESSAGE_BYTES;) {
        const size_t gap = strspn(message, spaces);
        if (!gap)
            line[length++] = *message++;
        else if (*(message += gap))
            line[length++] = ' ';
    }
    pen_add_bytes(pen, STYLE_PLAIN, line, clipped_length(line, length, MAX_MESSAGE_BYTES));
    text_add(pen.out, length > MAX_MESSAGE_BYTES ? omission : "");
}

static Style severity_style(const char *severity)
{
    if (is_one_of(severity, "ERROR HIGH CRITICAL"))
        return STYLE_RED;
    return is_one_of(severity, "WARNING MEDIUM") ? STYLE_YELLOW : STYLE_CYAN;
}

static void add_head(Pen pen, const Inspection *file, const Result *result)
{
    const Rule *rule = result->finding.rule;
    const Location where = source_locate(&file->context->sources, result->finding.span.begin);
    pen_format(pen, STYLE_BOLD, "%s:%u:%u: ", file->path, where.line, where.column);
    if (strcmp(rule->id, "-") == 0) { /* from -e, where the message is the pattern */
        pen_format(pen, STYLE_CYAN, "match: ");
        readable_add_message(pen, rule->message);
    } else {
        char *severity = format_string(file->context->arena, "%s", rule->severity);
        for (char *at = severity; *at; at++)
            *at = (char)tolower((unsigned char)*at);
        pen_format(pen, severity_style(rule->severity), "%s: ", severity);
        readable_add_message(pen, result_message(result));
        pen_format(pen, STYLE_BOLD, " [%s]", rule->id);
    }
    text_add_char(pen.out, '\n');
}

/* One line of the file in three parts, of which the match is the second. */
typedef struct {
    const char *before, *marked, *after, *end;
    bool is_cut_at_start, is_cut_at_end;
} Excerpt;

static Excerpt excerpt_of(const Source *source, unsigned number, Span match)
{
    const Span line = source_line(source, number);
    const Position begin = match.begin < line.begin ? line.begin
                           : match.begin < line.end ? match.begin
                                                    : line.end;
    const Position end = match.end > line.end ? line.end : match.end > begin ? match.end : begin;
    Excerpt excerpt = {.before = source_bytes(source, line.begin),
                       .marked = source_bytes(source, begin),
                       .is_cut_at_start = begin - line.begin > MAX_CONTEXT_BYTES};
    if (excerpt.is_cut_at_start)
        excerpt.before += clipped_length(excerpt.before, begin - line.begin,
                                         begin - line.begin - MAX_CONTEXT_BYTES / 2);
    excerpt.end = excerpt.after =
        excerpt.marked + clipped_length(excerpt.marked, end - begin, MAX_MARKED_BYTES);
    if (end - begin <= MAX_MARKED_BYTES)
        excerpt.end += clipped_length(excerpt.after, line.end - end, MAX_CONTEXT_BYTES);
    excerpt.is_cut_at_end = excerpt.end < source_bytes(source, line.end);
    return excerpt;
}

static void add_gutter(Pen pen, const char *label)
{
    pen_format(pen, STYLE_FAINT, "%5s | ", label);
}

static void add_excerpt(Pen pen, unsigned number, Excerpt excerpt)
{
    pen_format(pen, STYLE_FAINT, "%5u | %s", number, excerpt.is_cut_at_start ? omission : "");
    pen_add_bytes(pen, STYLE_PLAIN, excerpt.before, (size_t)(excerpt.marked - excerpt.before));
    pen_add_bytes(pen, STYLE_RED, excerpt.marked, (size_t)(excerpt.after - excerpt.marked));
    pen_add_bytes(pen, STYLE_PLAIN, excerpt.after, (size_t)(excerpt.end - excerpt.after));
    pen_format(pen, STYLE_FAINT, "%s", excerpt.is_cut_at_end ? omission : "");
    text_add_char(pen.out, '\n');
}

static void add_underline(Pen pen, Excerpt excerpt)
{
    add_gutter(pen, "");
    text_format(pen.out, "%*s", excerpt.is_cut_at_start ? (int)strlen(omission) : 0, "");
    for (const char *at = excerpt.before; at < excerpt.marked; at++)
        if (!continues_character(*at))
            text_add_char(pen.out, *at == '\t' ? '\t' : ' ');
    text_add_char(pen.out, '^');
    for (const char *at = excerpt.marked + 1; at < excerpt.after; at++)
        if (!continues_character(*at))
            text_add_char(pen.out, '~');
    text_add_char(pen.out, '\n');
}

static void add_lines(Pen pen, const Source *source, Span match)
{
    const unsigned first = source_line_number(source, match.begin);
    const unsigned last =
        match.end > match.begin ? source_line_number(source, match.end - 1) : first;
    for (unsigned number = first; number <= last; number++) {
        if (number - first == MAX_MATCH_LINES - 2 && last - first >= MAX_MATCH_LINES) {
            add_gutter(pen, omission);
            pen_format(pen, STYLE_FAINT, "(%u more lines)", last - number);
            text_add_char(pen.out, '\n');
            number = last;
        }
        add_excerpt(pen, number, excerpt_of(source, number, match));
    }
    if (first == last && !pen.has_color)
        add_underline(pen, excerpt_of(source, first, match));
}

static void add_footnote(Pen pen, const char *label, const char *text)
{
    pen_format(pen, STYLE_GREEN, "      %s: ", label);
    readable_add_message(pen, text);
    text_add_char(pen.out, '\n');
}

void readable_add_result(Pen pen, const Inspection *file, const Result *result)
{
    add_head(pen, file, result);
    add_lines(pen, file->source, result->finding.span);
    const char *fix = fix_text(file, result);
    if (fix)
        add_footnote(pen, "fix", *fix ? fix : "(delete it)");
    if (result->doubt)
        add_footnote(pen, "only proposed", result->doubt);
}

void readable_add_diff(Pen pen, const Text *diff)
{
    for (const char *at = diff->bytes, *end = at + diff->length; at < end;) {
        const char *feed = memchr(at, '\n', (size_t)(end - at)); /* every line has one */
        const Style style = *at == '-'   ? STYLE_RED
                            : *at == '+' ? STYLE_GREEN
                            : *at == '@' ? STYLE_CYAN
                                         : STYLE_PLAIN;
        pen_add_bytes(pen, style, at, (size_t)(feed - at) - (feed[-1] == '\r'));
        text_add_char(pen.out, '\n');
        at = feed + 1;
    }
}
