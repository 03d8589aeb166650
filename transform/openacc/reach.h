/* reach.h - Which elements does a compute construct touch through a pointer that no clause names?
 * The standard leaves such a pointer as it is, but programs count on compilers that work out the
 * section and copy it. It is really copied, so the construct must be sure to reach both its ends.
 */
#ifndef TRANSFORM_OPENACC_REACH_H
#define TRANSFORM_OPENACC_REACH_H

#include "analysis/memory/guard.h"
#include "transform/openacc/uses.h"

/* Elements `first` to `last`, if the guard holds; with no `first`, all that the allocator gave;
 * or all of `array`, if the pointer leads into that. */
typedef struct {
    Guard guard;
    const Poly *first, *last;
    const Symbol *array;
} Reach;

typedef VEC(Reach) Reaches;

/* In terms that the host can evaluate before the construct. Empty if that is not known. */
Reaches find_reaches(const AccConstructs *constructs, const AccConstruct *compute,
                     const Symbol *pointer);

/* Does the node run whenever the statement does, if no loop between is empty? */
bool always_runs_with(const Node *node, const Node *statement);

#endif
