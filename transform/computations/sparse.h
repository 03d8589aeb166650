/* sparse.h - Shares out compressed sparse rows by their entries, rather than by their number.
 *     for (i = 0; i < n; i++)
 *         for (k = start[i]; k < start[i + 1]; k++) ...
 * The table is a running sum of the work, so a binary search finds each thread's first row. */
#ifndef TRANSFORM_COMPUTATIONS_SPARSE_H
#define TRANSFORM_COMPUTATIONS_SPARSE_H

#include "transform/site.h"

/* Changes the site's option for threads, if it has one. */
void balance_sparse_rows(const Sites *sites, Site *site);

#endif
