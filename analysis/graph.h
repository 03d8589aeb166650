/* graph.h - The dependence graph of each loop, for Graphviz.
 * A node is a place that an iteration reads or writes, or a scalar that it assigns. An edge joins
 * two that different iterations may have in common. A proof stops at the first such pair that it
 * cannot settle; the drawing asks about them all, so it also shows what lies behind that one. */
#ifndef ANALYSIS_GRAPH_H
#define ANALYSIS_GRAPH_H

#include "analysis/analysis.h"

void draw_dependences(Text *out, const Analysis *analysis);

#endif
