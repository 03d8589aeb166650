/* build.h - Made-up expressions, with the types and parentheses that they need. */
#ifndef ANALYSIS_NORMAL_BUILD_H
#define ANALYSIS_NORMAL_BUILD_H

#include "ast/node.h"
#include "support/context.h"

/* In parentheses, unless it binds as tightly as they do. */
Node *build_operand(Arena *arena, Node *node);
Node *build_negation(Arena *arena, Node *node);

/* To an arithmetic type. */
Node *build_cast(Context *context, const Type *type, Node *node);

#endif
