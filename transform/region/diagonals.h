/* diagonals.h - Lets the pipeline of a sweep with a heavy body go by diagonals.
 * Each point of a sweep waits for the one before it, and a long body, such as a small dense solve,
 * leaves the processor idle meanwhile. The points of a diagonal do not wait for each other, so they
 * overlap, or share SIMD lanes. Each thread also keeps whole rows, as it does in the threaded loops
 * round the sweep, so their results need not cross to another core. */
#ifndef TRANSFORM_REGION_DIAGONALS_H
#define TRANSFORM_REGION_DIAGONALS_H

#include "transform/site.h"

/* Sets `diagonals` in the region of a pipeline, if that is possible and would pay. */
void prefer_diagonals(const Sites *sites, const Site *site, Option *pipeline);

/* OpenMP gives the first thread the first iterations, which in a loop that counts down are the last
 * rows. Beside such a sweep, they are better left to the thread that has them in its cache. */
bool wants_mirror(const Analysis *analysis, const Loop *loop, const Option *threads);

#endif
