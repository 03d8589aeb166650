/* memory.h - Estimates how the accesses of a nest move through memory, and how much they cover.
 * Unlike analysis/memory/footprint.h, it proves nothing, and always has an answer. */
#ifndef EMITTER_MODEL_MEMORY_H
#define EMITTER_MODEL_MEMORY_H

#include "analysis/body/body.h"
#include "emitter/model/symbolic.h"

typedef enum {
    MOTION_NONE,
    MOTION_SEQUENTIAL, /* by less than a cache line */
    MOTION_STRIDED,
    MOTION_GATHERED, /* the data decide */
} Motion;

/* From one iteration of a loop around the access to the next. */
Motion motion_along(Arena *arena, const Access *access, const Range *range);

const Symbolic *symbolic_trips(Arena *arena, const Range *range);

typedef enum { TOUCHED_ANYHOW, TOUCHED_BY_READS, TOUCHED_BY_WRITES } Touched;

/* The bytes in the cache lines that a run of the loop touches, or else one of its iterations. */
const Symbolic *bytes_touched(Arena *arena, const Body *body, const Range *range, bool is_whole_run,
                              Touched touched);

#endif
