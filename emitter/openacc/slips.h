/* slips.h - Warns of OpenACC that is well formed, but is unlikely to mean what its author did. */
#ifndef EMITTER_OPENACC_SLIPS_H
#define EMITTER_OPENACC_SLIPS_H

#include "emitter/openacc/lowering.h"

/* Also gives a first value to each reduction variable that lacks one. */
void warn_of_slips(Lowering *lowering);

#endif
