/* price.h - Predicts how many cycles a tree takes.
 * Arithmetic is priced leaf by leaf: by throughput, in lanes where the loop allows, or else by the
 * latency of the chain that runs through a loop. Memory is priced by footprints: a loop fetches
 * each line once if one iteration fits in a cache, and else it pays for every iteration anew. */
#ifndef TRANSFORM_RESTRUCTURE_PRICE_H
#define TRANSFORM_RESTRUCTURE_PRICE_H

#include "transform/restructure/profile.h"

typedef struct {
    double serial;
    double threaded;
    double teams; /* how many times threads are started */
    double ideal; /* on one core: all in lanes, with each line fetched once */
} Price;

/* With `places_threads`, also marks the loops on which they pay best; else those stay as they are.
 */
Price price_tree(const Profile *profile, Part *root, int64_t cores, bool places_threads);

#endif
