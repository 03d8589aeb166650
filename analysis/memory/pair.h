/* pair.h - Two accesses with one base, as a system of constraints: two iterations, each within its
 * loops' bounds and its conditions, with equal subscripts. */
#ifndef ANALYSIS_MEMORY_PAIR_H
#define ANALYSIS_MEMORY_PAIR_H

#include "analysis/body/body.h"

enum { MAX_DIMENSIONS = 16 };

/* Which two iterations are compared. The last two concern the carrier and its one inner loop. */
typedef enum {
    ORDER_CARRIED,   /* they differ in the carrier's index */
    ORDER_COLLAPSED, /* in either index */
    ORDER_CROSSED,   /* one is later in the outer loop, and the other in the inner */
} Order;

typedef struct {
    const Access *access[SIDE_COUNT];
    const Range *carrier; /* NULL to compare all iterations, also each with itself */
    Order order;
    int count;
    const Poly *subscripts[MAX_DIMENSIONS][SIDE_COUNT]; /* of the dimensions where both are known */
    bool is_opaque;                                     /* some are not */
} Pair;

/* Lines the two paths up. False if they part ways at different fields. */
bool pair_align(Pair *pair);

/* Most pairs are a[i][...] with a[i][...], or a[...][0] with a[...][1], and need no solver. */
bool pair_is_plainly_apart(const Pair *pair);

const Poly *pair_difference(Arena *arena, const Pair *pair, int dimension);

/* With `may_assume`, gives what had to be assumed to recover flattened dimensions. */
const Assumption *system_add_pair(System *system, const Pair *pair, bool may_assume);

bool pair_may_meet(System *system, const Pair *pair);

/* By how much the second side's index is beyond the first's, in the direction of the loop. */
const Poly *lead_of_second(Arena *arena, const Range *range);

/* What is not negative when that side's iteration is the later one. */
const Poly *is_ahead(Arena *arena, const Range *range, Side side);

#endif
