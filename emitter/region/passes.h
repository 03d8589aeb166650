/* passes.h - Writes a loop with a running sum as two loops over blocks of its iterations.
 * analysis/running/running.h explains the passes; scan.c and tally.c put these parts together. */
#ifndef EMITTER_REGION_PASSES_H
#define EMITTER_REGION_PASSES_H

#include "emitter/region/writer.h"
#include "transform/region/passes.h"

void write_passes(RegionWriter *writer);

void write_scan(RegionWriter *writer);           /* scan.c */
void write_counted_filter(RegionWriter *writer); /* scan.c */
void write_tally(RegionWriter *writer);          /* tally.c */

static inline const RunningSum *sum_of(const RegionWriter *writer)
{
    return writer->option->passes->sum;
}

/* The variable that the first pass adds to, unless there is a sum for each key. */
const char *name_of_sum(const RunningSum *sum);

/* The name of the helper in emitter/templates/running/tally.c. */
const char *tally_of(const RegionWriter *writer);

/* The first pass leaves the user's variables as they were. */
SharedScalars first_clauses(const RegionWriter *writer);

/* These two run the iterations of one block. */
void write_first_loop(const RegionWriter *writer);
void write_second_loop(RegionWriter *writer);

void open_second_pass(const RegionWriter *writer);

/* Follows a first pass after which the original loop may still have to run: without OpenMP,
 * nothing was private. */
void rewind_counters(const RegionWriter *writer);

void add_late_guard(StringVec *checks, const RegionWriter *writer);

/* The loop's condition may have effects, as in `while (n--)`. */
void write_last_test(const RegionWriter *writer);

/* Ends the arm for when the late checks hold, and adds the other. */
void write_fallback(const RegionWriter *writer);

#endif
