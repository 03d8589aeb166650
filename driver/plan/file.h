/* file.h - A plan as text that people can read and edit.
 *     c2omp-plan 1
 *     file heat.c
 *     step:1      threads   schedule=dynamic,16 text=5d1c90e2
 * docs/tuning.md describes the format. */
#ifndef DRIVER_PLAN_FILE_H
#define DRIVER_PLAN_FILE_H

#include "transform/pin.h"

/* A trial that an interrupted search has made, and need not make again. */
typedef struct {
    uint64_t key;   /* a digest of the program and the way it was run */
    double seconds; /* infinite if it failed */
} PastTrial;

typedef struct {
    Pins pins;
    VEC(PastTrial) trials;
    size_t stale_count; /* of the pins, once they are placed */
} PlanFile;

/* False after an error. */
bool plan_file_read(Context *context, const char *path, PlanFile *plan);

void plan_file_write(Text *out, const PlanFile *plan);

/* The words after the site, as the file has them, but for the fingerprint. */
const char *pin_text(Arena *arena, const Pin *pin);

/* Does the file hold something, but not a plan of any version? */
bool is_other_than_plan(Arena *arena, const char *path);

#endif
