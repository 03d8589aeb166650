#include "driver/files/words.h"

#include "support/diag.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static bool is_blank(char c)
{
    return c == ' ' || c == '\t';
}

static Word read_word(Arena *arena, const Source *source, Span rest)
{
    const char *bytes = source_bytes(source, rest.begin);
    const size_t length = span_length(rest);
    Text text = text_new(arena);
    bool is_quoted = false;
    size_t at = 0;
    for (; at < length && (is_quoted || (!is_blank(bytes[at]) && bytes[at] != '#')); at++) {
        if (bytes[at] != '"')
            text_add_char(&text, bytes[at] ? bytes[at] : '?');
        else if (is_quoted && bytes[at + 1] == '"')
            text_add_char(&text, bytes[at++]);
        else
            is_quoted = !is_quoted;
    }
    return (Word){text.bytes, {rest.begin, rest.begin + (Position)at}};
}

Words words_of_line(Arena *arena, const Source *source, unsigned number)
{
    Words words = {0};
    Span rest = source_line(source, number);
    while (rest.begin < rest.end && *source_bytes(source, rest.begin) != '#') {
        if (is_blank(*source_bytes(source, rest.begin))) {
            rest.begin++;
            continue;
        }
        VEC_PUSH(arena, words, read_word(arena, source, rest));
        rest.begin = VEC_LAST(words).span.end;
    }
    return words;
}

const char *quoted_word(Arena *arena, const char *text)
{
    Text printable = text_new(arena), word = text_new(arena);
    diag_add_printable(&printable, text, strlen(text));
    if (*text && !strpbrk(text, " \t#\""))
        return printable.bytes;
    text_add_char(&word, '"');
    for (const char *at = printable.bytes; *at; at++)
        text_add_bytes(&word, *at == '"' ? "\"\"" : at, *at == '"' ? 2 : 1);
    text_add_char(&word, '"');
    return word.bytes;
}

bool read_whole_number(const char *text, int64_t least, int64_t greatest, int64_t *value)
{
    errno = 0;
    *value = strtoll(text, NULL, 10);
    return *text && !text[strspn(text, "0123456789")] && !errno && *value >= least &&
           *value <= greatest;
}

bool read_real_number(const char *text, double least, double greatest, double *value)
{
    char *end = NULL;
    *value = strtod(text, &end);
    return end != text && !*end && *value >= least && *value <= greatest;
}
