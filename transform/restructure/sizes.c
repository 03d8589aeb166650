#include "transform/restructure/sizes.h"

#include "transform/restructure/finish/finish.h"

#include <math.h>

enum { LEAST_TRIPS = 4, MOST_TRIPS = 1 << 17 };

static const double LEAST_GAIN = 1.1;

typedef struct {
    const Search *search;
    const Candidate *candidate;
    Trips *trips; /* by the position of the range */
} Scaler;

/* With `size` for the unknown, or for all of them if that is NULL. It must pay on two cores, and
 * lose nothing on one. */
static bool pays_at(const Scaler *scaler, const Poly *unknown, double size)
{
    Profile profile = *scaler->search->mover.profile;
    const RegularNest *nest = profile.nest;
    profile.trips = arena_copy(nest->arena, profile.trips, nest->ranges.count * sizeof(double));
    for (size_t i = 0; i < nest->ranges.count; i++) {
        const Trips *trips = &scaler->trips[i];
        if (trips->symbolic && (!unknown || poly_equal(unknown, trips->symbolic)))
            profile.trips[i] = fmax(1, fmin(profile.trips[i], trips->scale * size));
    }
    const Price old = price_tree(&profile, scaler->search->written.root, 2, false);
    const Price new = price_tree(&profile, scaler->candidate->root, 2, false);
    return new.threaded *LEAST_GAIN < fmin(old.serial, old.threaded * 1.2) &&
           new.serial < old.serial;
}

static double least_size(const Scaler *scaler, const Poly *unknown)
{
    double size = MOST_TRIPS;
    while (size > LEAST_TRIPS && pays_at(scaler, unknown, size / 2))
        size /= 2;
    return size;
}

bool guard_profit(const Search *search, const Candidate *candidate, Recipe *recipe)
{
    const RegularNest *nest = recipe->nest;
    Arena *arena = recipe->guard.arena;
    const Scaler scaler = {search, candidate, ARENA_ARRAY(nest->arena, Trips, nest->ranges.count)};
    for (size_t i = 0; i < nest->ranges.count; i++)
        scaler.trips[i] = count_trips(arena, nest->ranges.items[i]);
    if (!pays_at(&scaler, NULL, MOST_TRIPS))
        return false;
    const Amount work = estimate_work(nest->ranges.items[0], true, &recipe->guard);
    double assured = 1;
    for (size_t i = 0; i < nest->ranges.count; i++) {
        const Poly *unknown = scaler.trips[i].symbolic;
        bool is_new = unknown != NULL;
        for (size_t earlier = 0; earlier < i; earlier++)
            is_new &= !poly_equal(unknown, scaler.trips[earlier].symbolic);
        if (!is_new)
            continue;
        const double least = least_size(&scaler, unknown);
        if (!guard_not_negative(&recipe->guard, poly_offset(arena, unknown, -(int64_t)least)))
            return false;
        for (int f = 0; f < work.count; f++)
            assured *= poly_equal(work.factors[f], unknown) ? least : 1;
        recipe->checks_sizes = true;
    }
    const double least = pow(least_size(&scaler, NULL), work.count);
    if (least <= assured)
        return true;
    recipe->threshold.least = rounded_up(least);
    for (int f = work.count; f-- > 0;) {
        VEC_PUSH(arena, recipe->threshold.factors, work.factors[f]);
        if (!guard_admit(&recipe->guard, work.factors[f]))
            return false;
    }
    return true;
}

/* Keeps each invariant term from growing in the direction of `sign`. */
static bool limit_terms(Guard *guard, const Poly *poly, int64_t sign)
{
    Arena *arena = guard->arena;
    for (int t = 0; poly && t < poly->count; t++) {
        const Term *term = &poly->terms[t];
        if (!term->degree || term->atoms[0]->range)
            continue;
        const Poly *product = poly_constant(arena, term->coefficient > 0 ? -sign : sign);
        for (int i = 0; i < term->degree; i++)
            product = poly_multiply(arena, product, poly_atom(arena, term->atoms[i]));
        if (term->degree > 2 ||
            !guard_not_negative(guard, poly_offset(arena, product, MAX_INVARIANT)))
            return false;
    }
    return true;
}

bool guard_bounds(Arena *arena, Recipe *recipe)
{
    Guard *guard = &recipe->guard;
    bool is_guarded = true;
    FOR_EACH(const Range *const, range, recipe->nest->ranges) {
        const Poly *longest = count_trips(guard->arena, *range).symbolic;
        is_guarded &= !longest || guard_not_negative(guard, poly_offset(arena, longest, -1));
    }
    /* The first round as a rule makes the second's checks follow. */
    const Parts leaves = list_leaves(arena, (Part *)recipe->root);
    for (int64_t sign = 1; sign >= -1; sign -= 2)
        FOR_EACH(Part *const, leaf, leaves) {
            Polys constraints = {0};
            add_constraints(arena, &constraints, *leaf, *leaf);
            FOR_EACH(const Poly *const, constraint, constraints)
                is_guarded &= limit_terms(guard, *constraint, sign);
        }
    guard_simplify(guard);
    return is_guarded;
}
