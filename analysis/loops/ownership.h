/* ownership.h - Which loops are not ours to change?
 * Those that the user has already parallelized or marked, those that run inside the user's own
 * parallel regions, and those that c2omp wrote. The last makes a second run change nothing. */
#ifndef ANALYSIS_LOOPS_OWNERSHIP_H
#define ANALYSIS_LOOPS_OWNERSHIP_H

#include "analysis/loops/loop.h"

/* Sets `why_left_alone` by what stands in and around each loop. */
void find_ownership(Analysis *analysis);

/* Carries that along calls, both ways, and tells all files of the `threadprivate` variables. */
void spread_ownership(const World *world);

/* Why nothing in a FUNCTION is ours to change, going by who calls it; or NULL. */
const char *why_function_is_left_alone(const Analysis *analysis, const Node *function);

/* Of OpenMP or OpenACC. */
bool is_directive(const Node *node);
bool holds_device_directive(const Node *node);

#endif
