/* words.h - Reads a file in which each line is a few words, and # starts a comment. */
#ifndef DRIVER_FILES_WORDS_H
#define DRIVER_FILES_WORDS_H

#include "support/source.h"

typedef struct {
    const char *text;
    Span span;
} Word;

typedef VEC(Word) Words;

/* Words in double quotes may hold blanks and #; a doubled quote stands for one. */
Words words_of_line(Arena *arena, const Source *source, unsigned number);

/* The text as such a word. Control characters are lost. */
const char *quoted_word(Arena *arena, const char *text);

/* Each is false unless all of the text is such a number, from `least` to `greatest`. */
bool read_whole_number(const char *text, int64_t least, int64_t greatest, int64_t *value);
bool read_real_number(const char *text, double least, double greatest, double *value);

#endif
