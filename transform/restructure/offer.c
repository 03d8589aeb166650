#include "transform/restructure/offer.h"

#include "analysis/shapes/shape.h"
#include "support/checked.h"
#include "transform/directives.h"
#include "transform/editable.h"
#include "transform/overhead.h"

enum { LEAST_FAR_STRIDE = 16, LEAST_WIDE_ROW = 64 }; /* in elements */

/* Threads alone are no reason to rewrite a loop that can have them as it stands. */
static const double LEAST_GAIN_BESIDE_THREADS = 1.15;

static bool has_kernel(const Site *site)
{
    FOR_EACH(const Option, option, site->options)
        if (option_replaces_nest(option))
            return true;
    return false;
}

/* An expert's kernel is taken to beat any order of the user's statements. */
static bool meets_kernel(const Sites *sites, const Site *site)
{
    for (const Site *outer = site; outer; outer = outer->parent)
        if (has_kernel(outer))
            return true;
    for (size_t number = site->number + 1; number < site_end(sites, site); number++)
        if (has_kernel(sites->all.items[number]))
            return true;
    return false;
}

/* Then it will as a rule run on one core, and should be tuned for that. */
static bool is_inside_threads(const Site *site)
{
    for (const Site *outer = site->parent; outer; outer = outer->parent)
        if (site_option(outer, OPTION_THREADS))
            return true;
    return false;
}

/* How many elements the last step of the place moves with the index; false unless a constant. */
static bool moves_by(Arena *arena, const Place *place, const Range *range, int64_t *elements)
{
    return poly_is_constant(poly_coefficient(arena, place->index, range->index[FIRST]), elements);
}

/* Does the loop round the access jump from row to row, while `outer` goes along them? */
static bool walks_down_column(Arena *arena, const Access *access, const Range *outer)
{
    const Place *place = access->place;
    const Range *inner = access->range;
    int64_t along = 0, down = 0;
    if (access->callee || !inner || inner == outer || inner->children.count ||
        !inner->index[FIRST] || !outer->index[FIRST] || !place_is_element(place) ||
        !place_follows_indices(place) || !moves_by(arena, place, outer, &along) ||
        magnitude(along) != 1)
        return false;
    if (!moves_by(arena, place, inner, &down) || magnitude(down) >= LEAST_FAR_STRIDE)
        return true;
    return place_is_element(place->outer) &&
           poly_mentions(place->outer->index, inner->index[FIRST]);
}

/* Most nests are in a good order, and their users need not hear why they keep it. */
static void note_refusal(Arena *arena, Site *site, const char *refusal)
{
    const Body *body = site->loop->body;
    FOR_EACH(const Access, access, body->accesses)
        if (refusal && !site->why_not_restructured && walks_down_column(arena, access, body->range))
            site->why_not_restructured =
                format_string(arena, "it walks down the columns of '%s', but keeps its order: %s",
                              base_text(access->place->base), refusal);
}

/* A product by rows is in a good order already, but plain -O2 would give it narrow vectors. */
static bool is_row_of_product(const Sites *sites, const Site *site)
{
    const Site *outer = site->parent;
    return outer && !outer->restructured.recipe && !site->loop->children.count && sites->min_work &&
           !sites->restructuring->is_forced && site_option(outer, OPTION_THREADS) &&
           shape_of(sites->analysis, outer->loop) == SHAPE_MATVEC;
}

/* In a shorter row, choosing the vectors takes longer than they save. */
static bool guard_long_row(Arena *arena, Guard *guard, const Loop *row)
{
    const bool is_long = guard_not_negative(
        guard, poly_offset(arena, range_extent(arena, row->body->range), 1 - LEAST_WIDE_ROW));
    guard_simplify(guard);
    return is_long;
}

void offer_restructuring(const Sites *sites, Site *site)
{
    Analysis *analysis = sites->analysis;
    const Loop *loop = site->loop;
    if (!sites->restructuring->moves || loop->why_left_alone || meets_kernel(sites, site))
        return;
    /* Blocks that are sized at run time beat any fixed tiles, but cannot break up a recurrence. */
    offer_blocking(sites, site);
    if (loop->body->obstacle ||
        (site->blocked.blocking && !site->blocked.blocking->stencil->has_recurrence &&
         !sites->restructuring->is_forced))
        return;
    const char *refusal = NULL;
    RestructureOptions terms = *sites->restructuring;
    terms.wants_width = is_row_of_product(sites, site);
    const Recipe *recipe = find_recipe(
        analysis, loop, &terms, !is_inside_threads(site) && !why_no_threads_in(analysis, loop),
        sites->min_work > 0, &refusal);
    if (!recipe || (recipe->gain < LEAST_GAIN_BESIDE_THREADS && site_option(site, OPTION_THREADS) &&
                    !sites->restructuring->is_forced)) {
        note_refusal(analysis->arena, site, refusal);
        return;
    }
    refusal = locate_site(analysis, site);
    if (!refusal)
        refusal = site->why_no_copy ? site->why_no_copy : why_no_loop_pragmas(analysis->unit);
    Option option = {OPTION_RESTRUCTURED, .guard = guard_copy(&recipe->guard),
                     .threshold = recipe->threshold, .recipe = recipe};
    if (!refusal && !sites->restructuring->is_forced)
        refusal = weigh_overhead(sites, site, &option);
    note_refusal(analysis->arena, site, refusal);
    if (refusal || (terms.wants_width && !guard_long_row(analysis->arena, &option.guard, loop)))
        return;
    site->restructured = option;
    site->blocked = (Option){0};
    site->why_not_blocked = NULL;
}
