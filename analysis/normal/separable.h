/* separable.h - May a nest run as its normal form says?
 * That is: each statement to its end before the next begins, with its loops in any order. It may,
 * if each element that is written depends only on its own past, on data that the nest leaves alone,
 * and on what other statements write in the same iteration of the loops that they share. */
#ifndef ANALYSIS_NORMAL_SEPARABLE_H
#define ANALYSIS_NORMAL_SEPARABLE_H

#include "analysis/normal/normal.h"

/* The guard also makes sure that every loop runs. The scalars of the proof are the indices that are
 * needed afterwards. Rounding is left to the caller: see NormalNest.keeps_bits.
 * `replaced` is the statement that a kernel is to take, or NULL if it may be any. A kernel that
 * `is_in_place` may also read rows of its target that the loops have yet to write. */
Proof *prove_separable(Analysis *analysis, const NormalNest *nest, const NormalStatement *replaced,
                       bool is_in_place);

#endif
