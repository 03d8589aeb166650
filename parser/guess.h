/* guess.h - Is an undeclared name a type?
 * When a header is missing, and in patterns, only the neighbouring tokens can tell. */
#ifndef PARSER_GUESS_H
#define PARSER_GUESS_H

#include "parser/state.h"

bool looks_like_type(const Parser *p, TokenIndex name);

/* Is it a macro such as `API` in `API int f(void)`? Only at file scope: in a block it could stand
 * for a statement. */
bool looks_like_specifier(const Parser *p, TokenIndex name);

#endif
