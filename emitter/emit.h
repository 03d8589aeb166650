/* emit.h - Writes a plan as edits of the user's file.
 * A loop that needs no run-time check just gets a directive. Any other is written twice:
 *     if (checks) { directive, loop } else { loop }
 * so that when a check fails, or the work is small, exactly the user's code runs. */
#ifndef EMITTER_EMIT_H
#define EMITTER_EMIT_H

#include "emitter/edit.h"
#include "emitter/plan.h"
#include "emitter/text/prologue.h"
#include "transform/proposal/proposal.h"

/* `plans` are those of all the translated files: a loop in one may need edits in another. */
Edits emit_plan(const Plan *plan, const Proposals *proposals, const Plan *const *plans,
                size_t count, KernelStyle style);

#endif
