/* facts.h - What analysis can prove about expressions in and near a stretch of code.
 * True is a proof. False may only mean that none was found. */
#ifndef TRANSFORM_PROPOSAL_FACTS_H
#define TRANSFORM_PROPOSAL_FACTS_H

#include "analysis/body/body.h"
#include "transform/proposal/locator.h"

/* The loop that a question about `expression` refers to: the outermost in the code that holds it,
 * or else the first in the code, or else the nearest around the code. NULL if there is none. */
const Loop *loop_in_question(const Analysis *analysis, Stretch code, TokenRange expression);

bool is_invariant_in(const Analysis *analysis, const Loop *loop, const Node *expression);

/* In the indices of the loop and of those inside it. An array element is if its subscripts are. */
bool is_affine_in(const Analysis *analysis, const Loop *loop, const Node *expression);

/* Is nothing that the code leaves in the variable ever read? */
bool is_dead_after(Analysis *analysis, Stretch code, const Symbol *variable);

#endif
