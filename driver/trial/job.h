/* job.h - Commands that are run in order, and timed, on one machine.
 * A job is a folder. We write its steps there, and another c2omp, started by the user's launcher if
 * there is one, performs them and writes what came of each. So time in a queue is never measured,
 * and a trial runs in the same way near or far. */
#ifndef DRIVER_TRIAL_JOB_H
#define DRIVER_TRIAL_JOB_H

#include "driver/trial/process.h"

typedef enum {
    STEP_BUILD,
    STEP_RUN,
    STEP_SLOWED,  /* a run that is paused again and again, so that its clocks read differently */
    STEP_SAMPLED, /* a run of a program that is being profiled */
} StepKind;

typedef enum { ENDING_SKIPPED, ENDING_EXITED, ENDING_STOPPED } Ending;

/* After a build that fails, or a step that is stopped, the steps in that folder are skipped. */
typedef struct {
    StepKind kind;
    const char *folder, *command;
    double limit; /* in seconds */

    Ending ending;
    int status;
    double seconds;
} JobStep;

typedef struct {
    const char *folder;
    StringVec kept_files; /* that each run writes, by their paths from its folder */
    const char *tally;    /* for a sampled run; see tally.h */
    VEC(JobStep) steps;
    int cores; /* of the machine; 0 until the job is done */
} Job;

/* Where a step leaves its standard output, its standard error, and then each kept file. */
enum { STANDARD_OUTPUT, STANDARD_ERROR, FIRST_KEPT_FILE };
const char *job_output(Arena *arena, const Job *job, size_t step, size_t which);

/* Gives 0 or an errno value. */
int job_write(Arena *arena, const Job *job);

/* The other side. False if the folder holds no job, or at an interruption. */
bool job_perform(Arena *arena, const char *folder, rlim_t stack_bytes);

/* False if the job has not been performed. */
bool job_read_results(Arena *arena, Job *job);

#endif
