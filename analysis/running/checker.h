/* checker.h - What blocks.c, which compares each pair of accesses, shares with reach.c. */
#ifndef ANALYSIS_RUNNING_CHECKER_H
#define ANALYSIS_RUNNING_CHECKER_H

#include "analysis/copies/copy.h"
#include "analysis/running/finder.h"

typedef enum { ROLE_NONE, ROLE_SUM, ROLE_ORIGIN, ROLE_SLOT, ROLE_LATEST, ROLE_PREVIOUS } Role;

/* One event of the body, with the part that it plays. */
typedef struct {
    const Access *access;
    Role role;
    const Node *element; /* of an entry, an origin or a slot */
    const CursorSlot *slot;
    bool is_in_first_pass;
} Touch;

typedef enum { FIRST_KEY, LAST_KEY, LOWEST, HIGHEST, EXTREME_COUNT } Bound;

/* A guard, with the extremes that its checks can speak of. */
typedef struct {
    Guard *guard;
    const Poly *bounds[EXTREME_COUNT];
    bool is_late;
} Moment;

typedef struct {
    Prover prover;
    RunningSum *sum;
    VEC(Touch) touches;
    Moment early, late;   /* before the first pass, and after it */
    bool is_travel_known; /* `early` covers all slots of a filter */
    Map pointer_of_text;
    bool needs_true_inputs;            /* or else its first pass might fault */
    VEC(const Poly *) signed_divisors; /* it might also if one of these is -1 */
} Checker;

/* faults.c: could the first pass trap, or never end, if it read other numbers than the loop does?
 */
bool first_pass_may_fault(Checker *checker, const Finder *finder);

/* Once the late checks are known: adds the early ones that `signed_divisors` need. */
bool guard_divisors(Checker *checker);

void find_cursor_bounds(Checker *checker);

/* Adds a check that the two share no byte, where one is an entry, an origin or a slot. */
bool guard_apart(Checker *checker, const Touch *a, const Touch *b);

#endif
