/* Finds where each temporary is declared in a new tree, and over which loops it becomes an array.
 */
#include "transform/restructure/finish/finish.h"

static const Touch *touch_of(const Part *leaf, const Temporary *temporary)
{
    FOR_EACH(const Touch, touch, leaf->statement->touches)
        if (touch->temporary == temporary)
            return touch;
    return NULL;
}

static bool carries(const Part *loop, const Temporary *temporary)
{
    FOR_EACH(const Ordering *const, ordering, loop->facts.carried)
        if ((*ordering)->touch[FIRST]->temporary == temporary)
            return true;
    return false;
}

/* The innermost part that holds all its users, and in each run of whose body its values begin and
 * end. */
static Part *find_scope(const Parts *users, const Temporary *temporary)
{
    Part *path[MAX_PATH];
    const int count = find_path(users->items[0], path);
    Part *scope = path[0];
    for (int depth = 1; depth + 1 < count; depth++) {
        Part *part = path[depth];
        bool fits = !carries(part, temporary) &&
                    (!is_point_loop(part) || range_encloses(part->variable, temporary->home) ||
                     !range_encloses(part->variable, users->items[0]->statement->range));
        FOR_EACH(Part *const, user, *users)
            fits &= part_holds(part, *user);
        if (!fits)
            break;
        scope = part->kind == PART_CHOICE ? scope : part;
    }
    return scope;
}

static bool add_axes(Arena *arena, Buffer *buffer, const Parts *users, const Part *scope)
{
    Part *path[MAX_PATH];
    const int count = find_path(buffer->leaf, path);
    const Part *inside = scope->children.items[0];
    for (int depth = 0; depth < count; depth++) {
        const Range *range = path[depth]->variable;
        if (!range || !range_encloses(range, buffer->touch->temporary->home) ||
            part_holds(path[depth], scope))
            continue;
        const Tiling *tiling = tiling_of(buffer->leaf, range, inside);
        FOR_EACH(Part *const, user, *users) {
            const Tiling *own = tiling_of(*user, range, inside);
            if (!tiling || !own || own->tile != tiling->tile)
                return false;
        }
        VEC_PUSH(arena, buffer->axes, (Axis){path[depth], tiling->tile});
    }
    put_lanes_last(buffer);
    return true;
}

static bool house(Arena *arena, const Parts *leaves, const Part *first, const Touch *touch)
{
    Parts users = {0};
    FOR_EACH(Part *const, leaf, *leaves)
        if (touch_of(*leaf, touch->temporary))
            VEC_PUSH(arena, users, *leaf);
    if (!users.count || users.items[0] != first)
        return true;
    FOR_EACH(Part *const, user, users)
        if (!(*user)->statement->can_reprint)
            return false;
    Part *scope = find_scope(&users, touch->temporary);
    Buffer *buffer = ARENA_NEW(arena, Buffer);
    *buffer = (Buffer){touch, first, .is_temporary = true};
    VEC_PUSH(arena, scope->facts.buffers, buffer);
    return add_axes(arena, buffer, &users, scope);
}

bool house_temporaries(Arena *arena, Part *root)
{
    const Parts leaves = list_leaves(arena, root);
    FOR_EACH(Part *const, leaf, leaves)
        FOR_EACH(const Touch, touch, (*leaf)->statement->touches)
            if (touch->temporary && touch->temporary->home && !house(arena, &leaves, *leaf, touch))
                return false;
    return true;
}

static int64_t size_of_buffers(const Buffers *buffers)
{
    int64_t total = 0;
    FOR_EACH(const Buffer *const, buffer, *buffers) {
        const Touch *touch = (*buffer)->touch;
        int64_t size = type_size(is_scratch(touch) ? touch->temporary->variable->type
                                                   : touch->access.place->type);
        FOR_EACH(const Axis, axis, (*buffer)->axes)
            size *= size < INT32_MAX ? tile_size(axis->tile) : 1;
        total += size;
    }
    return total;
}

/* Without optimization, blocks do not share their space. */
int64_t buffer_bytes(const Part *part)
{
    int64_t total = size_of_buffers(&part->facts.buffers) + size_of_buffers(&part->facts.copies);
    FOR_EACH(Part *const, child, part->children)
        total += buffer_bytes(*child);
    return total;
}
