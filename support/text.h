/* text.h - A string under construction.
 * It may hold any bytes, and is always followed by a NUL. */
#ifndef SUPPORT_TEXT_H
#define SUPPORT_TEXT_H

#include "support/arena.h"
#include "support/vec.h"

#include <stdarg.h>
#include <stdbool.h>

#ifdef __GNUC__
#define PRINTF_LIKE(format_index, first) __attribute__((format(printf, format_index, first)))
#else
#define PRINTF_LIKE(format_index, first)
#endif

typedef struct {
    Arena *arena;
    char *bytes;
    size_t length, capacity;
} Text;

Text text_new(Arena *arena);
void text_add(Text *text, const char *string);
void text_add_char(Text *text, char c);
void text_add_bytes(Text *text, const char *bytes, size_t length);
void text_format(Text *text, const char *format, ...) PRINTF_LIKE(2, 3);
void text_vformat(Text *text, const char *format, va_list arguments) PRINTF_LIKE(2, 0);
void text_truncate(Text *text, size_t length);

/* Adds `separator` unless the text is still empty. */
void text_separate(Text *text, const char *separator);

char *format_string(Arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);
char *vformat_string(Arena *arena, const char *format, va_list arguments) PRINTF_LIKE(2, 0);
const char *join_strings(Arena *arena, const StringVec *items, const char *separator);
bool strings_contain(const StringVec *items, const char *wanted);
void strings_add_all(Arena *arena, StringVec *items, const StringVec *more);
void strings_add_once(Arena *arena, StringVec *items, const char *item);

bool starts_with(const char *string, const char *prefix);
bool ends_with(const char *string, const char *suffix);
size_t count_occurrences(const char *text, const char *part);

/* Is `word` one of the space-separated `words`? */
bool is_one_of(const char *word, const char *words);

/* Can the byte be part of a C identifier? */
bool is_word_byte(char c);

#endif
