/* fold.h - The values of integer constant expressions. */
#ifndef AST_FOLD_H
#define AST_FOLD_H

#include "ast/node.h"

/* The node must have its types. An unsigned 64-bit value comes back as its bit pattern. */
bool fold_integer(const Node *node, int64_t *value);

/* The same for an arithmetic constant expression of any real type. */
bool fold_real(const Node *node, double *value);

#endif
