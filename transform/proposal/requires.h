/* requires.h - Answers a rule's `requires` for a loose match. */
#ifndef TRANSFORM_PROPOSAL_REQUIRES_H
#define TRANSFORM_PROPOSAL_REQUIRES_H

#include "transform/proposal/loose_call.h"

/* The first that fails refuses the match. What can only be told at run time is added to the call's
 * conditions and guard. */
bool meets_requirements(LooseMatch *match, LooseCall *call);

#endif
