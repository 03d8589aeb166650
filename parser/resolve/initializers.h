/* initializers.h - The length that an initializer gives to an array declared with []. */
#ifndef PARSER_RESOLVE_INITIALIZERS_H
#define PARSER_RESOLVE_INITIALIZERS_H

#include "ast/node.h"

/* Any other type comes back as it is. The initializer must have been resolved. */
const Type *initialized_type(Arena *arena, const Type *type, const Node *initializer);

#endif
