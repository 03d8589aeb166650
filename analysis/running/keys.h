/* keys.h - What can be said of the keys of a histogram or a scatter before any is worked out. */
#ifndef ANALYSIS_RUNNING_KEYS_H
#define ANALYSIS_RUNNING_KEYS_H

#include "analysis/running/running.h"

/* A number that all keys lie below, and none below 0, as for `x & 255`; or else 0. */
int64_t find_key_limit(const Analysis *analysis, const Loop *loop, const RunningSum *sum);

/* A counting sort begins by counting its keys, which is just what the scatter's first pass would do
 * again. Does iteration i of the histogram add 1 to the key of iteration i of the scatter, plus
 * `*shift`? The two loops stand in one block. Whether i has the same range is left to the run. */
bool counts_same_keys(const Analysis *analysis, const Loop *histogram, const RunningSum *counts,
                      const Loop *scatter, const RunningSum *cursors, int64_t *shift);

#endif
