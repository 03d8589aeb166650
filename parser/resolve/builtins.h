/* builtins.h - The names that the compiler knows without a declaration. */
#ifndef PARSER_RESOLVE_BUILTINS_H
#define PARSER_RESOLVE_BUILTINS_H

#include "parser/resolve/resolver.h"

/* Binds them in a scope outside the file's, so that a program may declare them anew. */
void declare_predefined(Resolver *r);

bool is_builtin_name(const Name *name);

/* The function that an undeclared name stands for. Its result is unknown, unless we know the
 * function: gcc would not assume `int` of one that it knows, and it knows more than we do. */
Symbol *implicit_function(Resolver *r, const Name *name);

/* The type of a call whose result depends on its arguments; NULL for any other call. */
const Type *generic_call_type(Resolver *r, Node *call);

#endif
