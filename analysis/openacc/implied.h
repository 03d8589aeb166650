/* implied.h - Supplies the clauses that programs leave out because their compiler supplied them.
 * By the standard, `error` is firstprivate here, and the result is lost:
 *     #pragma acc parallel loop
 *     for (...) error = fmax(error, ...);
 * NVIDIA's compiler makes it a reduction, and widely copied code counts on that. So does the serial
 * program. Likewise, a scalar that only atomic statements change is meant to be shared. */
#ifndef ANALYSIS_OPENACC_IMPLIED_H
#define ANALYSIS_OPENACC_IMPLIED_H

#include "analysis/openacc/construct.h"

/* Adds them, marked `is_implied`, to a `parallel` construct and to its loops. */
void imply_clauses(const AccConstructs *constructs, AccConstruct *parallel);

#endif
