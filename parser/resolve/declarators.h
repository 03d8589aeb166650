/* declarators.h - The type that a declarator derives from its specifiers.
 * A declarator is read inside out, so its outermost node is the first step from the specifiers:
 * in `int *a[3]`, a pointer to int, and then an array of those. */
#ifndef PARSER_RESOLVE_DECLARATORS_H
#define PARSER_RESOLVE_DECLARATORS_H

#include "parser/resolve/specifiers.h"

typedef struct {
    const Name *name; /* NULL if it is abstract */
    const Type *type;
    Traits traits;             /* those of the specifiers too */
    unsigned bound_qualifiers; /* those of `a[restrict]`, for when it becomes a pointer */
} Declared;

/* `attributes` is the list that follows the declarator. Either may be NULL. */
Declared resolve_declarator(Resolver *r, const Specifiers *specifiers, Node *declarator,
                            Node *attributes);

/* Arrays and functions are passed as pointers. */
const Type *parameter_type(Resolver *r, const Declared *declared);

#endif
