/* shape.h - Decides whether a threaded loop needs a region of our own, and what goes in it. */
#ifndef TRANSFORM_REGION_SHAPE_H
#define TRANSFORM_REGION_SHAPE_H

#include "transform/site.h"

/* Sets the option's clauses, and its region unless a directive is enough. `shared` is the loop
 * whose iterations are shared out. Gives the reason why it cannot, or NULL. */
const char *shape_option(const Sites *sites, const Site *site, const Range *shared, Option *option);

#endif
