/* disturbance.h - Does a site's option still hold once names around it mean a thread's copies?
 * Its checks and clauses were written for the originals. Where they might now mean something else,
 * the site is left as the user wrote it. */
#ifndef EMITTER_REGION_DISTURBANCE_H
#define EMITTER_REGION_DISTURBANCE_H

#include "transform/site.h"

/* For a site inside a loop that takes the option `outer`. */
bool is_disturbed_by_loop(const Site *site, const Option *option, const Option *outer);

#endif
