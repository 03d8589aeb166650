/* traffic.h - How does an innermost loop go through memory, as a vectorizer sees it? */
#ifndef TRANSFORM_SIMD_TRAFFIC_H
#define TRANSFORM_SIMD_TRAFFIC_H

#include "analysis/proof.h"

/* Strides are in elements. */
typedef struct {
    int64_t widest_stride, widest_element;
    bool has_odd_stride, is_reversed;
    bool stores_bytes; /* which may alias anything */
    bool may_clobber_bound;
} Traffic;

/* False unless all that it writes moves, and all that moves has a fixed stride. */
bool read_traffic(Arena *arena, const Loop *loop, Traffic *traffic);

/* Compilers move the strided accesses of an iteration together, and under the directive they take
 * for granted that those which they cannot compare never meet, even within one iteration. */
bool may_meet_unseen(const Analysis *analysis, const Loop *loop);

#endif
