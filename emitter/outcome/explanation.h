/* explanation.h - The words for what became of a loop, as --explain prints them.
 * They say what is written, then what is checked at run time, then what else matched and failed. */
#ifndef EMITTER_OUTCOME_EXPLANATION_H
#define EMITTER_OUTCOME_EXPLANATION_H

#include "emitter/plan.h"

const char *explain_loop(Arena *arena, const Plan *plan, const Site *site);

#endif
