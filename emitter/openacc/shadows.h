/* shadows.h - Private copies on the host, as declarations that hide the originals.
 *     #pragma acc parallel             {
 *     t = t + 1;               ->      __typeof__(t) c2omp_t = t;
 *                                      { __typeof__(t) t = c2omp_t;
 *                                      t = t + 1;
 *                                      } }
 * A scalar needs none if nothing reads it afterwards, nor in another thread. The scratch arrays of
 * an independent loop are declared in its body, where every pass can see that iterations do not
 * share them. */
#ifndef EMITTER_OPENACC_SHADOWS_H
#define EMITTER_OPENACC_SHADOWS_H

#include "emitter/openacc/lowering.h"

void write_shadows(Lowering *lowering, const AccConstruct *construct);

/* To copy a variable that has none would draw a warning. */
bool may_have_value(const Lowering *lowering, const AccConstruct *construct,
                    const Symbol *variable);

#endif
