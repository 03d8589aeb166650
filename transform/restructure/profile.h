/* profile.h - What the cost model knows of a nest in any order: how long its loops are, what its
 * statements do, and how far each touch moves with each index. Unknown sizes are taken to be large.
 */
#ifndef TRANSFORM_RESTRUCTURE_PROFILE_H
#define TRANSFORM_RESTRUCTURE_PROFILE_H

#include "transform/restructure/machine.h"
#include "transform/restructure/tree.h"
#include "transform/simd/lanes.h"

typedef struct {
    double strides[MAX_LOOP_DEPTH]; /* in bytes and without sign, by the depth of the loop */
    double size;                    /* of what it names */
    double latency;                 /* in cycles, from its reading to the end of the statement */
} TouchProfile;

/* Later members are worse for vectors. */
typedef enum { FLOW_STRAIGHT, FLOW_SELECTS, FLOW_BRANCHES, FLOW_SCALAR } ControlFlow;

typedef struct {
    double cycles; /* of its arithmetic, at full throughput */
    ControlFlow flow;
    double widest; /* of the numbers that it touches, in bytes */
    TouchProfile *touches;
    Lanes math; /* the calls that can be made for a whole vector at once */
} StatementProfile;

typedef struct {
    const RegularNest *nest;
    const Machine *machine;
    StatementProfile *statements; /* by number */
    double *trips;                /* on average, for each of the nest's ranges */
    uint64_t short_ranges;        /* a bit for each of them */
    bool starts_warm;             /* its data are in whatever caches can hold them all */
    bool is_mirror;               /* it transposes a triangle, as a transpose in place does */
} Profile;

Profile profile_nest(const RegularNest *nest, const Machine *machine);

/* Is it so short, that a compiler will unroll it whole? */
bool is_always_short(const Profile *profile, const Range *range);

double average_trips(const Profile *profile, const Range *range);

static inline const TouchProfile *touch_profile(const Profile *profile, const Part *leaf,
                                                const Touch *touch)
{
    return &profile->statements[leaf->statement->number]
                .touches[touch - leaf->statement->touches.items];
}

typedef enum { STEP_NONE, STEP_NEXT, STEP_FAR } Step;

/* How the touch moves from one iteration of a loop above the leaf to the next. Buffers count. */
Step step_of(const Profile *profile, const Part *leaf, const Touch *touch, const Part *loop);

#endif
