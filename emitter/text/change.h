/* change.h - Writes a proposed change.
 * The user's code stays, as the branch that runs if a check fails. With nothing to check the test
 * is just 1: what only that code used is still used, and the change is undone by writing 0. */
#ifndef EMITTER_TEXT_CHANGE_H
#define EMITTER_TEXT_CHANGE_H

#include "emitter/prologue/prologue.h"
#include "transform/proposal/proposal.h"

/* For an accepted change of a loose rule. That of a strict rule is its site's option. */
Edit write_change(Prologue *prologue, const Proposal *proposal);

/* What a user is shown of a proposal that is not refused. */
typedef struct {
    const char *new_code; /* its lines end in \n, but for the last */
    const char *checks;   /* made at run time; NULL if there are none */
} Preview;

/* `scratch` only supplies names, and is never emitted. */
Preview preview_change(Prologue *scratch, const Proposal *proposal);

#endif
