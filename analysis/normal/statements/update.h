/* update.h - How does a normal statement treat the old value of its target? */
#ifndef ANALYSIS_NORMAL_STATEMENTS_UPDATE_H
#define ANALYSIS_NORMAL_STATEMENTS_UPDATE_H

#include "analysis/normal/normal.h"

/* The same variable, or surely the same memory. */
bool is_same_lvalue(const NormalNest *nest, const Node *a, const Node *b);

/* With its operator as NormalStatement describes it. */
NormalStatement canonical_statement(Arena *arena, const NormalNest *nest,
                                    NormalStatement statement);

/* Does the order of the statement's loops, or their direction, bear on the order in which one
 * element gets its values? */
bool can_be_reordered(const NormalNest *nest, const NormalStatement *statement);

/* A sum, product, minimum or the like, whose terms may come in any order but for rounding. */
bool is_reduction(const NormalNest *nest, const NormalStatement *statement);

/* Do the two take turns, in a loop round both, at adding to one sum or product? */
bool share_a_reduction(const NormalNest *nest, const NormalStatement *a, const NormalStatement *b);

#endif
