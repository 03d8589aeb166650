/* in_force.h - Which of the things that a plan takes at a site is really written?
 * A recipe, a fusion or blocks in time may be taken on top of an option, and hide it. */
#ifndef EMITTER_OUTCOME_IN_FORCE_H
#define EMITTER_OUTCOME_IN_FORCE_H

#include "emitter/plan.h"

/* The site around it whose recipe is written, or NULL. */
const Site *restructured_by(const Plan *plan, const Site *site);

/* The site's own, or that of the fusion that it is a member of; NULL if neither is written. */
const Option *restructuring_of(const Plan *plan, const Site *site);

/* `serial`, or those of the proof that was acted on, or else of the loop's own. */
Assertions assertions_used(const Plan *plan, const Site *site);

#endif
