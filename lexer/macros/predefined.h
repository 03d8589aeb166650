/* predefined.h - What is read before the first line of a file, as directives. */
#ifndef LEXER_MACROS_PREDEFINED_H
#define LEXER_MACROS_PREDEFINED_H

#include "lexer/preprocess.h"

/* The compiler's macros. Those that configure recorded are adjusted to the dialect. */
Text predefined_macros(Arena *arena, const PreprocessOptions *options);

/* -D, -U and -imacros. */
Text command_line_directives(Arena *arena, const PreprocessOptions *options);

Text include_directives(Arena *arena, const StringVec *paths);

#endif
