/* writer.h - The parts of region.c that passes.c builds on. */
#ifndef EMITTER_REGION_WRITER_H
#define EMITTER_REGION_WRITER_H

#include "emitter/prologue/prologue.h"
#include "emitter/text/lines.h"

typedef struct {
    Arena *arena;
    Lines *lines;
    Prologue *prologue;
    const Site *site;
    const Option *option;
    const Region *region;
    Edits edits; /* of the loop's text */
} RegionWriter;

void open_block(Lines *lines, const char *before);
void close_block(Lines *lines);

/* `wanted` is how many, if there are iterations enough. */
void declare_blocks(const RegionWriter *writer, const char *wanted);

/* The directive, and the header of the loop over blocks up to its brace. */
void open_block_loop(const RegionWriter *writer, const SharedScalars *clauses, const char *count);

/* Given how many iterations come before the block, and before the next. */
void declare_bounds(const RegionWriter *writer, const char *before, const char *after);

/* The block runs from piece `first` up to piece `end`, of `count` equal ones. */
void declare_block_bounds(const RegionWriter *writer, const char *count, const char *first,
                          const char *end);

/* The index's value after so many iterations. */
const char *write_index_after(const RegionWriter *writer, const char *trips);

/* The user's loop, over the iterations of a block if there are blocks. */
void write_region_loop(RegionWriter *writer);

#endif
