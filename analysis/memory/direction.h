/* direction.h - The direction and distance of a dependence, for each loop round both its accesses.
 * If a[i][j] is written and a[i - 1][j + 2] is read, the read comes one iteration later in the
 * outer loop and two earlier in the inner: direction (<, >), distance (1, -2). */
#ifndef ANALYSIS_MEMORY_DIRECTION_H
#define ANALYSIS_MEMORY_DIRECTION_H

#include "analysis/memory/pair.h"

/* Of the later access, seen from the earlier. */
typedef struct {
    bool may_be_later, may_be_same, may_be_earlier;
    bool has_distance;
    int64_t distance; /* in the index */
} Direction;

typedef struct {
    const Access *source, *sink; /* in order of the outermost loop */
    VEC(Direction) loops;        /* outermost first */
} Dependence;

/* For two accesses with one base, which may meet in different iterations of the outermost loop. */
Dependence describe_dependence(Arena *arena, const Access *write, const Access *other);

/* "direction (<, >), distance (1, -2)", with * for what is not fixed. */
const char *dependence_text(Arena *arena, const Dependence *dependence);

#endif
