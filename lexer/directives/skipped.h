/* skipped.h - What a skipped arm would do in a build that takes it.
 * Its definitions, and those of the user's headers that it includes, become influences. */
#ifndef LEXER_DIRECTIVES_SKIPPED_H
#define LEXER_DIRECTIVES_SKIPPED_H

#include "lexer/state.h"

/* `opening` is the directive before the arm. `conditional` is NULL if no build takes it. */
void note_skipped_arm(Preprocessor *pp, Directive *opening, TokenSlice arm,
                      const Conditional *conditional);

#endif
