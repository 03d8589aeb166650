/* copies.h - Finds a home for each thread's copies, and a way for the user's text to name them.
 * Small variables go in clauses, where the compiler still knows that nothing aliases them. The rest
 * go on the heap, since a thread's stack may be small. */
#ifndef TRANSFORM_REGION_COPIES_H
#define TRANSFORM_REGION_COPIES_H

#include "transform/site.h"

/* Fills `region->storage`, and adds to the option's clauses and guard. Gives the reason why it
 * cannot, or NULL. */
const char *house_copies(const Sites *sites, const Site *site, Option *option, Region *region);

/* For messages: "lhs", "s->work" or "stats.total". */
const char *copy_text(Arena *arena, const Copy *copy);

#endif
