/* rehearsed.h - Offers threads to a batch of fast transforms, on the strength of a rehearsal.
 * See analysis/rehearsal/rehearsal.h. */
#ifndef TRANSFORM_COMPUTATIONS_REHEARSED_H
#define TRANSFORM_COMPUTATIONS_REHEARSED_H

#include "transform/site.h"

/* A batch that needs none is only recognized. */
void offer_rehearsed(const Sites *sites, Site *site);

#endif
