#include "transform/restructure/legality.h"

/* One ordering between two leaves. */
typedef struct {
    Arena *arena; /* of the tree */
    const Ordering *ordering;
    const Part *leaf[SIDE_COUNT];
    System pairs;
} Trail;

static void note(Arena *arena, OrderingList *list, const Ordering *ordering)
{
    if (!list->count || VEC_LAST(*list) != ordering)
        VEC_PUSH(arena, *list, ordering);
}

static bool is_level_in(const Trail *trail, const Range *range)
{
    const Ordering *ordering = trail->ordering;
    return range && range->loop && (ordering->same_depths >> range->depth & 1) &&
           range_encloses(range, ordering->statement[FIRST]->range) &&
           range_encloses(range, ordering->statement[SECOND]->range);
}

/* Most questions need no solver. */
static bool is_plainly_level(const Trail *trail, const Part *loop)
{
    if (loop->value || trail->ordering->is_within_instance || is_level_in(trail, loop->variable))
        return true;
    const Range *walked[SIDE_COUNT] = {0};
    for (Side side = FIRST; side < SIDE_COUNT; side++)
        FOR_EACH(const Tiling, tiling, trail->leaf[side]->tilings)
            if (tiling->tile == loop->variable && tiling->coordinate->count == 1)
                walked[side] = tiling->walked;
    return walked[FIRST] == walked[SECOND] && is_level_in(trail, walked[FIRST]);
}

/* The ordering has the bounds of the statements' own loops already. */
static bool add_leaves(Trail *trail)
{
    Arena *scratch = trail->pairs.arena;
    bool is_narrowed = false;
    FOR_EACH(const Constraint, constraint, trail->ordering->pairs.constraints)
        VEC_PUSH(scratch, trail->pairs.constraints, *constraint);
    for (Side side = FIRST; side < SIDE_COUNT; side++) {
        const Part *leaf = trail->leaf[side];
        Polys constraints = {0};
        add_constraints(scratch, &constraints, leaf, leaf);
        const size_t known = 2 * (size_t)(leaf->statement->range->depth + 1);
        for (size_t i = known; i < constraints.count; i++)
            system_add_not_negative(&trail->pairs,
                                    poly_on_side(scratch, constraints.items[i], side));
        is_narrowed |= constraints.count > known + 2 * leaf->tilings.count;
    }
    return !is_narrowed || system_may_hold(&trail->pairs);
}

static bool allow_swap(const Trail *trail, Part *part)
{
    const Ordering *ordering = trail->ordering;
    part->facts.swaps_floats |= ordering->touch[FIRST]->access.node->type->kind == TYPE_FLOATING;
    return ordering->may_swap;
}

typedef enum { STAYS_OPEN, IS_KEPT, IS_BROKEN } Fate;

static Fate pass_loop(Trail *trail, Part *loop)
{
    Arena *scratch = trail->pairs.arena;
    const Poly *lead = lead_of_second(scratch, loop->variable);
    const bool is_level = is_plainly_level(trail, loop);
    const bool may_trail =
        !is_level &&
        system_allows(&trail->pairs, poly_offset(scratch, poly_scale(scratch, lead, -1), -1));
    if (may_trail && !allow_swap(trail, loop))
        return IS_BROKEN;
    const bool is_carried =
        may_trail || (!is_level && system_allows(&trail->pairs, poly_offset(scratch, lead, -1)));
    system_add_zero(&trail->pairs, lead);
    if (!is_carried)
        return STAYS_OPEN;
    note(trail->arena, &loop->facts.carried, trail->ordering);
    const Carriage carriage = trail->ordering->may_swap ? CARRIES_SUMS : CARRIES_ORDER;
    loop->carriage = carriage > loop->carriage ? carriage : loop->carriage;
    return system_may_hold(&trail->pairs) ? STAYS_OPEN : IS_KEPT;
}

static bool follow(Trail *trail)
{
    Part *path[SIDE_COUNT][MAX_PATH];
    const int count = find_path(trail->leaf[FIRST], path[FIRST]);
    find_path(trail->leaf[SECOND], path[SECOND]);
    if (!add_leaves(trail))
        return true;
    for (int depth = 0; depth < count; depth++) {
        Part *part = path[FIRST][depth];
        if (part != path[SECOND][depth])
            return part->parent->kind == PART_CHOICE ||
                   position_of(part) < position_of(path[SECOND][depth]) ||
                   !system_may_hold(&trail->pairs) || allow_swap(trail, part);
        note(trail->arena, &part->facts.live, trail->ordering);
        const Fate fate = part->kind == PART_LOOP ? pass_loop(trail, part) : STAYS_OPEN;
        if (fate != STAYS_OPEN)
            return fate == IS_KEPT;
    }
    return true;
}

static bool keeps(Arena *arena, const Parts *leaves, const Ordering *ordering)
{
    Arena scratch = {0};
    bool is_kept = true;
    FOR_EACH(Part *const, source, *leaves)
        FOR_EACH(Part *const, sink, *leaves) {
            if (!is_kept || (*source)->statement != ordering->statement[FIRST] ||
                (*sink)->statement != ordering->statement[SECOND] ||
                (ordering->is_within_instance && source != sink))
                continue;
            Trail trail = {
                arena, ordering, {*source, *sink}, {&scratch, .trusted = CONSTANT_NAMED}};
            is_kept = follow(&trail);
        }
    arena_free(&scratch);
    return is_kept;
}

bool check_tree(Arena *arena, Part *root, const Orderings *orderings)
{
    const Parts parts = list_parts(arena, root), leaves = list_leaves(arena, root);
    FOR_EACH(Part *const, part, parts) {
        (*part)->facts = (Facts){0};
        (*part)->carriage = CARRIES_NOTHING;
    }
    FOR_EACH(const Ordering, ordering, *orderings)
        if (!keeps(arena, &leaves, ordering))
            return false;
    return true;
}
