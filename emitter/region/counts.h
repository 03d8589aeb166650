/* counts.h - Hands the counts of a histogram's blocks on to the scatter that follows it.
 * They wait in a variable whose life spans the two loops. If the histogram ran as it stood, or over
 * other iterations, the scatter counts for itself. */
#ifndef EMITTER_REGION_COUNTS_H
#define EMITTER_REGION_COUNTS_H

#include "emitter/plan.h"
#include "emitter/prologue/prologue.h"

/* If the site is one of such a pair, adds what stands before or after it, and gives the option with
 * the variable's name filled in. Otherwise gives the option as it is. */
const Option *hand_on_counts(Edits *edits, Prologue *prologue, const Plan *plan, const Site *site,
                             const Option *option);

#endif
