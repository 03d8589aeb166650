/* expression.h - Small questions about the shape of an expression.
 * Predicates take a node that is already stripped of parentheses, or NULL. */
#ifndef ANALYSIS_EXPRESSION_H
#define ANALYSIS_EXPRESSION_H

#include "ast/node.h"

bool is_binary(const Node *node, TokenKind op);
bool is_plain_assignment(const Node *node);

/* The variable that the expression is, parentheses aside; else NULL. */
const Symbol *variable_of(const Node *node);

/* The function that a call names, or NULL. */
const Symbol *callee_of(const Node *call);

/* What an assignment, ++ or -- changes; NULL for other nodes. */
const Node *modified_operand(const Node *node);

/* The nearest ancestor that does more than wrap the node in parentheses or the like. */
const Node *consumer_of(const Node *node);

/* > for <, and so on; != for itself; TOKEN_NONE for anything else. */
TokenKind mirrored_relation(TokenKind relation);

bool is_comparison(TokenKind op);

/* Reads `a < b` or `b > a`, with or without "or equal". */
bool read_ordering(const Node *condition, const Node **lesser, const Node **greater);

/* Does it, or anything below it, assign, or hold statements? Calls do not count. */
bool modifies_anything(const Node *node);

/* A literal 0, under any casts. */
bool is_null_constant(const Node *node);

/* Is it, or anything below it, a node of that kind? */
bool holds_kind(const Node *node, NodeKind kind);
bool holds_loop(const Node *node);

/* Does it declare or use something else of the variable's name, which may hide that? */
bool holds_namesake(const Node *node, const Symbol *variable);

int count_mentions(const Node *node, const Symbol *variable);

/* Is it that type of number, or arrays and structs of nothing else, with no gaps? */
bool is_made_of(const Type *type, const Type *number);

/* A number or a pointer: something that OpenMP's clauses can copy cheaply. */
bool is_scalar_type(const Type *type);

/* A literal zero, perhaps cast, that no macro can change. */
bool is_zero_in_every_build(const Node *node);

#endif
