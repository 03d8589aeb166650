/* placement.h - Plans all files together, so that teams do not nest through calls.
 * Functions are planned callers first. One that is only ever called under threads gets none of its
 * own. One that is called both ways keeps its threads, and tests when it runs that it is alone. */
#ifndef EMITTER_PLACEMENT_H
#define EMITTER_PLACEMENT_H

#include "emitter/plan.h"

typedef VEC(Plan *) Plans;

/* Takes a new plan for each translated file. */
void choose_plans(const World *world, const Plans *plans, const SearchOptions *options);

#endif
