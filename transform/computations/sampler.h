/* sampler.h - Offers to make the trials of a Monte Carlo loop in blocks, on threads and in lanes.
 */
#ifndef TRANSFORM_COMPUTATIONS_SAMPLER_H
#define TRANSFORM_COMPUTATIONS_SAMPLER_H

#include "analysis/sampling/sampling.h"

typedef struct Site Site;
typedef struct Sites Sites;

typedef struct {
    const Sampling *sampling;
    const char *summary;
    size_t number;          /* of its site */
    int64_t least_count;    /* of trials; with fewer, the loop runs */
    int64_t threaded_count; /* the least for threads; 0 if --fp asks for sums in their own order */
    bool is_fast;           /* sums may be reordered, and math calls go to the vector library */
} Sampler;

void offer_sampler(const Sites *sites, Site *site);

#endif
