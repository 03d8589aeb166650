/* ledger.h - The programs that a search has met, each measured at most once, within the budget. */
#ifndef DRIVER_TUNE_LEDGER_H
#define DRIVER_TUNE_LEDGER_H

#include "driver/trial/lab.h"

enum { MAX_FINALISTS = 3 };

typedef struct {
    Variant *variant;
    bool is_measured;
    size_t order;   /* how many were measured before it */
    double seconds; /* infinite until then, and if it failed */
} PlanTrial;

typedef VEC(PlanTrial *) PlanTrials;

typedef struct {
    Lab *lab;
    double deadline;
    PlanTrial *baseline; /* the default plan, or a serial one for --classic */

    PlanTrials all, measured; /* the second is in order of time */
    Map trial_of_plan;        /* by the interned text of the plan */
    PlanFile past;            /* its trials are those of earlier runs, and of this one */
    size_t made_count, recalled_count, failed_count;
    double best_wall_seconds;
    const char *why_closed; /* to more trials; or NULL */
} Ledger;

/* `past` may be NULL. */
Ledger ledger_new(Lab *lab, double deadline, const PlanFile *past);

/* The trial for the program that the pins give. NULL after an error. */
PlanTrial *ledger_enter(Ledger *ledger, const Pins *pins);

/* Adds it, if it is neither there nor measured, and there is time. */
void ledger_enlist(Ledger *ledger, PlanTrials *batch, PlanTrial *trial);

/* Those that are not measured yet, as many at once as --jobs says. */
void ledger_measure(Ledger *ledger, const PlanTrials *trials);

/* Also after an error or an interruption. */
bool ledger_is_closed(Ledger *ledger);

/* Of the variant's pins, those that differ from the baseline's. */
StringVec ledger_changes(const Ledger *ledger, const Variant *variant);

/* For a finalist that has failed: it scores 0 after all, though it keeps its place in the ranks. */
void ledger_reject(Ledger *ledger, const Variant *variant);

/* The fastest that has not failed, or else the baseline. */
const PlanTrial *ledger_best(const Ledger *ledger);

/* Adds the trials to the lab's measurements. */
void ledger_keep_for_charts(const Ledger *ledger, const Variant *winner);

#endif
