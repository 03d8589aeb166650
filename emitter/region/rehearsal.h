/* rehearsal.h - Writes a loop's skeleton as functions at the top of the file, and the check that
 * runs them. */
#ifndef EMITTER_REGION_REHEARSAL_H
#define EMITTER_REGION_REHEARSAL_H

#include "emitter/prologue/prologue.h"
#include "emitter/text/lines.h"

/* Where the check leaves the extents of scratch that lies behind pointers, if there is any. */
void declare_reach(Lines *lines, const Rehearsal *rehearsal);

const char *write_rehearsal(Prologue *prologue, const Rehearsal *rehearsal, const char *trips);

#endif
