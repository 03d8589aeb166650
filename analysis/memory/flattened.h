/* flattened.h - Recovers the dimensions of a subscript such as i*n + j.
 * i*n + j = i'*n + j' is not linear. But it reads n*(i - i') + (j - j') = 0, and if j - j' lies
 * strictly between -n and n, both brackets must be zero, which is. */
#ifndef ANALYSIS_MEMORY_FLATTENED_H
#define ANALYSIS_MEMORY_FLATTENED_H

#include "analysis/symbolic/range.h"

typedef struct {
    System *system;       /* already holds the bounds of the indices */
    const Range *carrier; /* the loop whose dimension is wanted, or NULL */
    bool may_assume;      /* that a row fits its stride, as in m <= ld, where it cannot be proved */
    const Assumption *assumptions;
} Unflattening;

/* Adds difference = 0 to the system, with the linear equations that follow from it. */
void add_subscript_equation(Unflattening *unflattening, const Poly *difference);

#endif
