/* expand.h - Macro invocations are found, replaced and rescanned (C11 6.10.3).
 * A replacement is pushed as a frame and read before the rest of the file. While its frame is on
 * the stack a macro is disabled, and its name, if met, is marked never to expand. */
#ifndef LEXER_MACROS_EXPAND_H
#define LEXER_MACROS_EXPAND_H

#include "lexer/state.h"

/* Adds tokens to the result until a file ends. */
void expand_to_end_of_file(Preprocessor *pp);

/* Adds the full expansion of `tokens` to `out`, as if nothing followed them. */
void expand_list(Preprocessor *pp, TokenSlice tokens, TokenVec *out);

/* Has `tokens`, a buffer from take_buffer(), read next in the place of `cause`. */
void expand_in_place_of(Preprocessor *pp, const Token *cause, TokenVec tokens);

#endif
