/* stretch.h - Neighbouring loops of one block, taken as a whole.
 * A stretch is a made Loop whose children are its members. It has a Body, in which their ranges
 * all have depth 0 and share their invariants, but no header and no proof. Its node is an empty
 * block that spans the members' tokens. */
#ifndef ANALYSIS_LOOPS_STRETCH_H
#define ANALYSIS_LOOPS_STRETCH_H

#include "analysis/loops/loop.h"

/* Of `count` loops, from `first` on, with nothing between them. */
const Loop *make_stretch(Analysis *analysis, const Loop *first, size_t count);

#endif
