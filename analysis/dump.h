/* dump.h - What each pass of the analysis found, as text. */
#ifndef ANALYSIS_DUMP_H
#define ANALYSIS_DUMP_H

#include "analysis/proof.h"

void dump_loops(Text *out, const Analysis *analysis);
void dump_accesses(Text *out, const Analysis *analysis);
void dump_dependences(Text *out, const Analysis *analysis);

/* Of the outermost nests that have one, and then of those inside the others. */
void dump_normal_forms(Text *out, Analysis *analysis);

/* "private", "reduction +" and the like. */
const char *sharing_text(Arena *arena, const SharedScalar *scalar);

/* Starts a line with the loop's id and line number. */
void dump_loop_label(Text *out, const Analysis *analysis, const Loop *loop);

#endif
