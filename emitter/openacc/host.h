/* host.h - Lowers OpenACC for the cores of the host, where all memory is shared.
 * One gang runs each compute construct, at once, on the thread that meets it. So most directives
 * become comments, and the loops get their threads and lanes from the planner. */
#ifndef EMITTER_OPENACC_HOST_H
#define EMITTER_OPENACC_HOST_H

#include "emitter/openacc/lowering.h"

void lower_for_host(Lowering *lowering);

#endif
