/* lower.h - Rewrites a file's OpenACC as C and OpenMP, for all the passes to run on again.
 * What the directives said of its loops is handed over to that second round. */
#ifndef EMITTER_OPENACC_LOWER_H
#define EMITTER_OPENACC_LOWER_H

#include "emitter/openacc/lowering.h"
#include "emitter/outcome/outcome.h"

typedef struct {
    const Source *source;
    const Analysis *before;
    Edits edits;   /* that made `source` from the file of `before` */
    Map answers;   /* by loop of `before` */
    Map forebears; /* from a loop of `source` to that of `before`; see hand_over_claims() */
} Lowered;

/* Once the loops have their verdicts. NULL after an error. */
Lowered *lower_openacc(const AccConstructs *constructs, AccOptions options);

/* Gives the loops of the lowered file the claims that their directives made. */
void hand_over_claims(Lowered *lowered, Analysis *after);

/* Those of the lowered file's plan, with the answers for the loops that the lowering has settled.
 */
Outcomes lowered_outcomes(const Lowered *lowered, const Plan *plan);

#endif
