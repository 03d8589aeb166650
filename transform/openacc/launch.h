/* launch.h - Cuts a compute construct into `target` regions, and gives their loops levels.
 * Gangs are OpenMP's teams. The threads of a team go to the outermost loop that may have workers or
 * vector lanes, since a GPU's `simd` does little; a `vector` loop gets that as well. */
#ifndef TRANSFORM_OPENACC_LAUNCH_H
#define TRANSFORM_OPENACC_LAUNCH_H

#include "transform/openacc/shared_loop.h"

typedef enum {
    GANGS_ONE,
    GANGS_TEAMS, /* as many as the device likes: none does anything visible outside `gang` loops */
    /* A loop runs the statement once for each gang, since OpenMP may give fewer teams than it is
     * asked for. The first gang runs all of each `gang` loop, unless that `is_dealt`: then each
     * gang goes through it, and skips the others' iterations. */
    GANGS_COUNTED,
} Gangs;

typedef struct {
    DeviceScope scope;
    Gangs gangs;
    const AccClause *count;   /* `num_gangs`, unless there must be just one */
    VEC(SharedLoop *) loops;  /* in source order, but for those collapsed into another */
    AccReductions reductions; /* over the gangs */
    const Guard *guard;       /* if it fails, all loops must run in turn */
} Launch;

typedef VEC(Launch *) Launches;

/* One, but for `kernels`. The host runs what lies between them, which touches only its scalars. */
Launches plan_launches(const AccConstructs *constructs, const AccConstruct *compute);

/* For the loops of a function, which run in whichever gang calls it. */
Launch *plan_function(const AccConstructs *constructs, const Node *function);

/* The size in `gang(static: size)`, or NULL. */
const AccValue *static_chunk(const SharedLoop *shared);

/* The same code, with all its loops in turn. */
Launch *launch_in_turn(const Launch *launch);

static inline bool is_shared_out(const SharedLoop *shared)
{
    return shared->has_gangs || shared->has_threads || shared->has_lanes;
}

#endif
