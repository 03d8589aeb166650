/* blocking.h - Writes a stencil that is blocked in time: the user's step, with each sweep kept to a
 * window, inside the walk over the tiles that templates/computations/blocks.c makes. */
#ifndef EMITTER_BLOCKING_BLOCKING_H
#define EMITTER_BLOCKING_BLOCKING_H

#include "emitter/plan.h"
#include "emitter/prologue/prologue.h"
#include "emitter/text/lines.h"

/* The versions of the user's helpers that take a window, for the whole file. */
typedef struct {
    StringVec keys, names;       /* of each; equal keys mean equal text */
    VEC(const Node *) functions; /* beside which something is added */
    Edits edits;
} WindowedHelpers;

/* NULL unless the site is to be written so. What was planned inside it serves the other steps. */
const Blocking *blocking_in_force(const Plan *plan, const Site *site);

/* The loop stays, with the `inner` edits. Its body gets a start that may take many steps at once,
 * if `alone` is NULL or true. */
Edit write_blocking(Prologue *prologue, const Site *site, Edits inner, const char *alone,
                    WindowedHelpers *helpers);

#endif
