/* losses.h - What does the matched code do that the call plainly would not? */
#ifndef TRANSFORM_PROPOSAL_LOSSES_H
#define TRANSFORM_PROPOSAL_LOSSES_H

#include "transform/proposal/operand.h"

/* For a match whose call has been filled in. A side effect in an argument that would be dropped or
 * repeated refuses it. Assignments and output that would be lost become doubts. */
void check_losses(LooseMatch *match);

#endif
