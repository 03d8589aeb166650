/* reduction.h - Is a variable only ever accumulated into?
 * `s += a[i]` lets each thread keep a partial sum. `s = a[i] - s` does not, nor does a sum that the
 * loop also looks at. */
#ifndef ANALYSIS_SCALARS_REDUCTION_H
#define ANALYSIS_SCALARS_REDUCTION_H

#include "analysis/body/body.h"

typedef enum {
    REDUCE_NONE,
    REDUCE_SUM,
    REDUCE_PRODUCT,
    REDUCE_BIT_AND,
    REDUCE_BIT_OR,
    REDUCE_BIT_XOR,
    REDUCE_ALL,
    REDUCE_ANY,
    REDUCE_MIN,
    REDUCE_MAX,
    REDUCE_FMIN, /* unlike a comparison, fmin() also replaces a NaN that it starts with */
    REDUCE_FMAX,
} Reduction;

typedef struct {
    Reduction reduction;
    const Node *selection; /* the `if` that sets other variables along with a minimum or maximum */
    bool is_one_test;      /* its only update is a comparison, so the next members are known */
    bool keeps_last_tie;
    const Node *restarting; /* the assignment, if a NaN makes it forget all that came before */
} ScalarReduction;

ScalarReduction find_reduction(const Analysis *analysis, const Loop *loop, const ScalarUse *use);

/* The condition of `if (a[i] > a[best]) best = i;`, if that is all that the loop does with `best`.
 */
const Node *find_contest(const Loop *loop, const ScalarUse *use);

/* For a write to memory, as in `count[key]++`. Marks the lvalues that are part of the update. */
Reduction read_memory_update(const Analysis *analysis, const Loop *loop, Mention write, Map *marks);

/* For a variable that is no reduction: what would make it one, to follow a reason; or "". */
const char *reduction_advice(const ScalarUse *use);

/* As in OpenMP's reduction clause, where that has it. */
const char *reduction_operator(Reduction reduction);

#endif
