/* blocking.h - Writes a stencil that is blocked in time: the user's step, with each sweep kept to a
 * window, inside the walk over the tiles that templates/blocks.c makes. */
#ifndef EMITTER_BLOCKING_BLOCKING_H
#define EMITTER_BLOCKING_BLOCKING_H

#include "emitter/plan.h"
#include "emitter/text/lines.h"
#include "emitter/text/prologue.h"

/* The versions of the user's helpers that take a window, for the whole file. */
typedef struct {
    StringVec keys, names;       /* of each; equal keys mean equal text */
    VEC(const Node *) functions; /* beside which something is added */
    Edits edits;
} WindowedHelpers;

/* NULL unless the site is to be written so. What else was planned for it is then the fallback. */
const Blocking *blocking_in_force(const Plan *plan, const Site *site);

/* What must be checked beyond the guard. */
void add_blocking_checks(StringVec *checks, Prologue *prologue, const Blocking *blocking);

/* At the start of a block. */
void write_blocking(Lines *lines, Prologue *prologue, const Blocking *blocking,
                    WindowedHelpers *helpers);

#endif
