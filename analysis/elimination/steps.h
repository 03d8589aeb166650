/* steps.h - The steps of find_elimination(). */
#ifndef ANALYSIS_ELIMINATION_STEPS_H
#define ANALYSIS_ELIMINATION_STEPS_H

#include "analysis/elimination/elimination.h"

typedef VEC(RowOperation) RowOperations;
typedef VEC(SumSpelling) SumSpellings;

/* spelling.c, which looks at the text alone */
RowOperations find_row_operations(const Analysis *analysis, const Loop *steps);
SumSpellings find_sum_loops(const Analysis *analysis, const Loop *steps);
bool find_projection(const Analysis *analysis, const Loop *steps, ProjectionSpelling *found);
bool read_factors(Arena *arena, const Node *product, const Type *type, Factors *factors);
void find_exits(Elimination *elimination, const Node *node);

/* Would each name of the loop mean the same just before this statement of it, and can `variable`,
 * if it is not NULL, be named there? */
bool names_hold_at(const Loop *steps, const Node *statement, const Symbol *variable);

/* subscripts.c */
const Access *access_at(const Body *body, const Node *statement, const Node *node, bool writes);
bool goes_by_ones(Arena *arena, const Range *range);

/* Of invariants, and of the index of the steps. */
bool follows_steps(const Elimination *elimination, const Poly *poly);

/* What is left of `poly` without the index, if it is the index plus what follows the steps. */
const Poly *beside_index(const Elimination *elimination, const Poly *poly, const Range *range);

/* a <= b: wherever the access is made, by proof; or in all iterations, by a check. */
bool is_at_most(const Access *access, const Poly *a, const Poly *b);
bool guard_at_most(Guard *guard, const Poly *a, const Poly *b);

/* The column is NULL unless the place is an element of the matrix. The row may be NULL anyway. */
Coordinates coordinates_in(Arena *arena, const MatrixLayout *layout, const Place *place);

/* False if the subscripts or the bounds have another form. */
bool read_matrix(const Elimination *elimination, DelayedMatrix *matrix);      /* matrix.c */
bool read_sum(const Elimination *elimination, StepSum *sum);                  /* sums.c */
bool read_projection(const Elimination *elimination, Projection *projection); /* projection.c */

/* sums.c. Do two strides, or a table and a stride, lead to all its elements? */
bool operand_is_affine(Arena *arena, const SumOperand *operand);

/* These give the reason why the kernel cannot be used, or NULL. */
const char *find_needs(Elimination *elimination, DelayedMatrix *matrix); /* needs.c */
const char *prove_sum(Elimination *elimination, const StepSum *sum);     /* sums.c */
const char *prove_projection(Elimination *elimination);                  /* projection.c */
const char *keep_matrices_apart(Elimination *elimination);               /* apart.c */

/* apart.c. For two bases; or for the rows of one table, of which each may meet itself. */
bool keep_hulls_apart(Elimination *elimination, const Access *write, const Access *other);

static inline bool has_table(const DelayedMatrix *matrix)
{
    return matrix->target->place->base.kind == BASE_ROWS;
}

#endif
