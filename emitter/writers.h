/* writers.h - The table of the options that put new code in the place of a loop.
 * Any other option keeps the user's loop, under a directive or in a region. A new kind of option
 * needs one row in writers.c; versions.h puts what it writes under `if (checks)`, with the original
 * loop as the fallback. */
#ifndef EMITTER_WRITERS_H
#define EMITTER_WRITERS_H

#include "emitter/plan.h"
#include "emitter/prologue/prologue.h"
#include "emitter/text/lines.h"

typedef struct {
    Prologue *prologue;
    const Site *site;
    const Option *option;
    const Choice *choice;
} Replacement;

typedef struct {
    /* Adds what must be checked beyond the option's guard. NULL if nothing ever is. */
    void (*add_checks)(StringVec *checks, const Replacement *replacement);
    /* At the start of a block. */
    void (*write)(Lines *lines, const Replacement *replacement);
} OptionWriter;

/* NULL if the option keeps the user's loop. */
const OptionWriter *writer_of(const Option *option);

#endif
