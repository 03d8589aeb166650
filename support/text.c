#include "support/text.h"

#include <stdio.h>
#include <string.h>

enum { INITIAL_CAPACITY = 32 };

Text text_new(Arena *arena)
{
    return (Text){arena, arena_alloc(arena, INITIAL_CAPACITY), 0, INITIAL_CAPACITY};
}

static void reserve(Text *text, size_t extra)
{
    const size_t needed = text->length + extra + 1;
    if (needed <= text->capacity)
        return;
    const size_t capacity = needed > 2 * text->capacity ? needed : 2 * text->capacity;
    text->bytes = arena_grow(text->arena, text->bytes, text->capacity, capacity);
    text->capacity = capacity;
}

void text_add_bytes(Text *text, const char *bytes, size_t length)
{
    reserve(text, length);
    memcpy(text->bytes + text->length, bytes, length);
    text_truncate(text, text->length + length);
}

void text_add(Text *text, const char *string)
{
    text_add_bytes(text, string, strlen(string));
}

void text_add_char(Text *text, char c)
{
    text_add_bytes(text, &c, 1);
}

void text_vformat(Text *text, const char *format, va_list arguments)
{
    va_list trial;
    va_copy(trial, arguments);
    const size_t length = (size_t)vsnprintf(NULL, 0, format, trial);
    va_end(trial);
    reserve(text, length);
    vsnprintf(text->bytes + text->length, length + 1, format, arguments);
    text->length += length;
}

void text_format(Text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_vformat(text, format, arguments);
    va_end(arguments);
}

void text_truncate(Text *text, size_t length)
{
    text->length = length;
    text->bytes[length] = '\0';
}

void text_separate(Text *text, const char *separator)
{
    if (text->length)
        text_add(text, separator);
}

char *vformat_string(Arena *arena, const char *format, va_list arguments)
{
    Text text = text_new(arena);
    text_vformat(&text, format, arguments);
    return text.bytes;
}

char *format_string(Arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *string = vformat_string(arena, format, arguments);
    va_end(arguments);
    return string;
}

const char *join_strings(Arena *arena, const StringVec *items, const char *separator)
{
    Text text = text_new(arena);
    FOR_EACH(const char *const, item, *items) {
        text_separate(&text, separator);
        text_add(&text, *item);
    }
    return text.bytes;
}

bool strings_contain(const StringVec *items, const char *wanted)
{
    FOR_EACH(const char *const, item, *items)
        if (strcmp(*item, wanted) == 0)
            return true;
    return false;
}

void strings_add_all(Arena *arena, StringVec *items, const StringVec *more)
{
    FOR_EACH(const char *const, item, *more)
        VEC_PUSH(arena, *items, *item);
}

void strings_add_once(Arena *arena, StringVec *items, const char *item)
{
    if (!strings_contain(items, item))
        VEC_PUSH(arena, *items, item);
}

bool starts_with(const char *string, const char *prefix)
{
    return strncmp(string, prefix, strlen(prefix)) == 0;
}

bool ends_with(const char *string, const char *suffix)
{
    const size_t length = strlen(string), suffix_length = strlen(suffix);
    return length >= suffix_length && strcmp(string + length - suffix_length, suffix) == 0;
}

size_t count_occurrences(const char *text, const char *part)
{
    size_t count = 0;
    for (const char *at = text; (at = strstr(at, part)); at++)
        count++;
    return count;
}

bool is_one_of(const char *word, const char *words)
{
    const size_t length = strlen(word);
    if (length == 0)
        return false;
    for (const char *at = strstr(words, word); at; at = strstr(at + 1, word))
        if ((at == words || at[-1] == ' ') && (at[length] == ' ' || at[length] == '\0'))
            return true;
    return false;
}

bool is_word_byte(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' ||
           c == '$' || (unsigned char)c >= 0x80;
}
