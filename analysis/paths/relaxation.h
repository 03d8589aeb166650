/* relaxation.h - Does a nest do nothing but shorten one element by the sum of two others?
 *     if (d[i][k] != NONE && d[i][k] + d[k][j] < d[i][j]) {
 *         d[i][j] = d[i][k] + d[k][j];
 *         next[i][j] = next[i][k];
 *     }
 * The body is run on symbols, through temporaries, helpers, `?:`, fmin() and `continue`. Which
 * elements those are is left to paths.h. */
#ifndef ANALYSIS_PATHS_RELAXATION_H
#define ANALYSIS_PATHS_RELAXATION_H

#include "analysis/body/body.h"

enum { LEG_COUNT = 2 };

typedef struct {
    const Access *length; /* the write */
    const Place *legs[LEG_COUNT];

    /* A leg that is tested is passed over if it equals the limit, an invariant. */
    bool tests_leg[LEG_COUNT];
    bool tests_below; /* and if it is greater */
    const Node *limit;

    const Access *hop;       /* what else is written for a shorter path; or NULL */
    const Place *hop_source; /* NULL if the outermost index is written */
} Relaxation;

/* Of a loop whose body has no obstacle. Scalars that outlive an iteration are left to the caller.
 */
bool read_relaxation(const Analysis *analysis, const Loop *loop, Relaxation *relaxation);

#endif
