/* formula.h - Writes polynomials and guards as C that cannot overflow or draw a warning.
 * The analysis reasons in exact integers, so sums are computed in long, and products that are only
 * compared in double. */
#ifndef EMITTER_TEXT_FORMULA_H
#define EMITTER_TEXT_FORMULA_H

#include "emitter/text/prologue.h"

const char *write_poly(Arena *arena, const Poly *poly);

/* The same, of type long even if it is a single name, and safe as an operand of `*`. */
const char *write_long_operand(Arena *arena, const Poly *poly);

const char *write_threshold(Arena *arena, const Threshold *threshold);

/* Operands for &&, in an order that is safe, with the cheap tests first. */
StringVec write_checks(Prologue *prologue, const Guard *guard, const Threshold *threshold);

#endif
