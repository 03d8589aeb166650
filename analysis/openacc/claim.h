/* claim.h - Turns what directives say of a loop into assertions that its proof may rest on.
 * `independent` does not mean quite what our assertion does. Its iterations may still meet in an
 * atomic statement, in a reduction, or in memory of which each gang has a copy. So the claim is
 * made only where there is none of these, and it gives way to a dependence that is certain. */
#ifndef ANALYSIS_OPENACC_CLAIM_H
#define ANALYSIS_OPENACC_CLAIM_H

#include "analysis/openacc/construct.h"

/* Before the loops are read. Sets `is_claimed`, or else `why_no_claim`. */
void state_claims(AccConstructs *constructs);

/* Does it still hold once the loop declares its private memory itself? */
bool is_lasting_claim(const Assertion *assertion);

/* What a loop does, callees included, that its iterations cannot do at once unaided. */
typedef struct {
    bool has_atomic;
    const Node *ordered_call; /* to the C library: printf(), rand() */
} Encounters;

Encounters find_encounters(const Analysis *analysis, const Node *code);

/* The `if` or `self` clause that decides whether the loop's construct runs in parallel, or NULL. */
const AccClause *condition_over(const AccConstruct *directed);

/* Is the node in the statement of an `atomic` directive? */
bool is_atomic(const AccConstructs *constructs, const Node *node);

/* After the proofs: why the loop is certainly not independent, or NULL. */
const char *refute_claim(const AccConstructs *constructs, const AccConstruct *directed,
                         const Loop *loop);

#endif
