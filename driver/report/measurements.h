/* measurements.h - What `tune` found out, as plain numbers for the charts of a report. */
#ifndef DRIVER_REPORT_MEASUREMENTS_H
#define DRIVER_REPORT_MEASUREMENTS_H

#include "support/source.h"

/* In one run of the original. The loop is known by its place: the profile also sees those that
 * the lowering of OpenACC adds, and the report does not. */
typedef struct {
    size_t file; /* among the inputs */
    Location keyword;
    const char *site;   /* tells apart the loops of one macro */
    double runs, trips; /* the trips of all runs together */
    double share;       /* of the time, with the loops inside and those that it calls */
} LoopMeasure;

typedef struct {
    int threads;
    double seconds;
    bool is_projected;
} ScalingPoint;

typedef struct {
    double seconds;      /* infinite if it failed */
    const char *changes; /* from the baseline's plan; empty for the baseline */
    bool is_chosen;
} TrialMeasure;

typedef struct {
    VEC(LoopMeasure) profile; /* the loops that ran; none if there was no profile */
    bool has_shares;          /* the run was long enough for them */

    VEC(ScalingPoint) scaling; /* of the chosen plan, by rising threads */
    double scaling_original;   /* the original's seconds, timed in turns with those */

    VEC(TrialMeasure) trials; /* in the order of the search */
    double trials_original;   /* the original's seconds, timed before those */
} Measurements;

#endif
