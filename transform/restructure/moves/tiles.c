/* The moves that cut one or two loops into tiles. */
#include "transform/restructure/moves/move.h"

enum {
    JAM_SIZE = 4,
    GATHER_SIZE = 128,
    TYPICAL_BYTES = 8,
};

typedef enum { TILE_SQUARES, TILE_STRIPS, TILE_NARROW_STRIPS, TILE_WAVES } TileShape;

/* Squares suit a transposition, strips a long row that is used again, and waves a recurrence. */
const char *move_tile(Mover *mover, Part *loop, int variant)
{
    const TileShape shape = (TileShape)variant;
    const double elements = (double)mover->profile->machine->cache_bytes[0] / (4 * TYPICAL_BYTES);
    const int64_t side = size_to_use(mover, tile_side(elements, 2));
    const int64_t length =
        shape == TILE_SQUARES ? side
                              : size_to_use(mover, tile_side(elements / (shape == TILE_STRIPS  ? 1
                                                                         : shape == TILE_WAVES ? 4
                                                                                               : 8),
                                                             1));
    const bool cuts_both = shape == TILE_SQUARES || shape == TILE_WAVES;
    const Part *inner = sole_inner_loop(loop);
    if (!inner || !is_untouched(loop) || is_tiled_within(mover, inner, length))
        return NULL;
    Arena *arena = mover->shop.arena;
    const char *inner_word = variable_word(inner->variable);
    Part *outer_tiles = cuts_both ? tile(&mover->shop, loop, loop->variable, side) : NULL;
    tile(&mover->shop, loop, inner->variable, length);
    if (!outer_tiles)
        return format_string(arena, "%s tiled", inner_word);
    if (shape == TILE_WAVES && !move_wavefront(mover, outer_tiles, 0))
        return NULL;
    return format_string(arena, "%s and %s tiled%s", variable_word(loop->variable), inner_word,
                         shape == TILE_WAVES ? ", in waves" : "");
}

/* Neighbouring iterations of an outer loop advance together, in the lanes of the innermost. */
const char *move_lanes(Mover *mover, Part *loop, int variant)
{
    static const int64_t widths[] = {8, 16, 64, 256};
    if (!is_untouched(loop) || loop_height(loop) < 2 ||
        is_tiled_within(mover, loop, widths[variant]))
        return NULL;
    const int64_t width = size_to_use(mover, widths[variant]);
    tile(&mover->shop, loop, loop->variable, width);
    sink(mover->shop.arena, loop, MAX_PATH);
    return format_string(mover->shop.arena, "%s moved innermost, %d at a time",
                         variable_word(loop->variable), (int)width);
}

const char *move_jam(Mover *mover, Part *loop, int variant)
{
    (void)variant;
    if (!is_untouched(loop) || loop_height(loop) != 2 || is_tiled_within(mover, loop, JAM_SIZE) ||
        !unroll_and_jam(&mover->shop, loop, &loop->variable, 1, size_to_use(mover, JAM_SIZE)))
        return NULL;
    return format_string(mover->shop.arena, "%s unrolled and jammed",
                         variable_word(loop->variable));
}

static bool has_scattered_touch(const Mover *mover, const Part *loop)
{
    FOR_EACH(Part *const, leaf, loop->children)
        FOR_EACH(const Touch, touch, (*leaf)->statement->touches)
            if (step_of(mover->profile, *leaf, touch, loop) == STEP_FAR)
                return true;
    return false;
}

/* Once the loop is short, finish/copies.c can give its scattered operands arrays of their own. */
const char *move_gather(Mover *mover, Part *loop, int variant)
{
    (void)variant;
    if (!is_untouched(loop) || loop_height(loop) != 1 || is_tiled_within(mover, loop, 1024) ||
        !has_scattered_touch(mover, loop))
        return NULL;
    tile(&mover->shop, loop, loop->variable, size_to_use(mover, GATHER_SIZE));
    return format_string(mover->shop.arena, "%s cut into strips", variable_word(loop->variable));
}
