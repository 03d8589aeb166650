#include "support/diag.h"

#include "support/formats/utf8.h"

#include <string.h>

/* How much of a long line is shown on each side of the caret. */
enum { EXCERPT_REACH = 100 };

/* Terminals also obey the second set of controls, from 0x80 to 0x9F. */
static bool is_control(uint32_t character)
{
    return (character < ' ' && character != '\t') || (character >= 0x7F && character <= 0x9F);
}

void diag_add_printable(Text *out, const char *bytes, size_t length)
{
    for (size_t at = 0; at < length;) {
        uint32_t character = 0;
        size_t size = utf8_decode(bytes + at, &character);
        if (size == 0 || size > length - at) {
            character = (unsigned char)bytes[at];
            size = 1;
        }
        if (is_control(character))
            text_add_char(out, '?');
        else
            text_add_bytes(out, bytes + at, size);
        at += size;
    }
}

void diag_add_location(Text *out, const Sources *sources, Position position)
{
    const Location where = source_locate(sources, position);
    if (!where.source) {
        text_add(out, "c2omp: ");
        return;
    }
    diag_add_printable(out, where.source->path, strlen(where.source->path));
    text_format(out, ":%u:%u: ", where.line, where.column);
}

static void add_excerpt(Text *out, const Source *source, Position caret)
{
    const unsigned number = source_line_number(source, caret);
    Span shown = source_line(source, number);
    if (caret > shown.begin + EXCERPT_REACH)
        shown.begin = caret - EXCERPT_REACH;
    if (shown.end > caret + EXCERPT_REACH)
        shown.end = caret + EXCERPT_REACH;
    text_format(out, "%5u | ", number);
    diag_add_printable(out, source_bytes(source, shown.begin), span_length(shown));
    text_add(out, "\n      | ");
    for (Position at = shown.begin; at < caret; at++) {
        const char byte = *source_bytes(source, at);
        const bool continues_character = ((unsigned char)byte & 0xC0) == 0x80;
        if (!continues_character)
            text_add_char(out, byte == '\t' ? '\t' : ' ');
    }
    text_add(out, "^\n");
}

PRINTF_LIKE(4, 0)
static void report(Diagnostics *diags, const char *severity, Span span, const char *format,
                   va_list arguments)
{
    if (diags->last_was_dropped)
        return;
    Text message = text_new(diags->text.arena);
    if (diags->topic && strcmp(severity, "note") != 0)
        text_format(&message, "%s: ", diags->topic);
    text_vformat(&message, format, arguments);
    span.begin = source_origin(diags->sources, span.begin);
    diag_add_location(&diags->text, diags->sources, span.begin);
    text_format(&diags->text, "%s: ", severity);
    diag_add_printable(&diags->text, message.bytes, message.length);
    text_add_char(&diags->text, '\n');
    if (span.begin)
        add_excerpt(&diags->text, source_at(diags->sources, span.begin), span.begin);
}

void diag_error(Diagnostics *diags, Span span, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    diags->last_was_dropped = diags->failed;
    diags->failed = true;
    report(diags, "error", span, format, arguments);
    va_end(arguments);
}

void diag_warning(Diagnostics *diags, Span span, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    diags->last_was_dropped = diags->failed;
    report(diags, "warning", span, format, arguments);
    va_end(arguments);
}

void diag_remark(Diagnostics *diags, Position position, const char *remark)
{
    diag_add_location(&diags->text, diags->sources, position);
    text_add(&diags->text, "remark: ");
    diag_add_printable(&diags->text, remark, strlen(remark));
    text_add_char(&diags->text, '\n');
}

void diag_note(Diagnostics *diags, Span span, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(diags, "note", span, format, arguments);
    va_end(arguments);
}

DiagTopic diag_begin_topic(Diagnostics *diags, const char *name)
{
    const DiagTopic outer = {diags->topic, diags->failed};
    diags->topic = name;
    diags->failed = false;
    return outer;
}

bool diag_end_topic(Diagnostics *diags, DiagTopic outer)
{
    const bool succeeded = !diags->failed;
    diags->topic = outer.name;
    diags->failed |= outer.failed;
    return succeeded;
}
