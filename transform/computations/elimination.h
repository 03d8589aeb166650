/* elimination.h - Offers to make the innermost loops of a factorization for a block of steps at a
 * time. analysis/elimination/ has the proof; kernels/elimination.c or sums.c does the work. */
#ifndef TRANSFORM_COMPUTATIONS_ELIMINATION_H
#define TRANSFORM_COMPUTATIONS_ELIMINATION_H

#include "analysis/body/body.h"
#include "analysis/memory/guard.h"

typedef struct Elimination Elimination;
typedef struct Site Site;
typedef struct Sites Sites;

typedef struct {
    const Elimination *elimination;
    const Body *body;        /* which the loop's own may fall short of */
    const Guard *late_guard; /* checked after the first step */
    const char *summary;
    int64_t thread_work; /* the least number of multiply-adds that is worth a team */
} Delay;

void offer_elimination(const Sites *sites, Site *site);

#endif
