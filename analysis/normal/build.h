/* build.h - Made-up code, with the types and parentheses that it needs. */
#ifndef ANALYSIS_NORMAL_BUILD_H
#define ANALYSIS_NORMAL_BUILD_H

#include "ast/node.h"
#include "support/context.h"

/* A variable that only made-up code names. */
const Symbol *build_variable(Context *context, const char *name, const Type *type);
Node *build_use(Arena *arena, const Symbol *symbol);
Node *build_number(Context *context, int64_t value);

/* C that is an operand already, such as the text of an atom, as one leaf. */
Node *build_text(Context *context, const char *text, const Type *type);

/* In parentheses, unless it binds as tightly as they do. */
Node *build_operand(Arena *arena, Node *node);
Node *build_negation(Arena *arena, Node *node);

/* Of numbers. */
Node *build_binary(Arena *arena, Node *left, TokenKind op, Node *right);
Node *build_conditional(Arena *arena, Node *condition, Node *then, Node *otherwise);

/* To an arithmetic type. */
Node *build_cast(Context *context, const Type *type, Node *node);

/* With its semicolon. */
Node *build_assignment(Arena *arena, Node *target, TokenKind op, Node *value);

/* Of a variable with an arithmetic type. */
Node *build_definition(Context *context, const Symbol *variable);

#endif
