/* The moves that slant the iterations, so that what depends on its neighbours can still be tiled or
 * run at once. */
#include "transform/restructure/moves/move.h"

enum { MAX_LAG = 4, MAX_SKEW = 8, MAX_GRID_DIMENSIONS = 3, DIAGONAL_ROWS = 8 };

static int64_t direction(const Part *loop)
{
    return loop->variable->counts_up ? 1 : -1;
}

/* Makes `front` count inner + slope * outer, which leaves the inner loop one value. */
static void lean(Arena *arena, Part *front, Part *outer, Part *inner, int64_t slope)
{
    wrap_part(arena, outer, front);
    const Poly *lead =
        poly_scale(arena, variable_poly(arena, outer->variable), slope * direction(outer));
    inner->value = poly_scale(
        arena, poly_subtract(arena, variable_poly(arena, front->variable), lead), direction(inner));
    front->carriage = CARRIES_ORDER;
    outer->carriage = inner->carriage = CARRIES_NOTHING;
}

/* A tile that needs only those above it and to its left can run with all others of its diagonal. */
const char *move_wavefront(Mover *mover, Part *loop, int variant)
{
    (void)variant;
    Part *inner = sole_inner_loop(loop);
    if (!inner || loop->value || !tile_size(loop->variable) || !tile_size(inner->variable) ||
        !loop->carriage || !inner->carriage)
        return NULL;
    lean(mover->shop.arena, new_loop(&mover->shop, "wave", 0, true), loop, inner, 1);
    return "tiles run in waves";
}

static bool has_few_rows(const Mover *mover, const Part *loop)
{
    FOR_EACH(const Tiling, tiling, loop->children.items[0]->children.items[0]->tilings)
        if (tiling->walked == loop->variable &&
            tile_size(tiling->tile) <= 2 * size_to_use(mover, DIAGONAL_ROWS))
            return true;
    return false;
}

/* A recurrence along a row keeps the processor waiting, but those of several rows can overlap, each
 * a little behind the one above. */
const char *move_diagonal(Mover *mover, Part *loop, int variant)
{
    Part *inner = sole_inner_loop(loop);
    if (!inner || !is_untouched(loop) || loop_height(loop) != 2 ||
        loop->carriage != CARRIES_ORDER || inner->carriage != CARRIES_ORDER)
        return NULL;
    if (!has_few_rows(mover, loop))
        tile(&mover->shop, loop, loop->variable, size_to_use(mover, DIAGONAL_ROWS));
    lean(mover->shop.arena, new_loop(&mover->shop, "diagonal", 0, true), loop, inner, variant + 1);
    return format_string(mover->shop.arena, "%s skewed by %s", variable_word(inner->variable),
                         variable_word(loop->variable));
}

/* A statement's place along one dimension of the grid. */
typedef struct {
    const Poly *coordinate;
    const Range *walked;
    int64_t shift;
} GridPlace;

/* One that has fewer loops than the grid has dimensions sets a border, and its subscripts say
 * which.
 */
static bool find_grid_place(Arena *arena, const Statement *statement, int dimensions, int dimension,
                            GridPlace *found)
{
    const Range *range = statement->range;
    if (range->depth == dimensions) {
        while (range->depth > dimension + 1)
            range = range->parent;
        *found = (GridPlace){variable_poly(arena, range), range, 0};
        return range->counts_up;
    }
    FOR_EACH(const Touch, touch, statement->touches) {
        const Place *place = touch->access.place;
        if (!touch->writes || place->depth != dimensions || !place_follows_indices(place))
            continue;
        *found = (GridPlace){place_prefix(place, dimension + 1)->index, NULL, 0};
        for (; range->parent; range = range->parent)
            if (poly_equal(found->coordinate, variable_poly(arena, range)))
                found->walked = range;
        return found->coordinate && (found->walked || poly_is_invariant(found->coordinate));
    }
    return false;
}

/* How far the source may lie beyond the sink; above MAX_LAG if that is too far. */
static int64_t find_lag(Arena *arena, const Ordering *ordering, const GridPlace *places)
{
    const Poly *gap = poly_subtract(
        arena, places[ordering->statement[FIRST]->number].coordinate,
        poly_on_side(arena, places[ordering->statement[SECOND]->number].coordinate, SECOND));
    int64_t lag = -1;
    while (lag <= MAX_LAG && system_allows(&ordering->pairs, poly_offset(arena, gap, -lag - 1)))
        lag++;
    return lag;
}

/* Shifts each sweep, and each time step by the skew, until no sink lies behind its source. Gives
 * the skew, or -1. */
static int64_t find_skew(Arena *arena, const Orderings *orderings, GridPlace *places, size_t count)
{
    int64_t *lags = ARENA_ARRAY(arena, int64_t, orderings->count), skew = 0;
    for (size_t i = 0; i < orderings->count; i++)
        if ((lags[i] = find_lag(arena, &orderings->items[i], places)) > MAX_LAG)
            return -1;
    for (size_t round = 0; round <= count; round++) {
        skew = 0;
        for (size_t i = 0; i < orderings->count; i++) {
            const Ordering *ordering = &orderings->items[i];
            GridPlace *sink = &places[ordering->statement[SECOND]->number];
            const int64_t need =
                places[ordering->statement[FIRST]->number].shift + lags[i] - sink->shift;
            if (!(ordering->same_depths & 1))
                skew = need > skew ? need : skew;
            else if (need > 0 && round == count)
                return -1;
            else if (need > 0)
                sink->shift += need;
        }
    }
    return skew <= MAX_SKEW ? skew : -1;
}

static bool tile_grid_dimension(Mover *mover, Part *loop, int dimension, int64_t size)
{
    Arena *arena = mover->shop.arena;
    const Statements *statements = &mover->nest->statements;
    GridPlace *places = ARENA_ARRAY(arena, GridPlace, statements->count);
    const char *word = NULL;
    FOR_EACH(Statement *const, statement, *statements) {
        GridPlace *place = &places[(*statement)->number];
        if (!find_grid_place(arena, *statement, loop_height(loop) - 1, dimension, place) ||
            (!place->walked && !guard_admit(&mover->nest->guard, place->coordinate)))
            return false;
        word = place->walked ? variable_word(place->walked) : word;
    }
    const Orderings *orderings = orderings_of(mover);
    const int64_t skew = orderings ? find_skew(arena, orderings, places, statements->count) : -1;
    if (skew < 0 || !word)
        return false;
    Part *tiles = wrap_part(arena, loop, new_loop(&mover->shop, word, size, true));
    tiles->carriage = CARRIES_ORDER;
    const Poly *drift = poly_scale(arena, variable_poly(arena, loop->variable), skew);
    const Parts leaves = list_leaves(arena, loop);
    FOR_EACH(Part *const, leaf, leaves) {
        const GridPlace *place = &places[(*leaf)->statement->number];
        add_tiling(arena, *leaf, tiles,
                   poly_offset(arena, poly_add(arena, place->coordinate, drift), place->shift),
                   place->walked);
    }
    return true;
}

static bool only_repeats(const RegularNest *nest, const Range *time)
{
    FOR_EACH(Statement *const, statement, nest->statements)
        FOR_EACH(const Touch, touch, (*statement)->touches)
            if (touch->writes && !touch->temporary && touch_follows(touch, time))
                return false;
    return true;
}

/* Takes a strip of the grid through several time steps while it is in the cache. Rows stay whole.
 */
const char *move_time_tiles(Mover *mover, Part *loop, int variant)
{
    enum { STEPS = 16, TYPICAL_ROW_BYTES = 1000 * 8 * 3, TYPICAL_PENCIL_BYTES = 128 * 8 * 3 };
    const bool has_waves = variant == 1;
    const int dimensions = loop_height(loop) - 1;
    if (loop->parent->parent || loop->parent->children.count > 1 || !is_untouched(loop) ||
        loop->variable->parent || !loop->variable->counts_up || dimensions < 1 ||
        dimensions > MAX_GRID_DIMENSIONS || loop->carriage != CARRIES_ORDER ||
        !only_repeats(mover->nest, loop->variable))
        return NULL;
    const int64_t *caches = mover->profile->machine->cache_bytes;
    const int64_t size = size_to_use(
        mover, dimensions == 1   ? tile_side((double)caches[0] / 24, 1)
               : dimensions == 2 ? tile_side((double)caches[1] / 2 / TYPICAL_ROW_BYTES, 1)
                                 : tile_side((double)caches[1] / TYPICAL_PENCIL_BYTES, 2));
    Part *steps = tile(&mover->shop, loop, loop->variable,
                       size_to_use(mover, dimensions == 3 ? STEPS / 2 : STEPS));
    for (int dimension = 0; dimension < dimensions - (dimensions > 1); dimension++)
        if (!tile_grid_dimension(mover, loop, dimension, size))
            return NULL;
    if (has_waves && !move_wavefront(mover, steps, 0))
        return NULL;
    return format_string(mover->shop.arena, "skewed and tiled through the steps of %s%s",
                         variable_word(loop->variable), has_waves ? ", in waves" : "");
}
