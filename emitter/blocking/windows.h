/* windows.h - Keeps the text of a step to a window, and makes the helpers that it needs for that.
 */
#ifndef EMITTER_BLOCKING_WINDOWS_H
#define EMITTER_BLOCKING_WINDOWS_H

#include "emitter/blocking/blocking.h"

typedef struct {
    Arena *arena;
    Prologue *prologue;
    const Blocking *blocking;
    const char *prefix; /* of the template's names, and of our variables */
    WindowedHelpers *helpers;
    StringVec known; /* what is worked out before the loop, since a helper could not */
} BlockWriter;

/* For the loop's own text, in which PREFIX_part is the step's window. */
Edits edit_for_window(BlockWriter *writer);

/* The polynomial as a long, anywhere in the step. */
const char *write_known(BlockWriter *writer, const Poly *poly);

const char *write_row_size(Arena *arena, const Place *row);

#endif
