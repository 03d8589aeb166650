#include "analysis/normal/triangle.h"

bool range_is_rectangular(const Range *range)
{
    return poly_is_invariant(range->low) && poly_is_invariant(range->high);
}

static const Poly *less_index(Arena *arena, const Poly *bound, const Range *leader)
{
    return poly_subtract(arena, bound, poly_atom(arena, leader->index[FIRST]));
}

const Range *bound_leader(Arena *arena, const Range *range, const Poly *bound)
{
    for (const Range *outer = range->parent; outer; outer = outer->parent)
        if (outer->index[FIRST] && range_is_rectangular(outer) &&
            poly_is_invariant(less_index(arena, bound, outer)))
            return outer;
    return NULL;
}

bool range_is_triangular(Arena *arena, const Range *range)
{
    return poly_is_invariant(range->low)
               ? bound_leader(arena, range, range->high) != NULL
               : poly_is_invariant(range->high) && bound_leader(arena, range, range->low);
}

static const Poly *furthest(Arena *arena, const Range *range, Extreme extreme)
{
    const Poly *bound = extreme == LEAST ? range->low : range->high;
    const Range *leader = bound_leader(arena, range, bound);
    return leader
               ? poly_add(arena, less_index(arena, bound, leader), furthest(arena, leader, extreme))
               : bound;
}

const Poly *widest_extent(Arena *arena, const Range *range)
{
    return poly_subtract(arena, furthest(arena, range, GREATEST), furthest(arena, range, LEAST));
}
