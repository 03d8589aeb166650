/* nest_pattern.h - The parts of a pattern that can be matched strictly.
 * Such a pattern is a perfect nest round one assignment:
 *     for ($I = $_; $I < $_; $I++) ... $Y[$I] += $ALPHA * $A[$I][$J] * $X[$J];
 * and its result does not depend on the order of its loops, rounding aside. */
#ifndef MATCHER_NEST_PATTERN_H
#define MATCHER_NEST_PATTERN_H

#include "matcher/nest/form.h"

enum { MAX_PATTERN_LOOPS = 5 };

typedef struct {
    const Name *index;
    const Node *start, *end; /* each a metavariable or a number */
    /* The earlier index in a bound `$I + $_`, of which the above is the `$_`; or NULL. */
    const Name *start_leader, *end_leader;
    bool includes_end; /* it is written with <= */
} LoopPattern;

/* What is added to each loop's index: -1 and 0 in $A[$I - 1][$J]. */
typedef struct {
    int64_t of_loop[MAX_PATTERN_LOOPS];
    bool is_certain; /* every iteration touches that element */
} Offsets;

/* A scalar target is an array of rank 0. */
typedef struct {
    const Name *name;
    int rank;
    int loops[MAX_PATTERN_LOOPS]; /* whose indices are its subscripts */
    VEC(Offsets) mentions;        /* without repeats */
    bool is_read;
} ArrayPattern;

typedef struct {
    const ArrayPattern *array;
    Offsets offsets;
} ElementPattern;

typedef struct {
    int loop_count;
    LoopPattern loops[MAX_PATTERN_LOOPS];
    bool is_triangular;                 /* one bound has a leader */
    VEC(ArrayPattern *) arrays;         /* the target comes first */
    VEC(const Name *) values;           /* the metavariables that stand for invariants */
    VEC(const Name *) functions;        /* and those that are called */
    Map element_of_node;                /* an ElementPattern for each FORM_ELEMENT */
    SignedForm rigid_value, free_value; /* what is stored, as written and regrouped */
} NestPattern;

/* NULL if the pattern is not of that kind; then `*why` says what is amiss. */
const NestPattern *read_nest_pattern(Arena *arena, const Node *root, const char **why);

/* NULL if the node is no metavariable, parentheses aside. */
const Name *metavariable_of(const Node *node);

/* Is it a literal integer? */
bool pattern_integer(const Node *node, int64_t *value);

typedef enum { NEST_NONE, NEST_INDEX, NEST_BOUND, NEST_ARRAY, NEST_VALUE, NEST_FUNCTION } NestRole;

NestRole pattern_role(const NestPattern *pattern, const Name *name);

/* The number of the loop with that index, or -1. */
int pattern_loop(const NestPattern *pattern, const Name *index);
const ArrayPattern *pattern_array(const NestPattern *pattern, const Name *name);

bool array_follows_loop(const ArrayPattern *array, int loop);

#endif
