/* traits.h - What the attributes of a declaration say about its type, layout and names. */
#ifndef PARSER_RESOLVE_TRAITS_H
#define PARSER_RESOLVE_TRAITS_H

#include "ast/layout.h"
#include "parser/resolve/resolver.h"

/* Zeroed, it says nothing. */
typedef struct {
    Placement placement;
    int64_t vector_size; /* or UNKNOWN_SIZE */
    const char *mode;
    bool may_alias, has_cleanup, has_other_name;
} Traits;

/* Resolves an ATTRIBUTES node or an ASM_LABEL, and adds what it says. NULL is allowed. */
void add_traits(Resolver *r, Traits *traits, Node *node);

/* Adds the alignment that a resolved expression or TYPE_NAME asks for. */
void add_alignment(Traits *traits, const Node *operand);

/* The innermost type of a declaration, after `mode`, `vector_size` and `may_alias`. */
const Type *apply_traits(Resolver *r, const Traits *traits, const Type *type);

#endif
