/* pairs.h - Offers to add up the forces between a body and its partners in SIMD lanes. */
#ifndef TRANSFORM_COMPUTATIONS_PAIRS_H
#define TRANSFORM_COMPUTATIONS_PAIRS_H

#include "analysis/pairs/pairs.h"

typedef struct Site Site;
typedef struct Sites Sites;

/* Comes after restructuring, whose recipes it may withdraw. */
void offer_pairs(const Sites *sites, Site *site);

#endif
