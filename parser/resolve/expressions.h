/* expressions.h - The type of each expression (C11 6.5).
 * This is no type checker: operands that make no sense give the unknown type, and the compiler
 * that builds the output will have its say. */
#ifndef PARSER_RESOLVE_EXPRESSIONS_H
#define PARSER_RESOLVE_EXPRESSIONS_H

#include "parser/resolve/resolver.h"

/* The children must be resolved. Also sets the node's symbol, field or chosen operand. A node that
 * is no expression has the unknown type. */
const Type *type_of_expression(Resolver *r, Node *node);

#endif
