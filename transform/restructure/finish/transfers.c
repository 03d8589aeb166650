/* Adds the loops that load a planned copy, and that store it back. */
#include "transform/restructure/finish/finish.h"

/* A nest over the copy's axes, round a leaf that is like the statement's but for its loops. */
static Part *make_transfer(Arena *arena, const Part *around, const Buffer *copy, bool stores)
{
    Part *part = clone_part(arena, copy->leaf);
    part->transfer = copy;
    part->stores = stores;
    bool is_short = true;
    FOR_EACH(const Axis, axis, copy->axes)
        is_short &= axis->loop->is_unrolled && is_innermost(around);
    for (size_t i = copy->axes.count; i-- > 0;) {
        Part *loop = new_part(arena, PART_LOOP);
        loop->variable = copy->axes.items[i].loop->variable;
        loop->is_unrolled = is_short;
        add_child(arena, loop, part);
        part = loop;
    }
    return part;
}

void add_transfers(Arena *arena, Part *root)
{
    const Parts parts = list_parts(arena, root);
    FOR_EACH(Part *const, part, parts) {
        const Buffers copies = (*part)->facts.copies;
        if (!copies.count)
            continue;
        Part *group = new_part(arena, PART_GROUP);
        replace_part(arena, *part, &group, 1);
        group->facts.buffers = copies;
        (*part)->facts.copies = (Buffers){0};
        FOR_EACH(const Buffer *const, copy, copies)
            if ((*copy)->loads)
                add_child(arena, group, make_transfer(arena, *part, *copy, false));
        add_child(arena, group, *part);
        FOR_EACH(const Buffer *const, copy, copies)
            if ((*copy)->stores)
                add_child(arena, group, make_transfer(arena, *part, *copy, true));
    }
}
