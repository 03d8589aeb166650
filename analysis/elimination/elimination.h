/* elimination.h - May the innermost loops of a factorization be made for many steps together?
 * The outer loop's iterations are the *steps*, and they keep their order. There are two forms:
 *     for (k...) {                            for (j...) {
 *         ...  pivot, swap, return                ...  diagonal, return
 *         for (i...) {                            for (i...) {
 *             ...                                     for (k = 0; k < j; k++)
 *             for (j...)                                  s += l[i][k] * l[j][k];
 *                 a[i][j] -= f * a[k][j];             l[i][j] = ...
 *         }                                       }
 *     }                                       }
 * On the left, *row operations* are put off. Nothing is asked of the other statements but where
 * they touch the matrix: in the step's own column, in one that is done with, or in a row that can
 * be named beforehand. The kernel is told to bring these up to date, so any way of choosing pivots
 * or swapping rows will do. On the right, *sums* are made ahead, and all that is asked is that no
 * step changes a term that an earlier one has summed.
 * Gram and Schmidt's *projections* are a sum and a row operation together. They may be made at any
 * time if the other statements keep to the step's own vector. */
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

typedef struct {
    const Place *model;          /* one of the elements */
    const Poly *stride, *origin; /* NULL unless subscripts are origin + row * stride + column */
} MatrixLayout;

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
    MatrixLayout layout;

    const Poly *row, *pivot_row, *first, *last;      /* of an operation; the last two are columns */
    const Poly *first_row, *last_row, *first_column; /* of all operations */
    bool updates_whole_rows;                         /* `first` is the same in each step */
    const Poly *column;                              /* that a step uses; NULL if none */
    bool uses_columns, moves_rows;
    VEC(RowNeed) needs;
} DelayedMatrix;

typedef VEC(const Node *) Factors;

/* `target += factor * factor...`, for each index of a loop. */
typedef struct {
    const Loop *terms;
    const Node *target;
    Factors factors;
    bool adds;
} SumSpelling;

/* What a factor follows, besides the term. */
typedef enum { BY_LINE, BY_STEP, SCALE, ROLE_COUNT } SumRole;

typedef struct {
    const Access *access;     /* NULL if there is no such factor */
    const Range *line, *term; /* the first is that of the lines or of the steps, or NULL */
} SumOperand;

typedef struct {
    SumSpelling spelling;
    const Range *terms; /* inside that of the *lines*, inside that of the steps */
    SumOperand operands[ROLE_COUNT];
    const Access *scratch, *filling; /* a factor that the step has made of those; or NULL */
    const Poly *last_step;           /* that has any lines, if the steps go so far */
} StepSum;

/* `share = dot(unit, vector); vector -= share * unit;` for each index of a loop. */
typedef struct {
    SumSpelling dot;
    const Node *dot_statement; /* its loop, or what calls the helper that has it */
    RowOperation operation;    /* whose `rows` are that loop */
    const Symbol *variable;    /* that holds the share; or NULL */
    const Node *element;       /* in which it is stored; or NULL */
} ProjectionSpelling;

typedef enum { VECTORS, UNITS, SHARES, PROJECTION_OPERAND_COUNT } ProjectionRole;

typedef struct {
    ProjectionSpelling spelling;
    const Range *others, *summed; /* of that loop, and of the dot product */
    /* A step takes its unit from all later vectors, rather than all earlier units from its vector.
     */
    bool is_eager;
    SumOperand operands[PROJECTION_OPERAND_COUNT];
} Projection;

typedef struct Elimination {
    Analysis *analysis;
    Loop loop;               /* a copy, with the body that read_body_in_order() gives */
    VEC(const Node *) exits; /* arms of `if` that do not come back */
    VEC(DelayedMatrix) matrices;
    VEC(StepSum) sums;            /* if it has no matrices */
    const Projection *projection; /* then it has neither */
    /* To be checked once a whole step has been made, in which each of those has had work. It may
     * read what that step has read. */
    Guard guard;
    Map late_atoms; /* which only that makes safe to read */
    const char *why_not;
} Elimination;

/* NULL unless the loop has such operations, sums or projections. */
Elimination *find_elimination(Analysis *analysis, const Loop *loop);

/* May it be evaluated even before the first step? */
bool is_safe_at_once(const Elimination *elimination, const Poly *poly);

/* The element as the matrix's subscripts name it. */
const Place *place_in_matrix(Arena *arena, const MatrixLayout *layout, Coordinates at);

/* The least index that the lines or the steps ever have. */
const Poly *first_index(Arena *arena, const Range *range);

/* The element so many lines and terms on from the first. */
const Place *operand_element(Arena *arena, const SumOperand *operand, int line, int term);

#endif
