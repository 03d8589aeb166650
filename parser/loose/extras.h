/* extras.h - The adapter's part for loose reading: the tokens of the grammar that C lacks.
 * They come from the notes of a repair or else, for what is common, from the neighbours. */
#ifndef PARSER_LOOSE_EXTRAS_H
#define PARSER_LOOSE_EXTRAS_H

#include "parser/parse.tab.h"

/* The token that the grammar gets before the one at `at`, or 0. */
int missing_token(const Parser *p, TokenIndex at);

/* 0 if the token is plain C. `tokens` comes in as one token, and may be made longer. */
int extra_token(Parser *p, GRAMMAR_STYPE *value, TokenRange *tokens);

#endif
