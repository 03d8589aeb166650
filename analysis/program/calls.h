/* calls.h - The call graph: who calls whom, what is recursive, and an order with callers first. */
#ifndef ANALYSIS_PROGRAM_CALLS_H
#define ANALYSIS_PROGRAM_CALLS_H

#include "analysis/program/world.h"

/* Gives each call the targets that its own words show, and takes the worst for the rest. */
void start_call_graph(World *world);

/* From the targets of each call, fills in `callers` and `is_recursive`, and sorts the functions. */
void finish_call_graph(World *world);

/* The part of the graph that starts in one file. */
void dump_calls(Text *out, const Analysis *file);

#endif
