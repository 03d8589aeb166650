/* resemblance.h - Does a nest look like a pattern, loop headers and subscripts aside?
 * A nest with no normal form cannot be matched, but whoever wrote the rule wants to know why
 * `s += x[i] * y[at[i]]` is no dot product. Only messages depend on the answer. */
#ifndef MATCHER_NEST_RESEMBLANCE_H
#define MATCHER_NEST_RESEMBLANCE_H

#include "analysis/loops/loop.h"
#include "matcher/nest/nest_pattern.h"

bool resembles(Arena *arena, const Loop *loop, const NestPattern *pattern);

#endif
