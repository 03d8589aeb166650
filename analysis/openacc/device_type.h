/* device_type.h - Picks the clauses of a directive that hold for our target.
 * In `loop vector(32) device_type(nvidia) vector(128)`, the second size replaces the first on that
 * device, and means nothing on any other. */
#ifndef ANALYSIS_OPENACC_DEVICE_TYPE_H
#define ANALYSIS_OPENACC_DEVICE_TYPE_H

#include "parser/openacc/directive.h"

/* A copy with no `device_type` clause, but on `init`, `shutdown` and `set`, where it is an operand.
 */
const AccDirective *clauses_for_target(Arena *arena, const AccDirective *directive,
                                       bool targets_device);

#endif
