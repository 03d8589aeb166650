/* running.h - Offers threads, in two passes, for a scan, a filter, a counting sort or a histogram.
 */
#ifndef TRANSFORM_COMPUTATIONS_RUNNING_H
#define TRANSFORM_COMPUTATIONS_RUNNING_H

#include "transform/site.h"

/* After the site's other options. */
void offer_running_sum(const Sites *sites, Site *site);

#endif
