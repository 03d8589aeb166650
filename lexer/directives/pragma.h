/* pragma.h - #pragma and _Pragma.
 * Those that steer the preprocessor are obeyed and give TOKEN_NONE. Each other gives one
 * TOKEN_PRAGMA, with its macros expanded if compilers expand them. */
#ifndef LEXER_DIRECTIVES_PRAGMA_H
#define LEXER_DIRECTIVES_PRAGMA_H

#include "lexer/state.h"

/* `words` follow the word "pragma". */
Token obey_pragma(Preprocessor *pp, TokenSlice words, Span span);

/* `operand` is what _Pragma has in its parentheses. */
Token pragma_from_string(Preprocessor *pp, TokenSlice operand, Span span);

/* The X of `push_macro("X")` or `pop_macro("X")`; NULL for other pragmas. */
const Name *pushed_or_popped_name(Preprocessor *pp, TokenSlice words);

#endif
