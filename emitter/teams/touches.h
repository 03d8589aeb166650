/* touches.h - What shared memory does a threaded loop read and write, callees included?
 * A proof compares iterations of one loop, in that loop's own terms. To compare two loops, this
 * coarser account goes by the objects that pointers lead to. */
#ifndef EMITTER_TEAMS_TOUCHES_H
#define EMITTER_TEAMS_TOUCHES_H

#include "analysis/program/points_to.h"
#include "transform/site.h"

typedef struct {
    const Targets *targets;
    const Symbol *indexed; /* `a`, if it lies in a[i] and `i` is the loop's index; else NULL */
    bool writes;
} TeamTouch;

typedef VEC(TeamTouch) Touches;

Touches find_touches(const Analysis *analysis, const Loop *loop, const Option *option);

/* Might one of them write what the other touches? With `are_aligned`, each thread has the same
 * indices in both loops, so a[i] in one meets a[i] in the other only in that thread. */
bool touches_conflict(const World *world, const Touches *a, const Touches *b, bool are_aligned);

bool touches_change(const World *world, const Touches *touches, const Symbol *variable);

#endif
