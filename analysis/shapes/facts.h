/* facts.h - What the shapes of shape.h are told by: which indices an element follows, and which
 * products a nest adds up. */
#ifndef ANALYSIS_SHAPES_FACTS_H
#define ANALYSIS_SHAPES_FACTS_H

#include "analysis/body/body.h"

/* A bit for each loop round some point, by its depth. */
typedef unsigned Depths;

/* An element, as a statement in `range` sees it. */
typedef struct {
    const Place *place; /* NULL for a scalar */
    Depths follows;
    Depths along; /* the one of them that steps to the next element in memory, if any */
} Operand;

/* target += left * right, with any invariant factors; a temporary counts as what it was set from.
 */
typedef struct {
    const Range *range;
    Operand target, left, right;
    bool subtracts;
} Product;

typedef VEC(Product) Products;

Operand operand_at(Arena *arena, const Place *place, const Range *range);

/* Does it follow two indices as a row and a column? x[i + j] does not. */
bool is_matrix(Arena *arena, Operand operand, const Range *range);

/* Those of the innermost loops, also in helpers, that no `if` holds. */
Products find_products(const Analysis *analysis, const Loop *loop);

/* The loops round `range`, itself included, that have another's index in a bound, with those
 * others. */
Depths tied_depths(const Range *range);

bool holds_operator(const Node *node, TokenKind op, TokenKind assigning_op);
bool holds_square_root(const Node *node);

#endif
