/* guess.h - Is an undeclared name a type?
 * When a header is missing, and in patterns, only the neighbouring tokens can tell. */
#ifndef PARSER_GUESS_H
#define PARSER_GUESS_H

#include "parser/state.h"

bool looks_like_type(const Parser *p, TokenIndex name);

#endif
