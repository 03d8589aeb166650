#include "transform/restructure/steps.h"

#include <limits.h>

/* Above those of the analysis. */
enum { FIRST_MADE_ID = INT_MAX / 2 };

Part *new_loop(Workshop *shop, const char *word, int64_t size, bool counts_up)
{
    MadeVariable *made = ARENA_NEW(shop->arena, MadeVariable);
    *made = (MadeVariable){{.counts_up = counts_up}, word, size};
    for (Side side = FIRST; side < SIDE_COUNT; side++) {
        const Atom atom = {.id = FIRST_MADE_ID + 2 * shop->variable_count + (int)side,
                           .text = word,
                           .type = type_basic(BASIC_INT),
                           .range = &made->range,
                           .constancy = NOT_CONSTANT};
        made->range.index[side] = arena_copy(shop->arena, &atom, sizeof atom);
    }
    shop->variable_count++;
    Part *loop = new_part(shop->arena, PART_LOOP);
    loop->variable = &made->range;
    return loop;
}

static Part *empty_copy(Arena *arena, const Part *loop)
{
    Part shell = *loop;
    shell.children = (Parts){0};
    return clone_part(arena, &shell);
}

Part *distribute(Arena *arena, Part *loop, size_t first_count)
{
    Part *second = empty_copy(arena, loop);
    for (size_t i = first_count; i < loop->children.count; i++)
        add_child(arena, second, loop->children.items[i]);
    loop->children.count = first_count;
    replace_part(arena, loop, (Part *[]){loop, second}, 2);
    return second;
}

Part *extract(Arena *arena, Part *loop, const Parts *leaves, bool goes_first)
{
    Part *copy = clone_part(arena, loop);
    replace_part(arena, loop, (Part *[]){goes_first ? copy : loop, goes_first ? loop : copy}, 2);
    const Parts own = list_leaves(arena, loop), copied = list_leaves(arena, copy);
    for (size_t i = 0; i < own.count; i++) {
        bool is_extracted = false;
        FOR_EACH(Part *const, leaf, *leaves)
            is_extracted |= *leaf == own.items[i];
        remove_part(arena, is_extracted ? own.items[i] : copied.items[i], loop->parent);
    }
    return copy;
}

void fuse(Arena *arena, Part *first, Part *second)
{
    replace_part(arena, second, NULL, 0);
    first->carriage = second->carriage > first->carriage ? second->carriage : first->carriage;
    if (first->variable == second->variable) {
        FOR_EACH(Part *const, child, second->children)
            add_child(arena, first, *child);
        return;
    }
    second->value = variable_poly(arena, first->variable);
    second->carriage = CARRIES_NOTHING;
    add_child(arena, first, second);
}

static bool can_enter(const Part *part)
{
    return part->kind == PART_LOOP && !part->value;
}

void sink(Arena *arena, Part *loop, int levels)
{
    Part *const *children = loop->children.items;
    size_t run = 1;
    while (run < loop->children.count && !can_enter(children[0]) && !can_enter(children[run]))
        run++;
    if (run < loop->children.count)
        sink(arena, distribute(arena, loop, run), levels);
    Part *inner = children[0];
    if (!can_enter(inner))
        return;
    const Parts inside = inner->children;
    inner->children = loop->children = (Parts){0};
    wrap_part(arena, loop, inner);
    FOR_EACH(Part *const, child, inside)
        add_child(arena, loop, *child);
    if (levels > 1)
        sink(arena, loop, levels - 1);
}

void add_tiling(Arena *arena, Part *leaf, const Part *tiles, const Poly *coordinate,
                const Range *walked)
{
    VEC_PUSH(arena, leaf->tilings, (Tiling){tiles->variable, coordinate, walked});
}

Part *tile(Workshop *shop, Part *part, const Range *range, int64_t size)
{
    Arena *arena = shop->arena;
    Part *tiles =
        wrap_part(arena, part, new_loop(shop, variable_word(range), size, range->counts_up));
    const Parts leaves = list_leaves(arena, part);
    FOR_EACH(Part *const, leaf, leaves) {
        add_tiling(arena, *leaf, tiles, variable_poly(arena, range), range);
        const Carriage carriage = loop_of(*leaf, range)->carriage;
        tiles->carriage = carriage > tiles->carriage ? carriage : tiles->carriage;
    }
    return tiles;
}

void restrict_to(Arena *arena, Part *part, const Poly *limit, double share)
{
    const Parts leaves = list_leaves(arena, part);
    FOR_EACH(Part *const, leaf, leaves) {
        VEC_PUSH(arena, (*leaf)->limits, limit);
        (*leaf)->share *= share;
    }
}

const Poly *least_in_tile(Arena *arena, const Poly *poly, const Part *leaf, const Part *inside)
{
    for (const Range *range = leaf->statement->range; range; range = range->parent) {
        const Tiling *tiling = tiling_of(leaf, range, inside);
        int64_t slope = 0;
        if (!tiling || loop_of(inside, range) ||
            !poly_is_constant(poly_coefficient(arena, poly, range->index[FIRST]), &slope))
            continue;
        const int64_t size = tile_size(tiling->tile);
        const Poly *first = poly_scale(arena, variable_poly(arena, tiling->tile), size);
        poly = poly_substitute(arena, poly, range->index[FIRST],
                               poly_offset(arena, first, slope > 0 ? 0 : size - 1));
    }
    return poly;
}

/* Adds what makes the leaf run for all values of the indices in their short tiles. */
static bool add_whole_tests(Arena *arena, Part *choice, const Part *leaf,
                            const Range *const *ranges, int count)
{
    Polys constraints = {0};
    add_constraints(arena, &constraints, leaf, leaf);
    FOR_EACH(const Poly *const, constraint, constraints) {
        bool is_concerned = false;
        for (int i = 0; i < count; i++)
            is_concerned |= poly_mentions(*constraint, ranges[i]->index[FIRST]);
        const Poly *test = least_in_tile(arena, *constraint, leaf, choice);
        if (!is_concerned)
            continue;
        if (!test)
            return false;
        FOR_EACH_ATOM(atom, test)
            if (atom->range && !loop_of(choice, atom->range))
                return false;
        VEC_PUSH(arena, choice->tests, test);
    }
    return true;
}

/* In a triangle, the whole of a tile on the diagonal is ragged. */
static int64_t ragged_width(Arena *arena, const Part *leaf, int64_t least)
{
    for (const Range *range = leaf->statement->range; range; range = range->parent) {
        const Tiling *tiling = tiling_of(leaf, range, leaf);
        if (tiling && !poly_is_invariant(range_extent(arena, range)) &&
            tile_size(tiling->tile) > least)
            least = tile_size(tiling->tile);
    }
    return least;
}

bool unroll_and_jam(Workshop *shop, Part *part, const Range *const *ranges, int count, int64_t size)
{
    Arena *arena = shop->arena;
    for (int i = 0; i < count; i++)
        tile(shop, part, ranges[i], size);
    Part *choice = wrap_part(arena, part, new_part(arena, PART_CHOICE));
    Part *whole = wrap_part(arena, part, new_part(arena, PART_GROUP));
    Part *ragged = clone_part(arena, whole);
    add_child(arena, choice, ragged);
    const Parts leaves = list_leaves(arena, whole), ragged_leaves = list_leaves(arena, ragged);
    FOR_EACH(Part *const, leaf, ragged_leaves) {
        (*leaf)->edge = ranges[0];
        (*leaf)->edge_width = (double)ragged_width(arena, *leaf, count * size / 2);
    }
    FOR_EACH(Part *const, leaf, leaves)
        if (!add_whole_tests(arena, choice, *leaf, ranges, count))
            return false;
    for (int i = 0; i < count; i++) {
        Part *loop = loop_of(leaves.items[0], ranges[i]);
        loop->is_unrolled = true;
        sink(arena, loop, MAX_PATH);
    }
    return true;
}
