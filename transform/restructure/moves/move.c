#include "transform/restructure/moves/move.h"

#include <math.h>

const Move MOVES[MOVE_COUNT] = {
    {"distribute", 3, move_distribute},
    {"fuse", 1, move_fuse},
    {"interchange", 2, move_interchange},
    {"split", 1, move_split},
    {"tile", 4, move_tile},
    {"lanes", 4, move_lanes},
    {"jam", 1, move_jam},
    {"gather", 1, move_gather},
    {"blocks", 16, move_blocks},
    {"time", 2, move_time_tiles},
    {"wavefront", 1, move_wavefront},
    {"diagonal", 2, move_diagonal},
};

const Orderings *orderings_of(Mover *mover)
{
    if (!mover->has_orderings)
        mover->orderings = find_orderings(mover->nest);
    mover->has_orderings = true;
    return mover->nest->reason ? NULL : &mover->orderings;
}

int64_t tile_side(double elements, int dimensions)
{
    int64_t side = 4;
    while (pow(2.0 * (double)side, dimensions) <= elements && side < 4096)
        side *= 2;
    return side;
}

bool is_untouched(const Part *loop)
{
    FOR_EACH(Part *const, child, loop->children)
        if ((*child)->kind != PART_LEAF && !is_untouched(*child))
            return false;
    return is_point_loop(loop) && !loop->is_unrolled;
}

int loop_height(const Part *part)
{
    int height = 0;
    FOR_EACH(Part *const, child, part->children) {
        const int own = loop_height(*child);
        height = own > height ? own : height;
    }
    return height + (part->kind == PART_LOOP && !part->value);
}

Part *sole_inner_loop(const Part *loop)
{
    Part *inner = loop->children.count == 1 ? loop->children.items[0] : NULL;
    return inner && inner->kind == PART_LOOP && !inner->value ? inner : NULL;
}

bool is_tiled_within(const Mover *mover, const Part *loop, int64_t size)
{
    const Part *leaf = loop;
    while (leaf->kind != PART_LEAF)
        leaf = leaf->children.items[0];
    const Tiling *tiling = tiling_of(leaf, loop->variable, loop);
    return tiling && tile_size(tiling->tile) <= size_to_use(mover, size);
}
