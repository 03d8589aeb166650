/* diagonals.h - Writes a pipeline that goes by diagonals; see transform/region/diagonals.h.
 * Each thread has a block of rows, and hands over to the next after each strip of columns. */
#ifndef EMITTER_REGION_DIAGONALS_H
#define EMITTER_REGION_DIAGONALS_H

#include "emitter/prologue/prologue.h"
#include "emitter/text/lines.h"

/* `inner` holds the edits of the sites inside. */
void write_diagonals(Lines *lines, Prologue *prologue, const Option *option, Edits inner);

#endif
