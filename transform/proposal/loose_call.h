/* loose_call.h - Fits a rule's call to a loose match and to the kernel's signature.
 * What is safe is adapted silently. What may change the meaning becomes a doubt, which the user is
 * shown. What could not compile, or could not be right, refuses the match. */
#ifndef TRANSFORM_PROPOSAL_LOOSE_CALL_H
#define TRANSFORM_PROPOSAL_LOOSE_CALL_H

#include "analysis/memory/guard.h"
#include "transform/proposal/operand.h"

typedef struct {
    const char *integer;
    int64_t least, greatest;
} RangeCheck;

/* It reads `before kernel(arguments) after`. */
typedef struct {
    Replaced replaced;
    const char *element; /* for HOLE_REAL, or NULL */
    const char *before, *after;
    StringVec arguments;
    /* If one of these fails, the original code runs. */
    StringVec conditions;
    VEC(RangeCheck) ranges;
    Guard guard;
} LooseCall;

void bind_loose_call(LooseMatch *match, LooseCall *call);

#endif
