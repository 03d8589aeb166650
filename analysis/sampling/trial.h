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
    const Symbol *open_count; /* the variable whose value kept an inner loop from being unrolled */
    Quantity *start, *bound, *step;
} Trial;

/* False if the loop does anything that has no place in a Trial. */
bool run_trial(Analysis *analysis, const Loop *loop, Trial *trial);

/* The same for the body alone, which may also use structs, short arrays, and any number in memory
 * whose place follows from the index. Each such place is a cell, as if no two could overlap. If
 * there is a `fixed` variable, it is taken to hold `value`. */
bool run_iteration(Analysis *analysis, const Loop *loop, const Symbol *fixed, uint64_t value,
                   Trial *trial);

Quantity *initial_content(Trial *trial, Cell *cell);

/* The basic type of a number that a Quantity can be; else NULL. */
const Type *number_type(const Type *type);

#endif
