/* quoting.h - Cuts a command into its words. Nothing is expanded, and no operator is known. */
#ifndef DRIVER_BUILD_QUOTING_H
#define DRIVER_BUILD_QUOTING_H

#include "support/text.h"

typedef enum {
    QUOTED_FOR_SHELL,    /* a backslash is itself in '...', and in "..." before most characters */
    QUOTED_FOR_COMPILER, /* a response file, where a backslash always quotes the next character */
} Quoting;

/* Adds the words. False if a quote is left open. */
bool split_words(Arena *arena, const char *text, Quoting quoting, StringVec *words);

/* The lines of a response file that holds these words. */
Text response_file_text(Arena *arena, const StringVec *words);

#endif
