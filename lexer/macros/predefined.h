/* predefined.h - What is read before the first line of a file, as directives. */
#ifndef LEXER_MACROS_PREDEFINED_H
#define LEXER_MACROS_PREDEFINED_H

#include "lexer/preprocess.h"

/* The macros of the compiler that configure found, adjusted to the dialect. */
Text predefined_macros(Arena *arena, Dialect dialect);

/* -D, -U and -include. */
Text command_line_directives(Arena *arena, const PreprocessOptions *options);

#endif
