/* simd.h - Would a parallel loop gain from `omp simd`, in both gcc and clang? */
#ifndef TRANSFORM_SIMD_H
#define TRANSFORM_SIMD_H

#include "transform/site.h"

/* If so, fills in the option's guard, threshold and clauses. */
bool prepare_simd(const Analysis *analysis, const Site *site, Option *option);

#endif
