/* Blocks a nest round a *contraction*: a statement in three loops that updates an element chosen by
 * two of them, as in a matrix product or a factorization. The elements are visited tile by tile:
 *     head    what precedes the contraction, and its terms below the bulk, in the user's order
 *     bulk    the terms that all elements of the tile have, unrolled and jammed
 *     tail    the terms above the bulk, and what follows, in the user's order
 * In a rectangle the bulk is everything. In a triangle it leaves the terms that lie in the tile's
 * own rows or columns, which are just those that depend on each other. */
#include "transform/restructure/moves/move.h"

#include <assert.h>

enum { JAM_SIZE = 4 };

/* Where a leaf stands among the tiles. */
typedef struct {
    const Poly *coordinates[2];
    const Range *walked[2];
    const Range *summed; /* NULL unless it is a contraction */
} Station;

typedef struct {
    Mover *mover;
    Arena *arena;
    Part *top;
    const Touch *target;
    Station station; /* of the main leaf */
} Blocker;

static const Touch *sole_target(const Statement *statement)
{
    const Touch *target = NULL;
    FOR_EACH(const Touch, touch, statement->touches) {
        if (touch->writes && target)
            return NULL;
        target = touch->writes ? touch : target;
    }
    return target && (target->temporary || place_follows_indices(target->access.place)) ? target
                                                                                        : NULL;
}

static void set_coordinate(Arena *arena, Station *station, int which, const Range *range)
{
    station->coordinates[which] = variable_poly(arena, range);
    station->walked[which] = range;
}

static bool read_contraction(const Blocker *blocker, const Part *leaf, Station *station)
{
    const Touch *target = sole_target(leaf->statement);
    int count = 0, followed = 0;
    *station = (Station){0};
    if (!target || !target->reads)
        return false;
    for (const Part *loop = leaf->parent; loop != blocker->top->parent;
         loop = loop->parent, count++)
        if (!touch_follows(target, loop->variable))
            station->summed = loop->variable;
        else if (++followed <= 2)
            set_coordinate(blocker->arena, station, 2 - followed, loop->variable);
    return count == 3 && followed == 2;
}

/* The leaf's loop that plays the part of one of the main leaf's; NULL if none does. */
static const Range *find_counterpart(const Blocker *blocker, const Part *leaf, const Range *range)
{
    if (loop_of(leaf, range))
        return range;
    const Touch *own = sole_target(leaf->statement), *main = blocker->target;
    const Range *as_deep = NULL;
    for (const Part *loop = leaf->parent; loop != blocker->top->parent; loop = loop->parent) {
        const Poly *index = variable_poly(blocker->arena, loop->variable);
        if (own && !own->temporary && !main->temporary &&
            place_equal(own->access.place, place_substitute(blocker->arena, main->access.place,
                                                            range->index[FIRST], index)))
            return loop->variable;
        as_deep = loop->variable->depth == range->depth ? loop->variable : as_deep;
    }
    return as_deep;
}

static bool find_station(const Blocker *blocker, const Part *leaf, Station *station)
{
    Station own;
    const bool is_contraction = read_contraction(blocker, leaf, &own);
    *station = (Station){.summed = is_contraction ? own.summed : NULL};
    for (int which = 0; which < 2; which++) {
        const Range *range = find_counterpart(blocker, leaf, blocker->station.walked[which]);
        if (!range || range == station->summed)
            return false;
        set_coordinate(blocker->arena, station, which, range);
    }
    if (station->walked[0] == station->walked[1])
        station->walked[1] = NULL;
    return !is_contraction || station->walked[1];
}

/* Does the leaf come before the contraction that is nearest to it? */
static bool is_in_head(const Parts *leaves, const Station *stations, size_t position)
{
    for (const Part *loop = leaves->items[position]->parent; loop; loop = loop->parent)
        for (size_t i = 0; i < leaves->count; i++)
            if (stations[i].summed && part_holds(loop, leaves->items[i]))
                return i > position;
    return false;
}

/* The bounds of the summed index that hold throughout a tile, where those of the statement vary in
 * it: first the one that its loop starts from. */
typedef struct {
    const Poly *limits[2];
} Bulk;

static bool find_bulk(const Blocker *blocker, const Part *leaf, const Station *station, Bulk *bulk)
{
    Arena *arena = blocker->arena;
    const Atom *index = station->summed->index[FIRST];
    Polys constraints = {0};
    add_own_constraints(arena, &constraints, leaf);
    *bulk = (Bulk){0};
    FOR_EACH(const Poly *const, constraint, constraints) {
        int64_t slope = 0;
        const Poly *limit = least_in_tile(arena, *constraint, leaf, blocker->top);
        if (!poly_is_constant(poly_coefficient(arena, *constraint, index), &slope) || !slope ||
            poly_equal(limit, *constraint))
            continue;
        const Poly **slot = &bulk->limits[(slope > 0) != station->summed->counts_up];
        if (*slot || !limit)
            return false;
        *slot = limit;
    }
    return true;
}

/* Keeps a contraction's terms on one side of its bulk; or takes it out, if there are none. */
static void keep_fringe(const Blocker *blocker, Part *leaf, const Part *top, const Station *station,
                        const Bulk *bulk, int side)
{
    Arena *arena = blocker->arena;
    if (!bulk->limits[side]) {
        remove_part(arena, leaf, top);
        return;
    }
    leaf->edge = station->summed;
    leaf->edge_width = (double)tile_size(VEC_LAST(leaf->tilings).tile) / 2;
    restrict_to(arena, leaf, poly_opposite(arena, bulk->limits[side]), 1);
    if (side == 1 && bulk->limits[0])
        restrict_to(arena, leaf, bulk->limits[0], 1);
}

static Part *nest_in(Arena *arena, Part *parent, const Range *range, Carriage carriage)
{
    Part *loop = new_part(arena, PART_LOOP);
    loop->variable = range;
    loop->carriage = carriage;
    add_child(arena, parent, loop);
    return loop;
}

/* The lanes run along the target's rows. */
static bool add_bulk(const Blocker *blocker, Part *group, const Part *original,
                     const Station *station, const Bulk *bulk)
{
    Arena *arena = blocker->arena;
    Mover *mover = blocker->mover;
    const TouchProfile *target =
        touch_profile(mover->profile, original, sole_target(original->statement));
    const bool is_turned =
        target->strides[station->walked[0]->depth] < target->strides[station->walked[1]->depth];
    const Range *const jammed[] = {station->walked[is_turned], station->summed};
    Part *rows = nest_in(arena, group, jammed[0], CARRIES_NOTHING);
    Part *terms = nest_in(arena, rows, station->summed, CARRIES_SUMS);
    Part *leaf = clone_part(arena, original);
    add_child(arena, nest_in(arena, terms, station->walked[!is_turned], CARRIES_NOTHING), leaf);
    for (int side = 0; side < 2; side++)
        if (bulk->limits[side])
            restrict_to(arena, leaf, bulk->limits[side], 1);
    const int64_t size = tile_size(VEC_LAST(leaf->tilings).tile);
    tile(&mover->shop, rows, station->summed, size);
    return unroll_and_jam(&mover->shop, rows, jammed, 2, mover->forced_size ? 2 : JAM_SIZE);
}

/* With the bulk first, the terms on both sides of it run where the loop over them stood. */
static bool keep_both_fringes(const Blocker *blocker, Part *leaf, const Part *top,
                              const Station *station, const Bulk *bulk)
{
    Part *loop = leaf->parent;
    if (loop->variable != station->summed || loop->children.count > 1)
        return false;
    Part *second = clone_part(blocker->arena, loop);
    replace_part(blocker->arena, loop, (Part *[]){loop, second}, 2);
    keep_fringe(blocker, leaf, top, station, bulk, 0);
    keep_fringe(blocker, second->children.items[0], top, station, bulk, 1);
    return true;
}

/* Fills the loop over tiles, whose only child is the nest so far. */
static bool arrange_tile(const Blocker *blocker, const Station *stations, bool has_bulk_first)
{
    Arena *arena = blocker->arena;
    Part *top = blocker->top, *tiles = top->parent;
    Part *head = clone_part(arena, top), *tail = clone_part(arena, top);
    const Parts leaves = list_leaves(arena, top), heads = list_leaves(arena, head),
                tails = list_leaves(arena, tail);
    Bulk *bulks = ARENA_ARRAY(arena, Bulk, leaves.count);
    tiles->children = (Parts){0};
    if (!has_bulk_first)
        add_child(arena, tiles, head);
    for (size_t i = 0; i < leaves.count; i++)
        if (stations[i].summed &&
            !(find_bulk(blocker, leaves.items[i], &stations[i], &bulks[i]) &&
              add_bulk(blocker, tiles, leaves.items[i], &stations[i], &bulks[i])))
            return false;
    add_child(arena, tiles, tail);
    for (size_t i = 0; i < leaves.count; i++) {
        if (has_bulk_first) {
            if (stations[i].summed &&
                !keep_both_fringes(blocker, tails.items[i], tiles, &stations[i], &bulks[i]))
                return false;
        } else if (stations[i].summed) {
            keep_fringe(blocker, heads.items[i], tiles, &stations[i], &bulks[i], 0);
            keep_fringe(blocker, tails.items[i], tiles, &stations[i], &bulks[i], 1);
        } else {
            remove_part(arena, (is_in_head(&leaves, stations, i) ? tails : heads).items[i], tiles);
        }
    }
    return true;
}

/* A loop that carries nothing goes outermost, for the threads. */
static void add_tiles(const Blocker *blocker, const Parts *leaves, const Station *stations)
{
    Mover *mover = blocker->mover;
    const double elements = (double)mover->profile->machine->cache_bytes[0] / sizeof(double);
    const int64_t size = mover->forced_size ? 4 : tile_side(elements < 4096 ? elements : 4096, 2);
    Carriage carriages[2] = {CARRIES_NOTHING, CARRIES_NOTHING};
    for (size_t i = 0; i < leaves->count; i++)
        for (int which = 0; which < 2; which++)
            if (stations[i].walked[which] &&
                loop_of(leaves->items[i], stations[i].walked[which])->carriage)
                carriages[which] = CARRIES_ORDER;
    const int first = carriages[0] > carriages[1];
    for (int turn = 0; turn < 2; turn++) {
        const int which = turn ^ first;
        const Range *range = blocker->station.walked[which];
        assert(range); /* the main leaf walks both */
        Part *tiles =
            wrap_part(blocker->arena, blocker->top,
                      new_loop(&mover->shop, variable_word(range), size, range->counts_up));
        tiles->carriage = carriages[which];
        for (size_t i = 0; i < leaves->count; i++)
            add_tiling(blocker->arena, leaves->items[i], tiles, stations[i].coordinates[which],
                       stations[i].walked[which]);
    }
}

static bool choose_main(Blocker *blocker, const Parts *leaves, int skipped)
{
    FOR_EACH(Part *const, leaf, *leaves) {
        if ((*leaf)->tilings.count)
            return false;
        if (read_contraction(blocker, *leaf, &blocker->station) && skipped-- == 0) {
            blocker->target = sole_target((*leaf)->statement);
            return true;
        }
    }
    return false;
}

static void block_if_possible(Mover *mover, Part *loop)
{
    Arena *arena = mover->shop.arena;
    Part *holder = new_part(arena, PART_GROUP);
    add_child(arena, holder, clone_part(arena, loop));
    if (!loop->parent->parent && move_blocks(mover, holder->children.items[0], 0))
        replace_part(arena, loop, holder->children.items, holder->children.count);
}

/* The variant's bits: do strangers go before the nest, does the bulk go first, is the main leaf the
 * second contraction, and do the tiles run in waves? */
const char *move_blocks(Mover *mover, Part *loop, int variant)
{
    const bool has_strangers_first = variant & 1, has_bulk_first = variant & 2,
               has_waves = variant & 8;
    Arena *arena = mover->shop.arena;
    Blocker blocker = {.mover = mover, .arena = arena, .top = loop};
    if (!is_untouched(loop) || loop_height(loop) != 3)
        return NULL;
    const Parts all = list_leaves(arena, loop);
    if (!choose_main(&blocker, &all, variant >> 2))
        return NULL;
    Parts leaves = {0}, strangers = {0};
    Station *stations = ARENA_ARRAY(arena, Station, all.count);
    FOR_EACH(Part *const, leaf, all) {
        if (find_station(&blocker, *leaf, &stations[leaves.count]))
            VEC_PUSH(arena, leaves, *leaf);
        else
            VEC_PUSH(arena, strangers, *leaf);
    }
    if (strangers.count) {
        Part *apart = extract(arena, loop, &strangers, has_strangers_first);
        guess_carriage(arena, loop);
        guess_carriage(arena, apart);
        block_if_possible(mover, apart);
    } else if (has_strangers_first) {
        return NULL;
    }
    add_tiles(&blocker, &leaves, stations);
    if ((has_waves && !move_wavefront(mover, loop->parent->parent, 0)) ||
        !arrange_tile(&blocker, stations, has_bulk_first))
        return NULL;
    return format_string(arena, "%s, %s and %s blocked%s", variable_word(blocker.station.walked[0]),
                         variable_word(blocker.station.walked[1]),
                         variable_word(blocker.station.summed), has_waves ? ", in waves" : "");
}
