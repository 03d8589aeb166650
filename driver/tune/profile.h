/* profile.h - Where the original program spends its time, and what limits its speed-up. */
#ifndef DRIVER_TUNE_PROFILE_H
#define DRIVER_TUNE_PROFILE_H

#include "driver/trial/lab.h"

typedef struct {
    const Translation *file;
    const Site *site;
    bool is_counted;    /* else nothing below is known */
    double runs, trips; /* the trips of all runs together */
    double share;       /* of the time, with the loops inside and those that it calls */
} LoopUse;

typedef struct {
    VEC(LoopUse) loops; /* all of them, in source order */
    bool is_timed;      /* the run was long enough for shares to mean something */
} Workload;

/* Every loop, with nothing known. */
Workload unknown_workload(Arena *arena, const Program *program);

/* Runs the original once, and says what it finds. `program` has the default plan. False after an
 * error or an interruption. */
bool profile_workload(Lab *lab, const Program *program, Workload *workload);

#endif
