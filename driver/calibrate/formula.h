/* formula.h - Random arithmetic, for the body of a kernel.
 * With terms near 1, its value stays positive and moderate, so that no time depends on denormal
 * numbers or on errors. */
#ifndef DRIVER_CALIBRATE_FORMULA_H
#define DRIVER_CALIBRATE_FORMULA_H

#include "support/algorithms/random.h"
#include "support/text.h"

enum { FIRST_TERM = 'P' };

/* In parentheses, over that many one-letter terms. `suffix` is "f" for single precision, or "". */
const char *random_formula(Arena *arena, Random *random, int term_count, const char *suffix);

#endif
