/* conditional.h - #if groups: one arm is read, and what the others would have done is noted. */
#ifndef LEXER_DIRECTIVES_CONDITIONAL_H
#define LEXER_DIRECTIVES_CONDITIONAL_H

#include "lexer/state.h"

/* Any directive from #if to #endif. */
void obey_conditional(Preprocessor *pp, Directive *directive);

#endif
