/* output.h - Finished tokens join the result, with their provenance.
 * How far the outermost invocation reaches is known only at its end, since a replacement may end
 * in the name of a macro whose arguments follow in the file. Its tokens get their span then. */
#ifndef LEXER_MACROS_OUTPUT_H
#define LEXER_MACROS_OUTPUT_H

#include "lexer/state.h"

void output_token(Preprocessor *pp, Token token);

/* Records a variation before the next token. `text` must last as long as the arena. */
void output_variation(Preprocessor *pp, VariationKind kind, const Conditional *conditional,
                      TokenSlice text);

/* Does nothing unless `name` begins an outermost invocation in ordinary text. */
void invocation_open(Preprocessor *pp, const Token *name);
void invocation_close(Preprocessor *pp);

#endif
