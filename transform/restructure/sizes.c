#include "transform/restructure/sizes.h"

#include "transform/restructure/finish/finish.h"

#include <math.h>

enum { LEAST_INSTANCES = 500, LEAST_TRIPS = 4, MOST_TRIPS = 1 << 17 };

/* The model is at its worst for small sizes, so there it must promise more. */
static const double LEAST_GAIN = 1.1, SAFE_GAIN = 1.6;

/* In terms of the start of a team: the work that is worth one, and what a team of one costs. */
static const double LEAST_STARTS_OF_WORK = 4, LONE_TEAM_SHARE = 0.3;

typedef struct {
    const Search *search;
    const Candidate *candidate;
    Trips *trips; /* by the position of the range */
    double least_gain;
} Scaler;

/* With `size` for the unknown, or for all of them if that is NULL; on two cores. */
static Price price_at(const Scaler *scaler, Part *root, const Poly *unknown, double size)
{
    Profile profile = *scaler->search->mover.profile;
    const RegularNest *nest = profile.nest;
    profile.starts_warm = true;
    profile.trips = arena_copy(nest->arena, profile.trips, nest->ranges.count * sizeof(double));
    for (size_t i = 0; i < nest->ranges.count; i++) {
        const Trips *trips = &scaler->trips[i];
        if (trips->symbolic && (!unknown || poly_equal(unknown, trips->symbolic)))
            profile.trips[i] = fmax(1, fmin(profile.trips[i], trips->scale * size));
    }
    return price_tree(&profile, root, 2, false);
}

static bool is_worth_threads(const Scaler *scaler, Price price)
{
    const double start = (double)scaler->search->options->machine.team_start;
    return price.serial >= LEAST_STARTS_OF_WORK * start * price.teams &&
           price.threaded < price.serial;
}

typedef bool SizeTest(const Scaler *scaler, const Poly *unknown, double size);

static bool threads_pay(const Scaler *scaler, const Poly *unknown, double size)
{
    return is_worth_threads(scaler, price_at(scaler, scaler->candidate->root, unknown, size));
}

/* On two cores; 0 if it would lose on one. Even a team of one has its price. */
static double gain_at(const Scaler *scaler, const Poly *unknown, double size)
{
    const Price old = price_at(scaler, scaler->search->written.root, unknown, size);
    const Price new = price_at(scaler, scaler->candidate->root, unknown, size);
    const double alone = new.serial + new.teams *LONE_TEAM_SHARE *(
                                             double)scaler->search->options->machine.team_start;
    if (alone > old.serial * 1.02)
        return 0;
    return (is_worth_threads(scaler, old) ? old.threaded : old.serial) /
           (is_worth_threads(scaler, new) ? new.threaded : alone);
}

static bool recipe_pays(const Scaler *scaler, const Poly *unknown, double size)
{
    return gain_at(scaler, unknown, size) >= scaler->least_gain;
}

static double least_size(const Scaler *scaler, const Poly *unknown, SizeTest *pays)
{
    double size = MOST_TRIPS;
    while (size > LEAST_TRIPS && pays(scaler, unknown, size / 2))
        size /= 2;
    return size > LEAST_TRIPS && pays(scaler, unknown, size * 0.75) ? size * 0.75 : size;
}

static bool set_threshold(Recipe *recipe, Threshold *threshold, const Amount *work, double least)
{
    threshold->least = rounded_up(least);
    for (int f = work->count; f-- > 0;) {
        VEC_PUSH(recipe->guard.arena, threshold->factors, work->factors[f]);
        if (!guard_admit(&recipe->guard, work->factors[f]))
            return false;
    }
    return true;
}

/* Gives what these checks make sure of for the product of the work's factors; 0 if they fail. */
static double guard_each_size(const Scaler *scaler, const Amount *work, Recipe *recipe)
{
    double assured = 1;
    for (size_t i = 0; i < recipe->nest->ranges.count; i++) {
        const Poly *unknown = scaler->trips[i].symbolic;
        bool is_new = unknown != NULL;
        for (size_t earlier = 0; earlier < i; earlier++)
            is_new &= !poly_equal(unknown, scaler->trips[earlier].symbolic);
        if (!is_new)
            continue;
        const double least = least_size(scaler, unknown, recipe_pays);
        if (!guard_not_negative(&recipe->guard,
                                poly_offset(recipe->guard.arena, unknown, -(int64_t)least)))
            return 0;
        for (int f = 0; f < work->count; f++)
            assured *= poly_equal(work->factors[f], unknown) ? least : 1;
        recipe->checks_sizes = true;
    }
    return assured;
}

bool guard_profit(const Search *search, const Candidate *candidate, Recipe *recipe)
{
    const RegularNest *nest = recipe->nest;
    Scaler scaler = {search, candidate, ARENA_ARRAY(nest->arena, Trips, nest->ranges.count), 0};
    for (size_t i = 0; i < nest->ranges.count; i++)
        scaler.trips[i] = count_trips(recipe->guard.arena, nest->ranges.items[i]);
    const double gain = gain_at(&scaler, NULL, MOST_TRIPS);
    if (gain < LEAST_GAIN)
        return false;
    scaler.least_gain = fmin(SAFE_GAIN, (gain + LEAST_GAIN) / 2);
    const Amount work = estimate_work(nest->ranges.items[0], true, &recipe->guard);
    const double assured = guard_each_size(&scaler, &work, recipe);
    /* In a smaller nest, the ragged ends of its vectors and tiles take most of the time. */
    const double least = fmax(pow(least_size(&scaler, NULL, recipe_pays), work.count),
                              work.count > 1 ? pow(work.count, 3) * LEAST_INSTANCES : 0);
    const double least_for_threads =
        candidate->price.teams > 0 ? pow(least_size(&scaler, NULL, threads_pay), work.count) : 0;
    return assured > 0 &&
           (least <= assured || set_threshold(recipe, &recipe->threshold, &work, least)) &&
           (least_for_threads <= fmax(least, assured) ||
            set_threshold(recipe, &recipe->thread_threshold, &work, least_for_threads));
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
    FOR_EACH(const ExitValue, exit, recipe->nest->exit_values)
        is_guarded &= limit_terms(guard, exit->value, 1) && limit_terms(guard, exit->value, -1);
    guard_simplify(guard);
    return is_guarded;
}
