/* If a sweep reads a row that an earlier one writes 2 rows further on, it *lags* by 2, and its
 * window must end 2 rows sooner. Windows run in their order along each dimension, and so do the
 * steps in each. So all is well if nothing lies in an earlier window than what it depends on. */
#include "analysis/stencil/finder.h"

enum { LEAST_LAG = -1, MAX_LAG = 8, MAX_SKEW = 16, MAX_PAIRS = 1000 };

typedef struct {
    Sweep *source, *sink;
    bool is_within_step; /* too; it always holds from one step to a later one */
    int64_t lag[MAX_CUT_DIMENSIONS];
} Lag;

typedef struct {
    Finder *finder;
    VEC(Lag) lags;
    int pairs_left;
} Lagger;

/* Two contacts, in instances that touch one place. */
typedef struct {
    const Contact *contact[SIDE_COUNT];
    System pairs;
    const Poly *gap[MAX_CUT_DIMENSIONS]; /* how far the first is beyond the second */
} Meeting;

static bool is_cut(const Finder *finder, const Contact *contact)
{
    for (int d = 0; d < finder->stencil->cut_dimensions; d++)
        if (!contact->cuts[d])
            return false;
    return true;
}

/* The solver must be told which loop selects the row in a[i * 1024 + j]. */
static bool may_meet(Finder *finder, Meeting *meeting)
{
    Guard *guard = &finder->stencil->guard;
    const Contact *first = meeting->contact[FIRST], *second = meeting->contact[SECOND];
    Pair pair = {.access = {&first->access, &second->access}};
    if (!pair_align(&pair) || pair_is_plainly_apart(&pair))
        return false;
    System *system = &meeting->pairs;
    system_add_checks(system, guard);
    for (int d = 0; d < finder->stencil->cut_dimensions; d++) {
        pair.carrier = first->cuts[d] ? first->cuts[d]->range : NULL;
        const size_t checks = guard->checks.count, constraints = system->constraints.count;
        if (!guard_assumptions(guard, system_add_pair(system, &pair, true))) {
            guard->checks.count = checks;
            system->constraints.count = constraints;
            system_add_pair(system, &pair, false);
        }
    }
    return system_may_hold(system);
}

static bool may_reach(Meeting *meeting, int dimension, Side source, int64_t distance)
{
    Arena *arena = meeting->pairs.arena;
    const Poly *gap = poly_scale(arena, meeting->gap[dimension], source == FIRST ? 1 : -1);
    return system_allows(&meeting->pairs, poly_offset(arena, gap, -distance));
}

static Lag measure(const Finder *finder, Meeting *meeting, Side source)
{
    Lag lag = {meeting->contact[source]->cuts[0]->sweep,
               meeting->contact[!source]->cuts[0]->sweep,
               false,
               {0}};
    for (int d = 0; d < finder->stencil->cut_dimensions; d++) {
        lag.lag[d] = LEAST_LAG;
        while (lag.lag[d] <= MAX_LAG && may_reach(meeting, d, source, lag.lag[d] + 1))
            lag.lag[d]++;
    }
    return lag;
}

/* Is one of the two further on in the first dimension, and the other in the second? */
static bool may_cross(Meeting *meeting, Side side)
{
    System *system = &meeting->pairs;
    const size_t count = system->constraints.count;
    const Poly *gap = poly_scale(system->arena, meeting->gap[0], side == FIRST ? 1 : -1);
    system_add_not_negative(system, poly_offset(system->arena, gap, -1));
    const bool crosses = may_reach(meeting, 1, !side, 1);
    system->constraints.count = count;
    return crosses;
}

/* A sweep has one window for all its statements. Windows follow the order of its outermost loop,
 * and of one just inside that if no dependence slants backwards. Any others must be level. */
static bool keeps_own_order(const Finder *finder, Meeting *meeting, const Lag lags[SIDE_COUNT])
{
    const Cut *const *first = meeting->contact[FIRST]->cuts, *const *second =
                                                                 meeting->contact[SECOND]->cuts;
    for (int d = 0; d < finder->stencil->cut_dimensions; d++) {
        if (lags[FIRST].lag[d] <= 0 && lags[SECOND].lag[d] <= 0)
            continue;
        const Cut *outermost = first[0];
        const bool is_in_order =
            outermost == second[0] && outermost->node == outermost->sweep->node;
        if (!is_in_order || (d > 0 && (first[d] != second[d] || !first[d]->range ||
                                       first[d]->range->parent != outermost->range ||
                                       may_cross(meeting, FIRST) || may_cross(meeting, SECOND))))
            return false;
    }
    return true;
}

static void add_lags(Lagger *lagger, Meeting *meeting)
{
    Finder *finder = lagger->finder;
    Stencil *stencil = finder->stencil;
    Arena *scratch = meeting->pairs.arena;
    const Contact *first = meeting->contact[FIRST], *second = meeting->contact[SECOND];
    for (int d = 0; d < stencil->cut_dimensions; d++)
        meeting->gap[d] = poly_subtract(scratch, first->cuts[d]->coordinate,
                                        poly_on_side(scratch, second->cuts[d]->coordinate, SECOND));
    Lag lags[SIDE_COUNT] = {measure(finder, meeting, FIRST), measure(finder, meeting, SECOND)};
    const bool is_one_array = base_equal(first->access.place->base, second->access.place->base);
    const bool is_one_sweep = lags[FIRST].source == lags[FIRST].sink;
    for (Side source = FIRST; source < SIDE_COUNT; source++) {
        lags[source].is_within_step =
            is_one_array && !is_one_sweep && meeting->contact[source] < meeting->contact[!source];
        VEC_PUSH(finder->arena, lagger->lags, lags[source]);
        if (lags[source].lag[0] > MAX_LAG || lags[source].lag[1] > MAX_LAG)
            refuse_stencil(finder, "'%s' and '%s' may be one cell, in places far apart on the grid",
                           contact_text(finder, first), contact_text(finder, second));
    }
    if (is_one_array && is_one_sweep && !keeps_own_order(finder, meeting, lags))
        refuse_stencil(finder, "'%s' and '%s' would not keep their order",
                       contact_text(finder, first), contact_text(finder, second));
}

static void refuse_uncut(Finder *finder, const Contact *contact)
{
    if (contact->access.writes || contact->access.is_untyped)
        refuse_stencil(finder, "'%s' has no one place on the grid", contact_text(finder, contact));
    else
        refuse_stencil(finder, "what it reads from '%s' is wanted beyond one place on the grid",
                       contact_text(finder, contact));
}

static void compare(Lagger *lagger, const Contact *a, const Contact *b)
{
    Finder *finder = lagger->finder;
    if (finder->stencil->reason || (!a->access.writes && !b->access.writes) ||
        !share_a_ring(finder, a->access.place->base, b->access.place->base))
        return;
    if (lagger->pairs_left-- == 0)
        refuse_stencil(finder, "it has more than %d pairs of accesses to compare", MAX_PAIRS);
    const bool is_turned = !a->cuts[0] || !a->cuts[0]->range;
    Arena scratch = {0};
    Meeting meeting = {{is_turned ? b : a, is_turned ? a : b},
                       .pairs = {&scratch, .trusted = CONSTANT_NAMED}};
    const bool are_cut = is_cut(finder, a) && is_cut(finder, b);
    /* A look ahead comes before the checks, so they may not rule out a write that is not cut. */
    if ((a == b && !are_cut) || may_meet(finder, &meeting)) {
        if (are_cut)
            add_lags(lagger, &meeting);
        else if (finder->why_uncut)
            refuse_stencil(finder, "%s", finder->why_uncut);
        else
            refuse_uncut(finder, is_cut(finder, a) ? b : a);
    }
    arena_free(&scratch);
}

static bool repeats_earlier(const Finder *finder, const Contact *contact)
{
    for (const Contact *earlier = finder->contacts.items; earlier < contact; earlier++)
        if (earlier->event->access == contact->event->access &&
            earlier->cuts[0] == contact->cuts[0] && earlier->cuts[1] == contact->cuts[1])
            return true;
    return false;
}

/* Sweeps are in their order, so one pass settles each after those that it depends on. */
static void slide_windows(const Lagger *lagger, int dimension)
{
    Stencil *stencil = lagger->finder->stencil;
    int64_t *skew = &stencil->skew[dimension];
    FOR_EACH(Sweep *const, sweep, stencil->sweeps)
        FOR_EACH(const Lag, lag, lagger->lags) {
            const int64_t need = lag->source->shift[dimension] + lag->lag[dimension];
            if (lag->is_within_step && lag->sink == *sweep && need > (*sweep)->shift[dimension])
                (*sweep)->shift[dimension] = need;
        }
    FOR_EACH(const Lag, lag, lagger->lags) {
        const int64_t need =
            lag->source->shift[dimension] + lag->lag[dimension] - lag->sink->shift[dimension];
        *skew = need > *skew ? need : *skew;
    }
    if (*skew > MAX_SKEW)
        refuse_stencil(lagger->finder, "a step reaches more than %d cells", MAX_SKEW);
}

void find_lags(Finder *finder)
{
    Lagger lagger = {finder, .pairs_left = MAX_PAIRS};
    VEC(const Contact *) contacts = {0};
    FOR_EACH(const Contact, contact, finder->contacts)
        if (is_grid(finder, contact->access.place->base) && !repeats_earlier(finder, contact))
            VEC_PUSH(finder->arena, contacts, contact);
    for (size_t i = 0; i < contacts.count; i++)
        for (size_t j = i; j < contacts.count; j++)
            compare(&lagger, contacts.items[i], contacts.items[j]);
    for (int d = 0; d < finder->stencil->cut_dimensions; d++)
        slide_windows(&lagger, d);
}
