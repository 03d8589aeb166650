/* move.h - The recipes that the search tries at a loop, each made of the steps in steps.h.
 * A move changes the tree in place and says what it did, for people. NULL means that it does not
 * fit there, and the tree is then thrown away. It also corrects the carriages that it means to
 * change. */
#ifndef TRANSFORM_RESTRUCTURE_MOVES_MOVE_H
#define TRANSFORM_RESTRUCTURE_MOVES_MOVE_H

#include "transform/restructure/profile.h"
#include "transform/restructure/steps.h"

typedef struct {
    Workshop shop;
    RegularNest *nest;
    const Profile *profile;
    int64_t forced_size; /* if not 0, of every tile, so that small tests have many */
    Orderings orderings;
    bool has_orderings;
} Mover;

/* They are found when they are first needed. NULL if they cannot be. */
const Orderings *orderings_of(Mover *mover);

typedef const char *MoveFunction(Mover *mover, Part *loop, int variant);

typedef struct {
    const char *name; /* in --restructure */
    int variant_count;
    MoveFunction *apply;
} Move;

enum { MOVE_COUNT = 12 };

extern const Move MOVES[MOVE_COUNT];

/* order.c */
MoveFunction move_distribute, move_fuse, move_interchange, move_split;
/* tiles.c */
MoveFunction move_tile, move_lanes, move_jam, move_gather;
/* blocks.c */
MoveFunction move_blocks;
/* skew.c */
MoveFunction move_time_tiles, move_wavefront, move_diagonal;

static inline int64_t size_to_use(const Mover *mover, int64_t wanted)
{
    return mover->forced_size ? mover->forced_size : wanted;
}

/* The greatest power of 2 whose `dimensions`-th power is at most `elements`, and at least 4. */
int64_t tile_side(double elements, int dimensions);

/* Does it step through an index, and hold only leaves and other such loops? */
bool is_untouched(const Part *loop);

/* How many levels of loops it holds, itself included. */
int loop_height(const Part *part);

/* Its only child, if that is a loop with more than one iteration; else NULL. */
Part *sole_inner_loop(const Part *loop);

/* Is the loop's index cut into tiles of at most that size already? */
bool is_tiled_within(const Mover *mover, const Part *loop, int64_t size);

#endif
