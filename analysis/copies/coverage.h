/* coverage.h - Does each iteration write what it reads of a base, before it reads it?
 * The events of an iteration are replayed with the sections that have surely been written so far.
 *     w[0] = 1;                       w[0]
 *     for (k = 1; k < n; k++)         w[0] and w[1 .. k-1], which hold w[k - 1]
 *         w[k] = f(w[k - 1]);
 *     use(w[n - 1]);                  w[0] and w[1 .. n-1]
 */
#ifndef ANALYSIS_COPIES_COVERAGE_H
#define ANALYSIS_COPIES_COVERAGE_H

#include "analysis/copies/within.h"

typedef VEC(const Access *) AccessVec;

typedef struct {
    AccessVec uncovered;    /* reads that may see what the iteration has not written */
    const Section *written; /* at its end */
    bool is_incomplete;     /* the rest means nothing */
} Coverage;

/* An iteration is one of `unit`, which is the body's own range or the one inside it.
 */
Coverage find_coverage(const Analysis *analysis, const Body *body, const Range *unit, Base base,
                       Guard *guard, bool may_add_checks);

/* Does the last iteration write all that any iteration writes? */
bool last_iteration_covers(const Analysis *analysis, const Body *body, const Range *unit, Base base,
                           const Coverage *coverage, Guard *guard);

#endif
