/* trial.h - Runs one iteration of a loop on symbols rather than on numbers.
 * Calls are followed, short inner loops are unrolled, and the arms of an `if` meet again in a
 * choice. What is left is a formula for each variable, and a list of writes to arrays. All formulas
 * may be computed whether or not their conditions hold. */
#ifndef ANALYSIS_SAMPLING_TRIAL_H
#define ANALYSIS_SAMPLING_TRIAL_H

#include "analysis/loops/loop.h"
#include "analysis/sampling/quantity.h"

enum { MAX_CELLS = 64 };

typedef struct {
    Quantity *of[MAX_CELLS]; /* by the cell's number; NULL while it is as the iteration found it */
} Contents;

typedef struct {
    Quantity *condition, *element, *value;
} ArrayWrite;

/* `do { draw } while (rejected);`, which is run just once. */
typedef struct {
    Quantity *is_accepted; /* NULL if the iteration has no such loop */
    uint64_t written;      /* a bit for each cell */
    Contents contents;     /* at its end */
} Retry;

typedef struct {
    Quantities graph;
    VEC(Cell *) cells;
    Contents contents; /* at the end */
    VEC(ArrayWrite) writes;
    Retry retry;
    Cell *index;
    Quantity *start, *bound, *step;
} Trial;

/* False if the loop does anything that has no place in a Trial. */
bool run_trial(Analysis *analysis, const Loop *loop, Trial *trial);

Quantity *initial_content(Trial *trial, Cell *cell);

/* The basic type of a number that a Quantity can be; else NULL. */
const Type *number_type(const Type *type);

#endif
