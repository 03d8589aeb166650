/* steps.h - The steps of find_elimination(). */
#ifndef ANALYSIS_ELIMINATION_STEPS_H
#define ANALYSIS_ELIMINATION_STEPS_H

#include "analysis/elimination/elimination.h"

typedef VEC(RowOperation) RowOperations;

/* spelling.c, which looks at the text alone */
RowOperations find_row_operations(const Analysis *analysis, const Loop *steps);
void find_exits(Elimination *elimination, const Node *node);

/* Would each name of the loop mean the same just before this statement of it, and can `variable`,
 * if it is not NULL, be named there? */
bool names_hold_at(const Loop *steps, const Node *statement, const Symbol *variable);

/* matrix.c. False if the operation is not within one matrix, or not along its rows. */
bool read_matrix(const Elimination *elimination, DelayedMatrix *matrix);

/* The column is NULL unless the place is an element of the matrix. The row may be NULL anyway. */
Coordinates coordinates_in(Arena *arena, const DelayedMatrix *matrix, const Place *place);

/* Of invariants, and of the index of the steps. */
bool follows_steps(const Elimination *elimination, const Poly *poly);

/* These give the reason why the operations cannot be put off, or NULL. */
const char *find_needs(Elimination *elimination, DelayedMatrix *matrix); /* needs.c */
const char *keep_matrices_apart(Elimination *elimination);               /* apart.c */

static inline bool lies_in(const Node *part, const Node *whole)
{
    return whole->tokens.begin <= part->tokens.begin && part->tokens.end <= whole->tokens.end;
}

static inline bool has_table(const DelayedMatrix *matrix)
{
    return matrix->target->place->base.kind == BASE_ROWS;
}

#endif
