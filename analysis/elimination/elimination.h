/* elimination.h - May the row operations of a loop be put off, and then made together?
 *     for (k...) {                            each iteration is a *step*
 *         ...                                 the search for a pivot, a swap, a way out
 *         for (i...) {
 *             ...
 *             for (j...) a[i][j] -= f * a[k][j];
 *         }
 *     }
 * Nothing is asked of the other statements but where they touch the matrix: in the step's own
 * column, in a column that is done with, or in a row that can be named beforehand. The kernel is
 * told to bring these up to date, so any way of choosing pivots or swapping rows will do. */
#ifndef ANALYSIS_ELIMINATION_ELIMINATION_H
#define ANALYSIS_ELIMINATION_ELIMINATION_H

#include "analysis/body/body.h"
#include "analysis/memory/guard.h"

/* `target -= factor * pivot`, for each index of a loop. */
typedef struct {
    const Loop *rows, *columns; /* the second may be all that a helper does */
    const Node *statement;      /* that loop, or the call of the helper */
    const Node *target, *pivot;
    const Node *factor; /* in the text of the steps */
    bool adds;          /* rather than subtracts */
} RowOperation;

typedef struct {
    const Poly *row, *column;
} Coordinates;

/* The statement uses a row, or just its entry in the table. */
typedef struct {
    const Node *statement;
    bool is_entry;
    const Poly *row;        /* of invariants and the step's index, */
    const Symbol *variable; /* to which this is added, if it is not NULL */
} RowNeed;

typedef struct {
    RowOperation operation;
    const Access *target, *pivot;
    const Poly *stride, *origin; /* NULL unless subscripts are origin + row * stride + column */

    const Poly *row, *pivot_row, *first, *last;      /* of an operation; the last two are columns */
    const Poly *first_row, *last_row, *first_column; /* of all operations */
    bool updates_whole_rows;                         /* `first` is the same in each step */
    const Poly *column;                              /* that a step uses; NULL if none */
    bool uses_columns, moves_rows;
    VEC(RowNeed) needs;
} DelayedMatrix;

typedef struct {
    Analysis *analysis;
    Loop loop;               /* a copy, with the body that read_body_in_order() gives */
    VEC(const Node *) exits; /* arms of `if` that do not come back */
    VEC(DelayedMatrix) matrices;
    /* To be checked once a whole step has been made, with an operation on each matrix. It may read
     * what that step has read. */
    Guard guard;
    Map late_atoms; /* which only that makes safe to read */
    const char *why_not;
} Elimination;

/* NULL unless the loop has such operations. */
Elimination *find_elimination(Analysis *analysis, const Loop *loop);

/* May it be evaluated even before the first step? */
bool is_safe_at_once(const Elimination *elimination, const Poly *poly);

/* The element as the matrix's subscripts name it. */
const Place *place_in_matrix(Arena *arena, const DelayedMatrix *matrix, Coordinates at);

#endif
