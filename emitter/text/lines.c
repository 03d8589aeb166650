#include "emitter/text/lines.h"

#include "support/algorithms/sorted.h"

#include <string.h>

enum { LINE_WIDTH = 100, MAX_MARGIN = 200, MAX_STEP = 8 };

static const char BLANKS[] = " \t";

static const char *line_margin(Arena *arena, const Source *source, Position position,
                               bool *starts_line)
{
    const Span line = source_line(source, source_line_number(source, position));
    const char *bytes = source_bytes(source, line.begin);
    size_t length = 0;
    while (length < MAX_MARGIN && (bytes[length] == ' ' || bytes[length] == '\t'))
        length++;
    *starts_line = line.begin + length == position;
    return arena_string(arena, bytes, length);
}

/* As the loop's own body is indented. */
static const char *find_step(const Unit *unit, const Loop *loop, const char *margin)
{
    const Node *body = loop_statement(loop);
    if (body->kind == NODE_BLOCK && body->block.items)
        body = body->block.items;
    const Position position = unit->input->tokens.items[body->tokens.begin].span.begin;
    bool starts_line = false;
    const char *inner =
        source_contains(unit->input->source, position)
            ? line_margin(unit->context->arena, unit->input->source, position, &starts_line)
            : "";
    const size_t outer_length = strlen(margin), inner_length = strlen(inner);
    if (starts_line && inner_length > outer_length && inner_length - outer_length <= MAX_STEP &&
        starts_with(inner, margin))
        return inner + outer_length;
    return *margin == '\t' ? "\t" : "    ";
}

/* Where a debugger shows the original, added code must not pass for the lines below its loop. */
static unsigned number_for(const Unit *unit, Position position)
{
    return unit->input->options->keeps_line_numbers ? presumed_line(unit->input, position) : 0;
}

Lines lines_at(const Unit *unit, const Loop *loop, Position position)
{
    Arena *arena = unit->context->arena;
    const Source *source = unit->input->source;
    bool starts_line = false;
    const char *margin = line_margin(arena, source, position, &starts_line);
    const char *step = find_step(unit, loop, margin);
    return (Lines){text_new(arena),
                   unit,
                   source_newline(source, position),
                   margin,
                   step,
                   starts_line ? 0 : 1,
                   number_for(unit, position)};
}

Lines lines_like(const Unit *unit, Position model)
{
    Arena *arena = unit->context->arena;
    const Source *source = unit->input->source;
    bool starts_line = false;
    const char *margin = line_margin(arena, source, model, &starts_line);
    return (Lines){text_new(arena), unit, source_newline(source, model), margin,
                   "    ",          0,    number_for(unit, model)};
}

static void add_steps(Lines *lines)
{
    for (int i = 0; i < lines->depth; i++)
        text_add(&lines->text, lines->step);
}

static void start_line(Lines *lines)
{
    text_format(&lines->text, "%s%s", lines->newline, lines->margin);
    add_steps(lines);
}

void lines_add(Lines *lines, const char *format, ...)
{
    Text added = text_new(lines->text.arena);
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&added, format, arguments);
    va_end(arguments);
    for (const char *at = added.bytes; *at;) {
        const size_t length = strcspn(at, "\n");
        const Text *text = &lines->text;
        if (lines->number && !(text->length && text->bytes[text->length - 1] == '\\'))
            lines_directive(lines, "#line %u", lines->number);
        start_line(lines);
        text_add_bytes(&lines->text, at, length);
        at += length + (at[length] == '\n');
    }
}

void lines_directive(Lines *lines, const char *format, ...)
{
    text_add(&lines->text, lines->newline);
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&lines->text, format, arguments);
    va_end(arguments);
}

void lines_list(Lines *lines, const char *open, const StringVec *items, const char *separator,
                const char *close)
{
    const bool is_pragma = *open == '#';
    const size_t line_start = strlen(lines->margin) + (size_t)lines->depth * strlen(lines->step);
    const int hang = is_pragma ? 4 : (int)strlen(open);
    lines_add(lines, "%s", open);
    size_t column = line_start + strlen(open);
    for (size_t i = 0; i < items->count; i++) {
        const char *item = items->items[i], *after = i + 1 < items->count ? separator : close;
        const size_t width = 1 + strlen(item) + strlen(after);
        if (i && column + width + (is_pragma ? 2 : 0) > LINE_WIDTH) {
            text_add(&lines->text, is_pragma ? " \\" : "");
            lines_add(lines, "%*s", hang, "");
            column = line_start + (size_t)hang;
        } else if (i) {
            text_add_char(&lines->text, ' ');
        }
        text_format(&lines->text, "%s%s", item, after);
        column += width;
    }
}

unsigned presumed_line(const Preprocessed *input, Position position)
{
    const unsigned physical = source_line_number(input->source, position);
    const size_t passed =
        COUNT_BELOW(input->renumberings, Renumbering, physical_line, physical + 1);
    const Renumbering *latest = passed ? &input->renumberings.items[passed - 1] : NULL;
    return latest ? latest->presumed_line + (physical - latest->physical_line) : physical;
}

/* Is it like `for (...) x; y;` up to the end of its line? Brackets in strings may fool it. */
static bool looks_misleading(const char *text)
{
    text += strspn(text, BLANKS);
    const size_t word = strcspn(text, " \t(");
    if (!(word == 3 && starts_with(text, "for")) && !(word == 2 && starts_with(text, "if")) &&
        !(word == 5 && starts_with(text, "while")))
        return false;
    for (int depth = 0; !strchr("\r\n", *text) && (depth || *text != '{'); text++) {
        depth += (*text == '(') - (*text == ')');
        if (!depth && *text == ';')
            return !strchr("}/\r\n", text[1 + strspn(text + 1, BLANKS)]);
    }
    return false;
}

void lines_resume(Lines *lines, Position position)
{
    if (lines->unit->input->observes_lines)
        lines_directive(lines, "#line %u", presumed_line(lines->unit->input, position));
    start_line(lines);
    /* gcc finds such a statement misleading only if nothing stands before it on its line. */
    const Source *source = lines->unit->input->source;
    bool starts_line = false;
    line_margin(lines->text.arena, source, position, &starts_line);
    if (!starts_line && looks_misleading(source_bytes(source, position)))
        text_add(&lines->text, "/* ... */ ");
}

void lines_finish(Lines *lines, Position position)
{
    const Preprocessed *input = lines->unit->input;
    if (!input->observes_lines)
        return;
    const char next = *source_bytes(input->source, position);
    if (next == '\n' || next == '\r')
        lines_directive(lines, "#line %u", presumed_line(input, position) + 1);
    else
        lines_resume(lines, position);
}

void lines_break(Lines *lines, Position position)
{
    const char next = *source_bytes(lines->unit->input->source, position);
    if (next == '\n' || next == '\r')
        lines_finish(lines, position);
    else
        lines_resume(lines, position);
}

void replace_keeping_lines(Edits *edits, const Unit *unit, Span span, const char *text)
{
    const Source *source = unit->input->source;
    Text replacement = text_new(unit->context->arena);
    text_add(&replacement, text);
    for (unsigned line = source_line_number(source, span.begin);
         unit->input->observes_lines && line < source_line_number(source, span.end); line++)
        text_add(&replacement, source_newline(source, span.begin));
    edits_add(replacement.arena, edits, span, replacement.bytes);
}

/* Blanks added after a backslash and a line end would land inside a token or a string. */
static bool is_continued(const char *bytes, size_t line_end)
{
    while (line_end && strchr(" \t\r\n", bytes[line_end - 1]) && bytes[line_end - 1] != '\n')
        line_end--;
    return line_end && (bytes[line_end - 1] == '\\' ||
                        (line_end >= 3 && starts_with(bytes + line_end - 3, "?\?/")));
}

/* Each line after the first loses up to `surplus` blanks. */
static void copy_lines(Lines *lines, Span span, const Edits *edits, size_t surplus)
{
    Text copy = text_new(lines->text.arena);
    edits_apply(&copy, lines->unit->input->source, span, edits);
    lines_resume(lines, span.begin);
    for (size_t at = 0; at < copy.length; at++) {
        const char *here = &copy.bytes[at];
        text_add_char(&lines->text, *here);
        const bool ends_line = *here == '\n' || (*here == '\r' && here[1] != '\n');
        if (!ends_line || is_continued(copy.bytes, at) || strchr("#\r\n", here[1]))
            continue;
        const size_t blanks = strspn(here + 1, BLANKS), kept = strlen(lines->margin);
        if (blanks >= kept + surplus && surplus) {
            text_add(&lines->text, lines->margin);
            at += kept + surplus;
            add_steps(lines);
            continue;
        }
        /* Blanks go after a margin of tabs, where they are sure to show. */
        const size_t tabs = *lines->step == ' ' ? strspn(here + 1, BLANKS) : 0;
        text_add_bytes(&lines->text, here + 1, tabs);
        at += tabs;
        add_steps(lines);
    }
}

void lines_copy(Lines *lines, Span span, const Edits *edits)
{
    copy_lines(lines, span, edits, 0);
}

void lines_move(Lines *lines, Span span, const Edits *edits)
{
    bool starts_line = false;
    const size_t own = strlen(
        line_margin(lines->text.arena, lines->unit->input->source, span.begin, &starts_line));
    copy_lines(lines, span, edits, own > strlen(lines->margin) ? own - strlen(lines->margin) : 0);
}

bool is_followed_on_its_line(const Unit *unit, const Node *node)
{
    const Source *source = unit->input->source;
    const Token *last = &unit->input->tokens.items[node->tokens.end - 1], *next = last + 1;
    return next->kind != TOKEN_END && next->kind != TOKEN_RIGHT_BRACE &&
           source_contains(source, next->span.begin) &&
           source_line_number(source, next->span.begin) ==
               source_line_number(source, last->span.end);
}
