#include "transform/work.h"

#include "support/checked.h"

#include <math.h>

/* For a `while` loop, or the entries in one row of a sparse matrix. Low, so as never to be slower.
 */
enum { UNKNOWABLE_TRIPS = 8 };

enum {
    FEW = 1000,
    SELDOM = 16,   /* a loop under a condition is taken to run once in this many times */
    DWARFS = 1000, /* a fixed amount of work this much larger hides a growing one */
};

/* The bounds of such a value, as of a `length` that was read from memory, say little about it. */
static bool follows_data(const Poly *poly)
{
    FOR_EACH_ATOM(atom, poly)
        if (atom->range && atom->range->index[FIRST] != atom)
            return true;
    return false;
}

Trips count_trips(Arena *arena, const Range *range)
{
    /* A tile runs up to its cap, and the other bound only trims the last one. */
    const Poly *tile = poly_subtract(arena, range->cap, range->low);
    const Poly *extent = poly_is_invariant(tile) ? tile : range_extent(arena, range);
    const Assumption *ignored = NULL;
    const Poly *longest = poly_offset(arena, poly_extreme(arena, extent, GREATEST, &ignored), 1);
    if (!range->index[FIRST] || !longest || (!range->is_exact && !range->cap) ||
        follows_data(extent))
        return (Trips){UNKNOWABLE_TRIPS, NULL, true};

    int64_t stride = UNKNOWABLE_TRIPS, count = 0;
    poly_is_constant(poly_fold(arena, range->step, CONSTANT_OVERRIDABLE), &stride);
    const double share = (poly_is_invariant(extent) ? 1.0 : 0.5) / (range->is_certain ? 1 : SELDOM);
    const double scale = share / (double)magnitude(stride);
    if (poly_is_constant(poly_fold(arena, longest, CONSTANT_DERIVED), &count))
        return (Trips){count > 0 ? ceil(scale * (double)count) : 0, NULL, false};
    /* From an unknown start up to 16 is no long way either. */
    const Poly *known = poly_fold(arena, longest, CONSTANT_DERIVED);
    const Term *last = known ? &known->terms[known->count - 1] : NULL;
    if (last && !last->degree && last->coefficient > 0 && last->coefficient <= FEW &&
        poly_is_zero(poly_positive_part(arena, known)))
        return (Trips){ceil(scale * (double)last->coefficient), NULL, false};
    return (Trips){scale, longest, false};
}

static bool has_bounds_following(const Range *range, const Atom *index)
{
    FOR_EACH(const Range *const, each, range->children) {
        Arena scratch = {0};
        const bool follows = !(*each)->cap && poly_mentions(range_extent(&scratch, *each), index);
        arena_free(&scratch);
        if (follows || has_bounds_following(*each, index))
            return true;
    }
    return false;
}

bool is_triangular(const Range *range)
{
    return has_bounds_following(range, range->index[FIRST]);
}

static bool can_read_early(const Poly *poly, bool may_add_checks, const Guard *guard)
{
    Guard trial = guard_copy(guard);
    return guard_admit(&trial, poly) &&
           (may_add_checks || trial.checks.count == guard->checks.count);
}

Amount estimate_work(const Range *range, bool may_add_checks, const Guard *guard)
{
    Amount growth = {.unit = range->work};
    FOR_EACH(const Range *const, child, range->children) {
        const Amount inner = estimate_work(*child, may_add_checks, guard);
        if (inner.count > growth.count
                ? growth.unit < DWARFS * inner.unit
                : inner.count < growth.count && inner.unit >= DWARFS * growth.unit)
            growth = inner;
        else if (inner.count == growth.count)
            growth.unit += inner.unit;
    }
    const Trips trips = count_trips(guard->arena, range);
    growth.unit *= trips.scale;
    if (trips.symbolic && growth.count < MAX_DEGREE &&
        can_read_early(trips.symbolic, may_add_checks, guard))
        growth.factors[growth.count++] = trips.symbolic;
    else if (trips.symbolic)
        growth.unit *= UNKNOWABLE_TRIPS;
    return growth;
}

double rounded_up(double value)
{
    double unit = 1;
    while (value > 100 * unit)
        unit *= 10;
    return ceil(value / unit) * unit;
}

/* The least whole number whose power reaches `least`. */
static int64_t least_root(double least, size_t power)
{
    const double root = floor(pow(least, 1 / (double)power));
    return (int64_t)root + (pow(root, (double)power) < least);
}

const Poly *threshold_margin(Arena *arena, const Threshold *threshold)
{
    if (!threshold->factors.count || threshold->least > INT32_MAX)
        return NULL;
    const Poly *side = threshold->factors.items[0];
    FOR_EACH(const Poly *const, factor, threshold->factors)
        if (!poly_equal(*factor, side))
            return NULL;
    return poly_offset(arena, side, -least_root(threshold->least, threshold->factors.count));
}

bool find_threshold(const Range *range, double min_work, bool may_add_checks, Guard *guard,
                    Threshold *threshold)
{
    if (min_work == 0)
        return true;
    const Trips own = count_trips(guard->arena, range);
    const Amount growth = estimate_work(range, may_add_checks, guard);
    if ((!own.symbolic && own.scale < 2) || growth.unit == 0)
        return false;
    if (growth.unit >= min_work || !growth.count)
        return growth.unit >= min_work;
    threshold->least = rounded_up(min_work / growth.unit);
    for (int i = growth.count - 1; i >= 0; i--) {
        VEC_PUSH(guard->arena, threshold->factors, growth.factors[i]);
        if (!guard_admit(guard, growth.factors[i]))
            return false;
    }
    return guard_allows(guard, threshold_margin(guard->arena, threshold));
}

const char *threshold_text(Arena *arena, const Threshold *threshold)
{
    Text text = text_new(arena);
    FOR_EACH(const Poly *const, factor, threshold->factors) {
        text_separate(&text, " * ");
        const bool is_sum = (*factor)->count > 1 && threshold->factors.count > 1;
        text_format(&text, is_sum ? "(%s)" : "%s", poly_text(arena, *factor));
    }
    text_format(&text, " >= %.0f", threshold->least);
    return text.bytes;
}
