/* normal.h - A nest as a list of assignments, each with its own loops and no temporaries.
 *     for i, j { s = 0; for k s += a[i][k] * b[k][j]; c[i][j] = s; }
 * becomes
 *     for i, j:     c[i][j] = 0
 *     for i, j, k:  c[i][j] += a[i][k] * b[k][j]
 * So one rule can cover every spelling and every loop order of a computation. */
#ifndef ANALYSIS_NORMAL_NORMAL_H
#define ANALYSIS_NORMAL_NORMAL_H

#include "analysis/proof.h"

typedef struct {
    const Range *range; /* the innermost of its loops */
    Node *target;
    TokenKind op; /* `x = x + e` and `x -= e` have become TOKEN_PLUS_ASSIGN */
    Node *value;
} NormalStatement;

typedef struct {
    const Loop *loop;
    VEC(NormalStatement) statements;
    VEC(Node *) headers;       /* a FOR with no body for each of `ranges` */
    VEC(const Range *) ranges; /* in source order */
    Map place_of_node;         /* of the array elements in the statements */
} NormalNest;

/* NULL unless the loops are counted and rectangular, with steps of 1 or -1, and hold nothing but
 * assignments to temporaries and to one array. */
const NormalNest *normalize_nest(Analysis *analysis, const Loop *loop);

/* Does the expression have one value throughout the nest? */
bool is_nest_invariant(const NormalNest *nest, const Node *node);

/* A statement, inside its loops, as a tree to print. */
const Node *normal_statement_tree(Arena *arena, const NormalNest *nest,
                                  const NormalStatement *statement);

#endif
