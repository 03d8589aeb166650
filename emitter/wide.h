/* wide.h - Runs the iterations of a threaded nest in the widest vectors that the processor has.
 * A restructured nest does so anyway. This is for one that keeps its order, with SIMD loops or
 * heavy ones deep inside: each iteration, such as a plane of a grid, becomes a block of
 * text/widest.h. */
#ifndef EMITTER_WIDE_H
#define EMITTER_WIDE_H

#include "emitter/plan.h"
#include "emitter/prologue/prologue.h"
#include "emitter/text/lines.h"

/* What the threaded loop must be like, and what at least one loop inside it must. */
bool may_be_widened(const World *world, const Loop *loop, const Option *option);
bool gains_from_width(const Loop *loop, const Option *option);

/* Writes the site's loop, which follows a directive for threads, with the `inner` edits. False,
 * with nothing written, if it cannot be widened or would not gain. */
bool write_wide_loop(Lines *lines, Prologue *prologue, const Plan *plan, const Site *site,
                     const Option *option, const Edits *inner);

#endif
