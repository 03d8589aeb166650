#include "lexer/splice.h"

#include <string.h>

enum { TRIGRAPH_LENGTH = 3, CONTROL_Z = 0x1A };

/* What the trigraph at `bytes` stands for, or NUL. */
static char trigraph_at(const char *bytes)
{
    static const char thirds[] = "=(/)'<!>-", meanings[] = "#[\\]^{|}~";
    const char *third = starts_with(bytes, "??") ? strchr(thirds, bytes[2]) : NULL;
    if (!third)
        return '\0';
    return meanings[third - thirds];
}

/* The length of the line end at `bytes`, or 0. Like gcc, we forgive blanks before it. */
static size_t line_end_length(const char *bytes)
{
    const size_t blanks = strspn(bytes, " \t\f\v");
    if (starts_with(bytes + blanks, "\r\n"))
        return blanks + 2;
    return bytes[blanks] == '\n' || bytes[blanks] == '\r' ? blanks + 1 : 0;
}

static void resume_at(SplicedText *spliced, size_t original)
{
    const size_t logical = spliced->text.length;
    VEC_PUSH(spliced->text.arena, spliced->shifts,
             (Shift){(uint32_t)logical, (uint32_t)(original - logical)});
}

/* Copies the character at `at`, which may need care, and returns where the next one is. */
static size_t copy_character(SplicedText *spliced, size_t at, bool has_trigraphs)
{
    const char *bytes = spliced->source->bytes;
    char character = bytes[at];
    size_t length = 1;
    if (has_trigraphs && trigraph_at(bytes + at)) {
        character = trigraph_at(bytes + at);
        length = TRIGRAPH_LENGTH;
    }
    const size_t joined = character == '\\' ? line_end_length(bytes + at + length) : 0;
    if (character == '\r' && bytes[at + 1] != '\n')
        character = '\n';
    if (!joined)
        text_add_char(&spliced->text, character);
    if (length + joined > 1)
        resume_at(spliced, at + length + joined);
    return at + length + joined;
}

void splice_lines(SplicedText *spliced, const Source *source, bool has_trigraphs)
{
    text_truncate(&spliced->text, 0);
    spliced->source = source;
    spliced->shifts.count = spliced->next_shift = 0;

    size_t at = source->line_starts.items[0] - source->base;
    resume_at(spliced, at);
    while (at < source->size) {
        const size_t plain = strcspn(source->bytes + at, has_trigraphs ? "\\\r?" : "\\\r");
        text_add_bytes(&spliced->text, source->bytes + at, plain);
        at += plain;
        if (at < source->size)
            at = copy_character(spliced, at, has_trigraphs);
    }

    size_t end = spliced->text.length;
    while (end > 0 && strchr("\r\n", spliced->text.bytes[end - 1]))
        end--;
    while (end > 0 && spliced->text.bytes[end - 1] == CONTROL_Z)
        text_truncate(&spliced->text, --end);
}

static size_t original_offset(SplicedText *spliced, size_t logical)
{
    while (spliced->next_shift < spliced->shifts.count &&
           spliced->shifts.items[spliced->next_shift].logical <= logical)
        spliced->next_shift++;
    return logical + spliced->shifts.items[spliced->next_shift - 1].removed;
}

Span spliced_span(SplicedText *spliced, size_t begin, size_t end)
{
    const Source *source = spliced->source;
    const size_t first = original_offset(spliced, begin), last = original_offset(spliced, end - 1);
    const bool ends_in_trigraph = source->bytes[last] == '?' && spliced->text.bytes[end - 1] != '?';
    return (Span){source->base + (Position)first,
                  source->base + (Position)last + (ends_in_trigraph ? TRIGRAPH_LENGTH : 1)};
}
