/* hazards.h - Does the program watch state that threads do not share?
 * Each thread has its own errno and its own rounding mode and exception flags, and the child of a
 * fork() has no threads at all: libgomp hangs there. */
#ifndef ANALYSIS_HAZARDS_H
#define ANALYSIS_HAZARDS_H

#include "analysis/analysis.h"

/* Sets each file's `hazards`. */
void find_hazards(const World *world);

#endif
