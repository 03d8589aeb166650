/* triangle.h - Loops with one bound that follows an outer index, as in `j <= i` or `j = i + 1`. */
#ifndef ANALYSIS_NORMAL_TRIANGLE_H
#define ANALYSIS_NORMAL_TRIANGLE_H

#include "analysis/symbolic/range.h"

bool range_is_rectangular(const Range *range);

/* The rectangular loop round `range` whose index, plus an invariant, is the bound; or NULL. */
const Range *bound_leader(Arena *arena, const Range *range, const Poly *bound);

/* Is one of its bounds invariant, while the other has a leader? */
bool range_is_triangular(Arena *arena, const Range *range);

/* For a loop of either shape: its greatest index in the whole nest, less its least. */
const Poly *widest_extent(Arena *arena, const Range *range);

#endif
