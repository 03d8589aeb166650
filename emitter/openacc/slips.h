/* slips.h - Warns of OpenACC that is well formed, but is unlikely to mean what its author did. */
#ifndef EMITTER_OPENACC_SLIPS_H
#define EMITTER_OPENACC_SLIPS_H

#include "emitter/openacc/lowering.h"

/* Also gives a first value to each reduction variable that lacks one. */
void warn_of_slips(Lowering *lowering);

/* For a scalar that is firstprivate by default, and whose first value the construct reads. */
void warn_of_lost_sum(const Lowering *lowering, const AccConstruct *compute,
                      const Symbol *variable);

#endif
