/* tags.h - The types that have tags: structs, unions and enumerations. */
#ifndef PARSER_RESOLVE_TAGS_H
#define PARSER_RESOLVE_TAGS_H

#include "parser/resolve/resolver.h"

/* The type of a RECORD or ENUM, which it may also declare or define. */
const Type *resolve_tagged(Resolver *r, Node *node);

/* Attributes just after a closing brace belong to the type, not to what is declared. */
Node *trailing_attributes(const Node *tagged);

#endif
