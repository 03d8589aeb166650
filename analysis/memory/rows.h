/* rows.h - Does a subscript plainly run past an end of its row?
 * C keeps each subscript within its own dimension, which lets us test dimensions one by one. But
 * programs do walk all of m as (&m[0][0])[k], so we do not rely on that rule where it looks broken.
 */
#ifndef ANALYSIS_MEMORY_ROWS_H
#define ANALYSIS_MEMORY_ROWS_H

#include "analysis/memory/place.h"

/* `certain_in` is the loop whose every iteration touches the place, or NULL. */
bool leaves_its_row(const Place *place, const Range *certain_in);

/* A pointer into a row often goes further, as in `p[-N]`, or where a callee takes a column with a
 * stride. False if this one seems to; sizes that only the run can tell are left to assumptions. */
bool assume_pointer_keeps_to_row(Arena *arena, const Place *element,
                                 const Assumption **assumptions);

#endif
