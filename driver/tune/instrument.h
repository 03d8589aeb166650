/* instrument.h - The original program, with each loop made to say when it runs.
 *     { visit = enter(7); for (...) { visit.trips++; BODY } }
 * The compiler's cleanup attribute tells of every way out. No line moves. */
#ifndef DRIVER_TUNE_INSTRUMENT_H
#define DRIVER_TUNE_INSTRUMENT_H

#include "driver/trial/variant.h"

/* A macro or a label may stand in the way. */
bool can_be_instrumented(const Unit *unit, const Loop *loop);

/* The loops are numbered through all translated files. `tally` is the path of the file that
 * trial/tally.h describes. */
Variant *instrumented_variant(Arena *arena, const Program *program, const char *tally,
                              size_t loop_count);

#endif
