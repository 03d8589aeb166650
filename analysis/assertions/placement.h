/* placement.h - Gives each assertion to the loops or the function that it concerns. */
#ifndef ANALYSIS_ASSERTIONS_PLACEMENT_H
#define ANALYSIS_ASSERTIONS_PLACEMENT_H

#include "analysis/assertions/assertion.h"
#include "analysis/assertions/side_file.h"

/* Reads the file's pragmas and the entries that address it, after find_loops(). An assertion that
 * is malformed, misplaced or names something out of scope is an error. */
void place_assertions(Analysis *file, SideFiles *side);

void dump_assertions(Text *out, const Analysis *file);

#endif
