/* computation.h - The entries of the catalogue that are found by code, as no pattern could describe
 * them. Each has a rule, so that it is listed, chosen by --kernels and reported like any other.
 * transform/computations/recognition.h is how the code that finds one says so. */
#ifndef MATCHER_COMPUTATION_H
#define MATCHER_COMPUTATION_H

#include "matcher/rules/rule.h"

typedef enum {
    COMPUTATION_NONE,
#define COMPUTATION(NAME, ...) COMPUTATION_##NAME,
#include "matcher/computations.def"
#undef COMPUTATION
    COMPUTATION_END
} Computation;

typedef struct {
    bool has[COMPUTATION_END];
} ComputationSet;

/* It has no formula and no call. */
const Rule *computation_rule(Computation computation);

#endif
