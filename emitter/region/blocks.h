/* blocks.h - Writes what becomes of a loop's variables when its iterations are cut into blocks.
 * A sum whose bits must not depend on the threads, or a maximum with its position, gets a partial
 * result from each block. These are combined afterwards, in the order of the blocks.
 * The functions below are in the order of their text. */
#ifndef EMITTER_REGION_BLOCKS_H
#define EMITTER_REGION_BLOCKS_H

#include "emitter/text/lines.h"
#include "transform/site.h"

/* Enough to keep many threads evenly busy, and few enough for partial results to fit on a stack. */
enum { FIXED_BLOCKS = 256 };

void declare_partial_results(Lines *lines, const Option *option);

/* For the directive of the loop over blocks. */
SharedScalars block_clauses(Arena *arena, const Option *option);

/* In each block. */
void declare_block_variables(Lines *lines, const Option *option);
void start_block_variables(Lines *lines, const Option *option);
void flag_choices(Edits *edits, Arena *arena, const Region *region);
void save_partial_results(Lines *lines, const Option *option);

void combine_partial_results(Lines *lines, const Option *option);

#endif
