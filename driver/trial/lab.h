/* lab.h - Builds variants of the program, runs them, and judges each run against the original. */
#ifndef DRIVER_TRIAL_LAB_H
#define DRIVER_TRIAL_LAB_H

#include "driver/trial/job.h"
#include "driver/trial/reference.h"
#include "driver/trial/workspace.h"

typedef enum {
    FATE_NOT_RUN,
    FATE_RIGHT,
    FATE_WRONG,
    FATE_CRASHED,
    FATE_STOPPED,
    FATE_NOT_BUILT,
    FATE_RACES,
} Fate;

typedef struct {
    Variant *variant;
    int threads;
    double limit; /* in seconds; 0 for the usual time-out */
    bool is_sampled;
    bool is_meant_to_fail; /* so a difference needs no second look at the original */

    Fate fate;
    const char *fault; /* in words, perhaps several lines of them; NULL if it is right */
    double seconds;    /* as --timer reads them */
    double wall_seconds;
} Run;

/* They are made in order, on one machine, so their times can be compared. */
typedef VEC(Run) Runs;

typedef struct {
    const Program *program;
    Arena *arena;
    const TrialOptions *options;
    Workspace workspace;
    Reference reference;
    const regex_t *timer; /* or NULL */
    const char *archer;   /* the library by which the race detector knows OpenMP; or NULL */
    const char *tally;    /* for sampled runs */
    Text *report;         /* that gets what we say; NULL for standard error */
    bool shows_progress;  /* on a line of the terminal that must be cleared first */

    Variant *original;
    int cores, threads;
    int rounds; /* of timings in turns */
    double serial_seconds, serial_wall_seconds, build_seconds;
    double opened_at;
    bool has_looked_again;
    Measurements measurements; /* for the charts of a report */
} Lab;

/* Builds the original and learns its behaviour. False after an error or an interruption; so are
 * all the functions here. The lab must be closed in any case. */
bool lab_open(Lab *lab, const Program *program, Text *report);

/* After an interruption, this prints the messages and does not return. */
void lab_close(Lab *lab);

/* All the series at once. A variant that is not built yet must be in only one of them. */
bool lab_perform(Lab *lab, Runs *series, size_t count);

/* The first that is not right, or NULL. */
const Run *first_failure(const Runs *runs);

/* As in "at 3 threads, line 2 of standard output differs". */
const char *describe_failure(const Lab *lab, const Run *run);

/* Adds a line end. */
void lab_say(Lab *lab, const char *format, ...) PRINTF_LIKE(2, 3);

/* On a terminal, each takes the place of the last. */
void lab_show_progress(Lab *lab, const char *news, const char *details);

#endif
