/* blocking.h - Offers to run a stencil in blocks of time steps, a tile of the grid at a time.
 * analysis/stencil/stencil.h proves that this is legal. What is left is whether its text can take
 * the edits, and whether anything would be gained. */
#ifndef TRANSFORM_COMPUTATIONS_BLOCKING_H
#define TRANSFORM_COMPUTATIONS_BLOCKING_H

#include "analysis/settings.h"
#include "analysis/stencil/stencil.h"

typedef struct Site Site;
typedef struct Sites Sites;

typedef struct {
    const Stencil *stencil;
    const char *summary;
    Settings settings;
    int64_t cache_bytes; /* 0 for tests: then any grid is cut, into tiny tiles */
    int64_t outer_cache_bytes;
    Map runs_in_lanes; /* by loop; of the stencil's lane loops, those that can take `simd` */
} Blocking;

/* Once all sites have their options. */
void offer_blocking(const Sites *sites, Site *site);

/* From the first parameter of a function's definition to the last; empty for `(void)`. */
bool locate_parameters(const Unit *unit, const Node *function, Span *bytes);

/* The name of the function that is called, with the parenthesis after it. */
bool locate_call_opening(const Unit *unit, const Node *call, Span *bytes);

#endif
