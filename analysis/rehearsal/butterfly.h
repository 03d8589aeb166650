/* butterfly.h - Does each iteration of a loop look like a fast transform?
 * It does if it makes butterflies, a + b beside a - b, and has a size that doubles or halves. That
 * proves nothing: it only tells where a rehearsal is likely to succeed. */
#ifndef ANALYSIS_REHEARSAL_BUTTERFLY_H
#define ANALYSIS_REHEARSAL_BUTTERFLY_H

#include "analysis/body/body.h"

bool holds_fast_transform(const Loop *loop);

#endif
