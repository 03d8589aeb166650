#include "transform/restructure/tree.h"

Part *new_part(Arena *arena, PartKind kind)
{
    Part *part = ARENA_NEW(arena, Part);
    part->kind = kind;
    return part;
}

void add_child(Arena *arena, Part *parent, Part *child)
{
    VEC_PUSH(arena, parent->children, child);
    child->parent = parent;
}

/* A write meets itself if it stays put. Else it may meet its neighbours, if the proof found so. */
static Carriage guess_for(const Range *range, const Statement *statement)
{
    const Proof *proof = range->loop->proof;
    Carriage carriage = CARRIES_NOTHING;
    FOR_EACH(const Touch, touch, statement->touches) {
        Carriage own = CARRIES_NOTHING;
        if (!touch->writes)
            continue;
        if (!touch_follows(touch, range))
            own = touch->reduction ? CARRIES_SUMS : CARRIES_ORDER;
        else if (!touch->temporary && !is_parallel(proof))
            FOR_EACH(const Touch, other, statement->touches)
                if (base_equal(other->access.place->base, touch->access.place->base) &&
                    (other != touch || !place_follows_indices(touch->access.place)))
                    own = CARRIES_ORDER;
        carriage = own > carriage ? own : carriage;
    }
    return carriage;
}

void guess_carriage(Arena *arena, Part *loop)
{
    const Parts leaves = list_leaves(arena, loop);
    loop->carriage = CARRIES_NOTHING;
    FOR_EACH(Part *const, leaf, leaves) {
        const Carriage own = range_encloses(loop->variable, (*leaf)->statement->range)
                                 ? guess_for(loop->variable, (*leaf)->statement)
                                 : CARRIES_NOTHING;
        loop->carriage = own > loop->carriage ? own : loop->carriage;
    }
}

/* The loop for the range, which is the last in its parent or else is added there. */
static Part *open_loop(Arena *arena, Part *root, const Range *range)
{
    if (!range)
        return root;
    Part *parent = open_loop(arena, root, range->parent);
    if (!parent->children.count || VEC_LAST(parent->children)->variable != range) {
        add_child(arena, parent, new_part(arena, PART_LOOP));
        VEC_LAST(parent->children)->variable = range;
    }
    return VEC_LAST(parent->children);
}

Part *tree_of_nest(const RegularNest *nest)
{
    Part *root = new_part(nest->arena, PART_GROUP);
    FOR_EACH(Statement *const, statement, nest->statements) {
        Part *leaf = new_part(nest->arena, PART_LEAF);
        leaf->statement = *statement;
        leaf->share = 1;
        add_child(nest->arena, open_loop(nest->arena, root, (*statement)->range), leaf);
    }
    const Parts parts = list_parts(nest->arena, root);
    FOR_EACH(Part *const, part, parts)
        if ((*part)->kind == PART_LOOP)
            guess_carriage(nest->arena, *part);
    return root;
}

/* A vector with no room to spare is copied before it grows, so two parts can share its items. */
Part *clone_part(Arena *arena, const Part *part)
{
    Part *clone = arena_copy(arena, part, sizeof *part);
    clone->parent = NULL;
    clone->facts = (Facts){0};
    clone->children = (Parts){0};
    VEC_UNSHARE(arena, clone->limits);
    VEC_UNSHARE(arena, clone->tilings);
    FOR_EACH(Part *const, child, part->children)
        add_child(arena, clone, clone_part(arena, *child));
    return clone;
}

size_t position_of(const Part *child)
{
    size_t position = 0;
    while (child->parent->children.items[position] != child)
        position++;
    return position;
}

void replace_part(Arena *arena, Part *old, Part *const *parts, size_t count)
{
    Part *parent = old->parent;
    const Parts siblings = parent->children;
    parent->children = (Parts){0};
    FOR_EACH(Part *const, sibling, siblings)
        for (size_t i = 0; i < (*sibling == old ? count : 1); i++)
            add_child(arena, parent, *sibling == old ? parts[i] : *sibling);
}

Part *wrap_part(Arena *arena, Part *part, Part *outer)
{
    replace_part(arena, part, &outer, 1);
    add_child(arena, outer, part);
    return outer;
}

void remove_part(Arena *arena, Part *part, const Part *top)
{
    Part *parent = part->parent;
    replace_part(arena, part, NULL, 0);
    if (!parent->children.count && parent != top && parent->parent->kind != PART_CHOICE)
        remove_part(arena, parent, top);
}

static void gather(Arena *arena, Parts *found, Part *part, bool wants_all)
{
    if (wants_all || part->kind == PART_LEAF)
        VEC_PUSH(arena, *found, part);
    FOR_EACH(Part *const, child, part->children)
        gather(arena, found, *child, wants_all);
}

Parts list_parts(Arena *arena, Part *part)
{
    Parts found = {0};
    gather(arena, &found, part, true);
    return found;
}

Parts list_leaves(Arena *arena, Part *part)
{
    Parts found = {0};
    gather(arena, &found, part, false);
    return found;
}

int find_path(const Part *part, Part *path[MAX_PATH])
{
    const int count = part->parent ? find_path(part->parent, path) : 0;
    path[count] = (Part *)part;
    return count + 1;
}

bool part_holds(const Part *outer, const Part *inner)
{
    while (inner && inner != outer)
        inner = inner->parent;
    return inner != NULL;
}

static bool holds_only_short_loops(const Part *part)
{
    FOR_EACH(Part *const, each, part->children) {
        const Part *child = *each;
        if (child->kind == PART_CHOICE || !holds_only_short_loops(child) ||
            (child->kind == PART_LOOP && !child->value && !child->is_unrolled))
            return false;
    }
    return true;
}

bool is_innermost(const Part *part)
{
    return part->kind == PART_LOOP && !part->value && !part->is_unrolled &&
           holds_only_short_loops(part);
}

/* Is it a variable that a reduction clause on threads can sum into? */
static bool is_shared_sum(const Touch *touch)
{
    const Temporary *temporary = touch->temporary;
    return temporary && !temporary->home && touch->reduction == REDUCE_SUM &&
           type_is_real(temporary->variable->type) && !temporary->variable->type->is_enum &&
           type_size(temporary->variable->type) <= 8;
}

/* `x[i] += y` is a sum too, but in a checked tree we know whether the loop carries it. */
static bool may_carry(const Part *loop, const Touch *touch)
{
    FOR_EACH(const Ordering *const, ordering, loop->facts.carried)
        if ((*ordering)->touch[FIRST] == touch || (*ordering)->touch[SECOND] == touch)
            return true;
    return !loop->facts.carried.count;
}

/* And names them in no other way. */
static bool sums_only_in_variables(const Part *loop, const Part *part)
{
    FOR_EACH(Part *const, child, part->children)
        if (!sums_only_in_variables(loop, *child))
            return false;
    if (part->statement)
        FOR_EACH(const Touch, touch, part->statement->touches)
            if (((touch->reduction && may_carry(loop, touch)) ||
                 (touch->temporary && !touch->temporary->home)) &&
                !is_shared_sum(touch))
                return false;
    return true;
}

bool can_share_out(const Part *loop)
{
    return loop->kind == PART_LOOP && !loop->value && !loop->is_unrolled && !is_innermost(loop) &&
           (!loop->carriage ||
            (loop->carriage == CARRIES_SUMS && sums_only_in_variables(loop, loop)));
}

Part *loop_of(const Part *leaf, const Range *variable)
{
    Part *part = leaf->parent;
    while (part && part->variable != variable)
        part = part->parent;
    return part;
}

const Tiling *tiling_of(const Part *leaf, const Range *range, const Part *inside)
{
    const Tiling *smallest = NULL;
    FOR_EACH(const Tiling, tiling, leaf->tilings)
        if (tiling->walked == range && tiling->coordinate->count == 1 &&
            loop_of(inside, tiling->tile) &&
            (!smallest || tile_size(tiling->tile) < tile_size(smallest->tile)))
            smallest = tiling;
    return smallest;
}

static void add_between(Arena *arena, Polys *out, const Poly *low, const Poly *middle,
                        const Poly *high)
{
    VEC_PUSH(arena, *out, poly_subtract(arena, middle, low));
    VEC_PUSH(arena, *out, poly_subtract(arena, high, middle));
}

void add_own_constraints(Arena *arena, Polys *out, const Part *leaf)
{
    for (const Range *range = leaf->statement->range; range; range = range->parent)
        add_between(arena, out, range->low, variable_poly(arena, range), range->high);
    FOR_EACH(const Poly *const, limit, leaf->limits)
        VEC_PUSH(arena, *out, *limit);
}

void add_constraints(Arena *arena, Polys *out, const Part *leaf, const Part *inside)
{
    add_own_constraints(arena, out, leaf);
    FOR_EACH(const Tiling, tiling, leaf->tilings) {
        const int64_t size = tile_size(tiling->tile);
        const Poly *first = poly_scale(arena, variable_poly(arena, tiling->tile), size);
        if (loop_of(inside, tiling->tile))
            add_between(arena, out, first, tiling->coordinate, poly_offset(arena, first, size - 1));
    }
    for (const Part *part = inside; part->parent; part = part->parent) {
        const Part *parent = part->parent;
        if (parent->value)
            add_between(arena, out, parent->value, variable_poly(arena, parent->variable),
                        parent->value);
        if (parent->kind == PART_CHOICE && parent->children.items[0] == part)
            FOR_EACH(const Poly *const, test, parent->tests)
                VEC_PUSH(arena, *out, *test);
    }
}

const Buffer *buffer_for(const Part *inside, const Touch *touch)
{
    for (const Part *part = inside; part; part = part->parent) {
        FOR_EACH(const Buffer *const, buffer, part->facts.buffers)
            if (part != inside && same_target((*buffer)->touch, touch))
                return *buffer;
        FOR_EACH(const Buffer *const, copy, part->facts.copies)
            if (same_target((*copy)->touch, touch))
                return *copy;
    }
    return NULL;
}

void put_lanes_last(Buffer *buffer)
{
    for (size_t i = 0; i + 1 < buffer->axes.count; i++) {
        const Axis axis = buffer->axes.items[i];
        if (!is_innermost(axis.loop))
            continue;
        buffer->axes.items[i] = buffer->axes.items[i + 1];
        buffer->axes.items[i + 1] = axis;
    }
}
