/* macros.h - The symbols of macros, in a file that is read as written. */
#ifndef PARSER_RESOLVE_MACROS_H
#define PARSER_RESOLVE_MACROS_H

#include "parser/resolve/resolver.h"

void resolve_define(Resolver *r, Node *define);

#endif
