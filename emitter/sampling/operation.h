/* operation.h - Quantities as C, one operation at a time. */
#ifndef EMITTER_SAMPLING_OPERATION_H
#define EMITTER_SAMPLING_OPERATION_H

#include "analysis/sampling/quantity.h"
#include "emitter/prologue/prologue.h"

const char *write_constant(Arena *arena, const Quantity *constant);

/* Of a quantity that has operands, whose spellings are given. With `wants_lanes`, math calls go to
 * the vector library. */
const char *write_operation(Prologue *prologue, const Quantity *quantity,
                            const char *const operands[MAX_OPERANDS], bool wants_lanes);

#endif
