/* profile.h - Where the original program spends its time, and what limits its speed-up. */
#ifndef DRIVER_TUNE_PROFILE_H
#define DRIVER_TUNE_PROFILE_H

#include "driver/trial/lab.h"

/* In the default plan. */
typedef enum { PLACED_ALONE, PLACED_THREADED, PLACED_NESTED } Placing;

/* In seconds. A briefer run of a loop cannot pay for a team of threads. */
#define LEAST_THREADED_RUN 4e-6

typedef struct {
    const Translation *file;
    const Site *site;
    Placing placing;
    bool is_counted;     /* else nothing below is known */
    double runs, trips;  /* the trips of all runs together */
    double share;        /* of the time, with the loops inside and those that it calls */
    double seconds_each; /* of one run */
} LoopUse;

typedef struct {
    VEC(LoopUse) loops; /* all of them, in source order */
    bool is_timed;      /* the run was long enough for shares to mean something */
} Workload;

/* That of the loop around it, or NULL. */
const LoopUse *outer_use(const LoopUse *use);

/* Every loop, with nothing known. */
Workload unknown_workload(Arena *arena, const Program *program);

/* Runs the original once, and says what it finds. `program` has the default plan. False after an
 * error or an interruption. */
bool profile_workload(Lab *lab, const Program *program, Workload *workload);

#endif
