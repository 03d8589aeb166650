/* elimination.h - Offers to put off the row operations of an elimination, and to make those of many
 * steps together. analysis/elimination/ has the proof, and kernels/elimination.c does the work. */
#ifndef TRANSFORM_ELIMINATION_H
#define TRANSFORM_ELIMINATION_H

#include "analysis/elimination/elimination.h"

typedef struct Site Site;
typedef struct Sites Sites;

typedef struct {
    const Elimination *elimination;
    const char *summary;
    int64_t thread_work; /* the least number of multiply-adds that is worth a team */
} Delay;

void offer_elimination(const Sites *sites, Site *site);

#endif
