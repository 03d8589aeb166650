/* footprint.h - What does an access touch over the whole of a loop, in terms that hold before it?
 * Each function adds to the guard what its answer rests on. */
#ifndef ANALYSIS_MEMORY_FOOTPRINT_H
#define ANALYSIS_MEMORY_FOOTPRINT_H

#include "analysis/body/body.h"
#include "analysis/memory/guard.h"

/* Adds the checks that the access's subscripts and its loops' bounds rest on. */
bool guard_access(Guard *guard, const Access *access);

/* It may be too large, but never too small. */
bool find_footprint(Guard *guard, const Body *body, const Access *access, Footprint *footprint);

/* The entries of a table that the loop is sure to read by this subscript, so that a check may too.
 * They include all that are used in the range `user`. */
bool find_entries_read(Guard *guard, const Body *body, const Place *entry, const Range *user,
                       Footprint *entries);

/* The least and greatest value of a subscript, which the loop need not reach. */
bool find_subscript_bounds(Guard *guard, const Access *access, const Poly *subscript,
                           Footprint *footprint);

/* The elements that `step`, a part of the access's place, goes through, if the loop is sure to
 * reach the first and the last. */
bool find_reached(Guard *guard, const Access *access, const Place *step, Footprint *elements);

/* The struct or short array that holds the place. If one part of it is there, so are the others. */
const Place *whole_element(const Place *place);

/* Lets the guard read `s->next` if the loop is sure to read `s->count`. */
void vouch_for_fields(Guard *guard, const Body *body);

#endif
