/* formula.h - Writes polynomials as C that cannot overflow or draw a warning.
 * The analysis reasons in exact integers, so sums are computed in long, and products that are only
 * compared in double. */
#ifndef EMITTER_TEXT_FORMULA_H
#define EMITTER_TEXT_FORMULA_H

#include "emitter/prologue/prologue.h"

const char *write_poly(Arena *arena, const Poly *poly);

/* The same, of type long even if it is a single name. */
const char *write_long(Arena *arena, const Poly *poly);

/* And safe as an operand of `*`. */
const char *write_long_operand(Arena *arena, const Poly *poly);

/* Compares with 0: n - m - 3 >= 0 is written n >= m + 3, and 5 - n >= 0 as n <= 5. */
const char *write_comparison(Arena *arena, const Poly *poly, const char *relation,
                             const char *mirrored);
const char *write_not_negative(Arena *arena, const Poly *poly);

const char *write_product(Arena *arena, const Poly *const *factors, size_t count);
const char *write_threshold(Arena *arena, const Threshold *threshold);

#endif
