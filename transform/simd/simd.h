/* simd.h - Would a parallel loop gain from `omp simd`, and with which compilers?
 * gcc -O2 vectorizes little unasked, and neither compiler reorders a floating-point sum. clang does
 * the rest by itself, and better than when it is forced. */
#ifndef TRANSFORM_SIMD_SIMD_H
#define TRANSFORM_SIMD_SIMD_H

#include "transform/site.h"

/* If so, fills in the option's guard, threshold, clauses and lanes. */
bool prepare_simd(const Sites *sites, const Site *site, Option *option);

/* Makes an option for threads one for both; false if it cannot be. */
bool add_simd(const Site *site, Option *threads, const Option *simd);

/* Under `for simd`, clang -O1 keeps only one lane of a reduction if a store might seem to reach its
 * copy: one through a pointer that is read from memory, as all are but those in `copied`. */
bool may_lose_lanes(const Loop *loop, const SharedScalars *copied);

/* How many of the nest's operations a compiler does at once, unasked: 1 unless all its innermost
 * loops plainly stream through memory. */
int64_t gain_from_vectors(const Sites *sites, const Range *range);

#endif
