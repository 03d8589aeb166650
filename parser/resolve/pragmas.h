/* pragmas.h - The pragmas that change what declarations mean: pack, weak and redefine_extname. */
#ifndef PARSER_RESOLVE_PRAGMAS_H
#define PARSER_RESOLVE_PRAGMAS_H

#include "parser/resolve/resolver.h"

/* Obeys those before `end` that have not been read yet. */
void read_pragmas(Resolver *r, TokenIndex end);

#endif
