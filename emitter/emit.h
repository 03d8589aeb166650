/* emit.h - Writes a plan as edits of the user's file.
 * It walks the sites in source order. What is taken on top of a site's option comes first: a device
 * region, a fused nest, blocks in time, a shared team. versions.h writes the rest. */
#ifndef EMITTER_EMIT_H
#define EMITTER_EMIT_H

#include "emitter/edit.h"
#include "emitter/plan.h"
#include "emitter/prologue/prologue.h"
#include "transform/proposal/proposal.h"

/* `plans` are those of all the translated files: a loop in one may need edits in another. */
Edits emit_plan(const Plan *plan, const Proposals *proposals, const Plan *const *plans,
                size_t count, KernelStyle style);

#endif
