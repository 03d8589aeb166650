/* paths.h - Offers to let kernels/paths.c take the steps of all-pairs shortest paths.
 * The user's own loop then goes on from the first step that the kernel has left. */
#ifndef TRANSFORM_COMPUTATIONS_PATHS_H
#define TRANSFORM_COMPUTATIONS_PATHS_H

#include "analysis/paths/paths.h"

typedef struct Site Site;
typedef struct Sites Sites;

void offer_paths(const Sites *sites, Site *site);

#endif
