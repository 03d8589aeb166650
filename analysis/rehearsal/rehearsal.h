/* rehearsal.h - Leaves to a check at run time what no solver here can tell of a loop's accesses.
 * The subscripts of a fast transform are products of sizes that double and halve, or have their
 * bits reversed. But they do not depend on the data, so the loop's skeleton can *rehearse* one
 * iteration before the loop, and see that scratch is written before it is read and that the rest
 * stays in a slice of its own. */
#ifndef ANALYSIS_REHEARSAL_REHEARSAL_H
#define ANALYSIS_REHEARSAL_REHEARSAL_H

#include "analysis/copies/copy.h"
#include "analysis/rehearsal/skeleton.h"

/* The array in which a rehearsal leaves the last byte that it touched behind each scratch pointer.
 */
#define REACH_NAME "c2omp_reach"

/* Sets the proof's `skeleton` and adds its copies, or refutes it. */
void rehearse_unsettled(Prover *prover, const Bases *settled);

#endif
