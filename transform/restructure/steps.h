/* steps.h - The basic ways to reorder a tree. Each keeps every instance, to be run exactly once.
 * None asks whether the new order is legal: legality.h does, of the finished tree. */
#ifndef TRANSFORM_RESTRUCTURE_STEPS_H
#define TRANSFORM_RESTRUCTURE_STEPS_H

#include "transform/restructure/tree.h"

/* Where a tree's new parts and variables come from. */
typedef struct {
    Arena *arena;
    int variable_count;
} Workshop;

/* A loop with a new variable, and no children yet. */
Part *new_loop(Workshop *shop, const char *word, int64_t size, bool counts_up);

/* for i { A; B }  ->  for i A; for i B, with `first_count` children in the first. Gives the second.
 */
Part *distribute(Arena *arena, Part *loop, size_t first_count);

/* Gives the leaves a copy of the loop to themselves, which stands before or after it. Gives
 * the copy. */
Part *extract(Arena *arena, Part *loop, const Parts *leaves, bool goes_first);

/* for i A; for j B  ->  for i { A; B }, with j = i. */
void fuse(Arena *arena, Part *first, Part *second);

/* for i { A; for j B }  ->  for i A; for j for i B, through so many levels of inner loops. */
void sink(Arena *arena, Part *loop, int levels);

/* Wraps the part in a loop over tiles of an index that all its leaves have. Gives that loop. */
Part *tile(Workshop *shop, Part *part, const Range *range, int64_t size);

/* Assigns a leaf to the tiles of a loop from new_loop(). */
void add_tiling(Arena *arena, Part *leaf, const Part *tiles, const Poly *coordinate,
                const Range *walked);

/* Keeps, in all leaves of the part, only the instances for which `limit` is not negative. */
void restrict_to(Arena *arena, Part *part, const Poly *limit, double share);

/* The least value of the polynomial in one run of `inside`. An index that has no tile round that
 * stays in it. */
const Poly *least_in_tile(Arena *arena, const Poly *poly, const Part *leaf, const Part *inside);

/* Cuts the given loops, which are `part` or the only loops at their depths in it, into short ones
 * that are unrolled inside the innermost. Ragged ends keep their order. False if no whole tile can
 * be told from a ragged one; the tree is then spoilt. */
bool unroll_and_jam(Workshop *shop, Part *part, const Range *const *ranges, int count,
                    int64_t size);

#endif
