/* normal.h - A nest as a list of assignments, each with its own loops, and with no temporaries or
 * calls of helpers.
 *     for i, j { s = 0; for k s += a[i][k] * b[k][j]; c[i][j] = s; }
 * becomes
 *     for i, j:     c[i][j] = 0
 *     for i, j, k:  c[i][j] += a[i][k] * b[k][j]
 * So one rule can cover every spelling and every loop order of a computation. Each part is C that
 * is valid where the nest stands, unless print_as_written() objects. The form stands for the nest
 * only on the terms of prove_separable().
 * If the outermost loop has a counter of ours (see Body), its first clause is no part of the form,
 * and must run before it. */
#ifndef ANALYSIS_NORMAL_NORMAL_H
#define ANALYSIS_NORMAL_NORMAL_H

#include "analysis/proof.h"

typedef struct {
    const Range *range; /* the innermost of its loops */
    Node *target;       /* an element, an invariant place such as `*sum`, or a variable */
    /* `x = x + e`, `x++` and a floating `x -= e` have become +=, and `x = x * e` has become *=.
     * `if (a > m) m = a;` has become `m = a > m ? a : m`. */
    TokenKind op;
    Node *value;
} NormalStatement;

typedef struct {
    const Loop *loop;
    VEC(NormalStatement) statements;
    VEC(const Range *) ranges; /* in source order; some may be callees' loops, or `while` loops */
    VEC(Node *) headers;       /* a FOR with no body for each of `ranges` */
    /* The variable that each header counts with. We make one up where the user's will not do. */
    Symbols indices;
    VEC(Node *) declarations; /* of each of those; NULL where its header can do without */

    Map place_of_node;             /* of the memory that the statements name */
    Map place_of_variable;         /* of the variables that are targets */
    const Assumption *assumptions; /* for what stands in place of counters to be right */
    /* Its statements, with their loops in any order and counting up, round as the nest does. False
     * if a factor was moved into a floating sum, or the terms of one may come in another order. */
    bool keeps_bits;
} NormalNest;

/* How deep its loops go, with those of callees; 0 if that is not known. It is cheap. */
int nest_height(const Loop *loop);

/* NULL unless the loops are counted, are rectangular or triangular, with steps of 1 or -1, and hold
 * nothing but assignments. docs/analysis.md lists the spellings. */
const NormalNest *normalize_nest(Analysis *analysis, const Loop *loop);

/* For people, with the nest as "it": "it can be left early, by 'break'". NULL if it has one. */
const char *why_no_normal_form(Analysis *analysis, const Loop *loop);

/* The variable that holds the value of range->index in the statements; NULL for another range. */
const Symbol *normal_index(const NormalNest *nest, const Range *range);

/* Of memory or of a target variable, parentheses aside; else NULL. */
const Place *normal_place(const NormalNest *nest, const Node *node);

/* Does the expression have one value throughout the nest? */
bool is_nest_invariant(const NormalNest *nest, const Node *node);

/* The same for a statement, inside all of its loops. */
const Node *normal_statement_tree(Arena *arena, const NormalNest *nest,
                                  const NormalStatement *statement);

#endif
