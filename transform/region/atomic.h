/* atomic.h - Can a loop's updates of shared sums be marked `omp atomic`, and does that pay? */
#ifndef TRANSFORM_REGION_ATOMIC_H
#define TRANSFORM_REGION_ATOMIC_H

#include "transform/site.h"

/* Fills `region->atomics`. Gives the reason why not, or NULL. */
const char *place_atomics(const Sites *sites, const Option *option, Region *region);

#endif
