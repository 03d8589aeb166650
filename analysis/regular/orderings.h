/* orderings.h - Which instances of a regular nest's statements must stay in their order?
 * Two must if they touch one place and either writes it. An ordering is all such pairs, for two
 * touches and one loop in which the later is ahead, as a system of constraints. So a new order can
 * be tested exactly: add "the sink now comes first", and see that nothing is left. */
#ifndef ANALYSIS_REGULAR_ORDERINGS_H
#define ANALYSIS_REGULAR_ORDERINGS_H

#include "analysis/regular/regular.h"

typedef struct {
    const Statement *statement[SIDE_COUNT]; /* the source is FIRST, and the sink SECOND */
    const Touch *touch[SIDE_COUNT];
    System pairs;
    unsigned same_depths;    /* a bit for each loop round both in which they are in one iteration */
    bool is_within_instance; /* so it matters only if one of the touches is moved out */
    bool may_swap;           /* both only accumulate, in the same way */
} Ordering;

typedef VEC(Ordering) Orderings;

/* Adds to the nest's guard what keeps different arrays apart, or else gives the nest a reason. */
Orderings find_orderings(RegularNest *nest);

#endif
