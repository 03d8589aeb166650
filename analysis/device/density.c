/* Does a write fill its section? a[i*n + j] does if j takes just n values. Whether b[i][j] fills
 * its rows depends on their length, which is left to a comparison at run time. */
#include "analysis/device/sections.h"
#include "support/checked.h"

typedef VEC(const Range *) Ranges;

/* Takes a loop out of `unused` whose index has that coefficient. */
static const Range *take_stride(Arena *arena, Ranges *unused, const Poly *subscript,
                                const Poly *stride)
{
    FOR_EACH(const Range *, slot, *unused) {
        const Range *range = *slot;
        const Poly *coefficient = poly_coefficient(arena, subscript, range->index[FIRST]);
        if (poly_equal(coefficient, stride) ||
            poly_equal(coefficient, poly_scale(arena, stride, -1))) {
            *slot = unused->items[--unused->count];
            return range;
        }
    }
    return NULL;
}

/* How many values the subscript takes, if they follow each other; else NULL. */
static const Poly *count_dense(Arena *arena, Ranges *unused, const Poly *subscript)
{
    const Poly *count = poly_constant(arena, 1);
    while (subscript && !poly_is_invariant(subscript)) {
        const Range *range = take_stride(arena, unused, subscript, count);
        if (!range)
            return NULL;
        count = poly_multiply(arena, count, poly_offset(arena, range_extent(arena, range), 1));
        subscript = poly_substitute(arena, subscript, range->index[FIRST], poly_constant(arena, 0));
    }
    return subscript ? count : NULL;
}

void count_filled(Arena *arena, const Access *write, Section *section)
{
    Ranges unused = {0};
    for (const Range *range = write->range; range; range = range->parent) {
        int64_t step = 0;
        if (!range->is_certain || !range->is_exact || !range->index[FIRST] || range->cap ||
            !poly_is_invariant(range->low) || !poly_is_invariant(range->high) ||
            !range_fixed_step(arena, range, &step) || magnitude(step) != 1)
            return;
        VEC_PUSH(arena, unused, range);
    }
    const Place *place = write->place;
    const Poly *filled = poly_constant(arena, 1);
    for (; place->depth > section->elements.place->depth && !place->field; place = place->outer)
        filled = poly_multiply(arena, filled, count_dense(arena, &unused, place->index));
    if (!write->is_certain || place->depth != section->elements.place->depth)
        return;
    section->depth = write->place->depth - place->depth - (place->base.kind == BASE_ROWS);
    section->filled = place->base.kind == BASE_ROWS && section->depth > 1 ? NULL : filled;
}
