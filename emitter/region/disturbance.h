/* disturbance.h - Does a site's option still hold once names around it mean a thread's copies?
 * Its checks and clauses were written for the originals. Where they might now mean something else,
 * the site is left as the user wrote it. */
#ifndef EMITTER_REGION_DISTURBANCE_H
#define EMITTER_REGION_DISTURBANCE_H

#include "emitter/plan.h"

bool is_disturbed(const Plan *plan, const Site *site, const Option *option);

/* The recipe that the site takes and can keep, or NULL. */
const Recipe *recipe_in_force(const Plan *plan, const Site *site);

#endif
