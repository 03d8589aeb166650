/* A compiler must assume that any store may change any array, so it keeps no element in a register,
 * and it cannot rearrange one. These copies do both for it:
 *     a sum that a loop keeps updating       becomes a variable
 *     what the lanes all share               is read once, before them
 *     a tile that is read again and again    is packed, with the lanes side by side
 *     a field or an element that data choose is gathered into an array, and written back
 * A copy is legal if, while it lasts, no other touch is ordered with those that it stands for. */
#include "analysis/expression.h"
#include "analysis/scalars/usage.h"
#include "transform/restructure/finish/finish.h"

enum { LEAST_REUSE = 8, MAX_COPY_BYTES = 32 * 1024 };

/* Per element that is gathered, so that the lanes gain more than the copying costs. */
static const double LEAST_CYCLES_PER_GATHER = 2.5;

typedef struct {
    Arena *arena;
    const Profile *profile;
    bool is_forced;
} Planner;

/* Can the expression be evaluated away from its statement, in just the loops that the touch
 * follows?
 */
static bool stands_alone(const RegularNest *nest, const Statement *statement, const Touch *touch,
                         const Node *node)
{
    const Shorthand *shorthand = shorthand_at(nest, node);
    if (shorthand)
        return stands_alone(nest, statement, touch, shorthand->value);
    const Symbol *variable = node->kind == NODE_IDENTIFIER ? variable_of(node) : NULL;
    for (const Range *range = statement->range; range; range = range->parent)
        if (index_variable(range) == variable)
            return touch_follows(touch, range);
    if (modified_operand(node) || node->kind == NODE_STATEMENT_EXPRESSION ||
        (variable && count_writes(nest->analysis, variable, nest->loop->body->tokens)))
        return false;
    FOR_EACH_CHILD(child, node)
        if (!stands_alone(nest, statement, touch, child))
            return false;
    return true;
}

static bool is_inside(const Node *node, const Node *outer)
{
    return node != outer && node_lies_in(node, outer);
}

static bool is_written_in(const Planner *planner, Part *part, Base base)
{
    const Parts leaves = list_leaves(planner->arena, part);
    FOR_EACH(Part *const, leaf, leaves)
        FOR_EACH(const Touch, touch, (*leaf)->statement->touches)
            if (touch->writes && base_equal(touch->access.place->base, base))
                return true;
    return false;
}

/* It must be no part of another's address, and its own must rest on nothing that changes. */
static bool can_redirect(const Planner *planner, Part *part, const Part *leaf, const Touch *touch)
{
    const Type *type = touch->access.place->type;
    if (touch->is_hidden || !leaf->statement->can_reprint || !type || !type_is_real(type) ||
        !type->name || type->is_enum ||
        (touch->access.place->field && touch->access.place->field->is_bit_field))
        return false;
    const Node *node = touch->nodes.items[0];
    if (touch->access.place->base.is_hidden ||
        (touch->access.place->base.pointer && !touch->access.place->base.pointer->text))
        return false;
    FOR_EACH(const Touch, other, leaf->statement->touches) {
        const bool changes = is_written_in(planner, part, other->access.place->base);
        FOR_EACH(const Node *const, name, other->nodes)
            if (is_inside(node, *name) || (is_inside(*name, node) && changes))
                return false;
        if (other->is_hidden && changes && holds_kind(node, NODE_CALL))
            return false;
    }
    return touch->temporary || stands_alone(planner->profile->nest, leaf->statement, touch, node);
}

static bool have_same_instances(const Part *a, const Part *b, const Part *part)
{
    if (a->statement->range != b->statement->range || a->limits.count != b->limits.count)
        return false;
    for (size_t i = 0; i < a->limits.count; i++)
        if (!poly_equal(a->limits.items[i], b->limits.items[i]))
            return false;
    size_t shared = 0;
    for (; shared < a->tilings.count && loop_of(part, a->tilings.items[shared].tile); shared++)
        if (shared >= b->tilings.count ||
            !poly_equal(a->tilings.items[shared].coordinate, b->tilings.items[shared].coordinate))
            return false;
    return true;
}

static bool is_isolated(const Part *part, const Touch *touch)
{
    FOR_EACH(const Ordering *const, ordering, part->facts.live)
        if (same_target((*ordering)->touch[FIRST], touch) !=
            same_target((*ordering)->touch[SECOND], touch))
            return false;
    return true;
}

/* The loops that load it are worked out from those of the statement, so no others may matter. */
static bool has_plain_loops(const Part *leaf, const Part *part)
{
    for (const Part *loop = leaf->parent; loop != part->parent; loop = loop->parent) {
        if (loop->value)
            return false;
        if (loop->kind != PART_LOOP || loop->variable->loop)
            continue;
        FOR_EACH(const Poly *const, limit, leaf->limits)
            if (poly_mentions(*limit, loop->variable->index[FIRST]))
                return false;
    }
    return true;
}

/* An axis for each loop in the part that the touch follows; false if one has no tile round it. */
static bool find_axes(const Planner *planner, Buffer *copy, const Part *part)
{
    Part *path[MAX_PATH];
    const int count = find_path(copy->leaf, path);
    double bytes = touch_profile(planner->profile, copy->leaf, copy->touch)->size;
    for (int depth = 0; depth < count; depth++) {
        const Part *loop = path[depth];
        if (!is_point_loop(loop) || !part_holds(part, loop) ||
            !touch_follows(copy->touch, loop->variable))
            continue;
        const Tiling *tiling = tiling_of(copy->leaf, loop->variable, part);
        if (!tiling)
            return false;
        bytes *= (double)tile_size(tiling->tile);
        VEC_PUSH(planner->arena, copy->axes, (Axis){loop, tiling->tile});
    }
    return bytes <= MAX_COPY_BYTES;
}

/* With axes, a copy that is stored needs the caller's word that its elements all differ. */
static bool try_copy(const Planner *planner, Part *part, const Part *leaf, const Touch *touch,
                     bool may_store)
{
    Buffer copy = {.touch = touch, .leaf = leaf};
    if (touch->is_hidden || !touch->is_certain || !has_plain_loops(leaf, part) ||
        !find_axes(planner, &copy, part) || !is_isolated(part, touch))
        return false;
    const Parts leaves = list_leaves(planner->arena, part);
    FOR_EACH(Part *const, user, leaves)
        FOR_EACH(const Touch, other, (*user)->statement->touches) {
            if (!same_target(other, touch))
                continue;
            const Buffer *earlier = buffer_for(*user, other);
            if (earlier != buffer_for(part, other) || (earlier && !earlier->is_temporary) ||
                !can_redirect(planner, part, *user, other) ||
                !have_same_instances(leaf, *user, part))
                return false;
            copy.loads |= other->reads;
            copy.stores |= other->writes;
        }
    if (copy.stores && (!may_store || !touch->writes))
        return false;
    put_lanes_last(&copy);
    VEC_PUSH(planner->arena, part->facts.copies, arena_copy(planner->arena, &copy, sizeof copy));
    return true;
}

/* Round the outermost part in which the touch is used again and still fits. */
static bool try_packing(const Planner *planner, const Part *leaf, const Touch *touch, Step step)
{
    Part *path[MAX_PATH];
    const int count = find_path(leaf, path);
    for (int depth = 1; depth < count; depth++) {
        double reuse = 1;
        int followed = 0;
        for (int below = depth; below < count; below++) {
            const Range *range = is_point_loop(path[below]) ? path[below]->variable : NULL;
            if (!range || !range_encloses(range, leaf->statement->range))
                continue;
            const Tiling *tiling = tiling_of(leaf, range, path[depth]);
            if (touch_follows(touch, range))
                followed++;
            else
                reuse *= tiling ? (double)tile_size(tiling->tile)
                                : average_trips(planner->profile, range);
        }
        if (path[depth]->kind == PART_LOOP && reuse >= (planner->is_forced ? 2 : LEAST_REUSE) &&
            (step == STEP_FAR || followed > 1) &&
            try_copy(planner, path[depth], leaf, touch, false))
            return true;
    }
    return false;
}

static bool pays_to_gather(const Planner *planner, const Part *loop)
{
    double cycles = 0, gathers = 0;
    FOR_EACH(Part *const, child, loop->children) {
        const Statement *statement = (*child)->statement;
        if (!statement || planner->profile->statements[statement->number].flow == FLOW_SCALAR)
            return false;
        cycles += planner->profile->statements[statement->number].cycles;
        FOR_EACH(const Touch, touch, statement->touches)
            gathers += step_of(planner->profile, *child, touch, loop) == STEP_FAR;
    }
    return planner->is_forced || cycles >= LEAST_CYCLES_PER_GATHER * gathers;
}

static void plan_touch(const Planner *planner, Part *loop, Part *leaf, const Touch *touch)
{
    const Step step = step_of(planner->profile, leaf, touch, loop);
    const Buffer *home = buffer_for(leaf, touch);
    const bool is_variable = touch->access.names_scalar && !(home && home->axes.count);
    if (is_variable || (home && !home->is_temporary))
        return;
    Part *unrolled = leaf->parent->is_unrolled ? leaf->parent : NULL;
    if (step == STEP_NONE) {
        /* Only a sum has several writes to one place in a loop that carries no order. */
        if (touch->writes ? !unrolled && loop->carriage == CARRIES_SUMS
                          : unrolled || is_written_in(planner, loop, touch->access.place->base))
            try_copy(planner, loop, leaf, touch, touch->writes);
    } else if (touch->writes && unrolled && !touch_follows(touch, unrolled->variable)) {
        try_copy(planner, unrolled, leaf, touch, true);
    } else if (!touch->temporary && (touch->writes || !try_packing(planner, leaf, touch, step)) &&
               step == STEP_FAR && !(touch->writes && loop->carriage) &&
               pays_to_gather(planner, loop)) {
        try_copy(planner, loop, leaf, touch, true);
    }
}

void plan_copies(Arena *arena, const Profile *profile, Part *root, bool is_forced)
{
    const Planner planner = {arena, profile, is_forced};
    const Parts parts = list_parts(arena, root);
    FOR_EACH(Part *const, loop, parts) {
        if (!is_innermost(*loop) || (*loop)->carriage == CARRIES_ORDER)
            continue;
        const Parts leaves = list_leaves(arena, *loop);
        FOR_EACH(Part *const, leaf, leaves)
            FOR_EACH(const Touch, touch, (*leaf)->statement->touches)
                plan_touch(&planner, *loop, *leaf, touch);
    }
}
