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
    Edits step_edits;
} BlockWriter;

/* For the loop's own text, in which PREFIX_part is the step's window. */
Edits edit_for_window(BlockWriter *writer);

/* What is left out may have been the only use of a variable. */
void add_warnings_of_omissions(StringVec *warnings, Arena *arena, const Passage *passage);

const char *write_row_size(Arena *arena, const Place *row);

#endif
