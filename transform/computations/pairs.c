#include "transform/computations/pairs.h"

#include "analysis/library.h"
#include "analysis/shapes/shape.h"
#include "transform/editable.h"
#include "transform/simd/math.h"

enum { LEAST_PARTNERS = 32 }; /* with fewer, the call costs more than the lanes gain */

static const char *why_not_in_lanes(const Analysis *analysis, const Pairs *pairs)
{
    if (!analysis->options.may_reorder_floats)
        return "--fp keeps its sums in order";
    if (analysis->hazards.float_environment)
        return "the program uses the floating-point environment";
    FOR_EACH(Quantity *const, each, pairs->trial.graph.all) {
        const Quantity *call = *each;
        if (call->kind != QUANTITY_CALL || call_kind(call->call) != CALL_MATH)
            continue;
        if (analysis->hazards.errno_mention || analysis->hazards.errno_read)
            return "its math calls may set errno, which the program uses";
        if (call->is_needed && call->varies && !calls_family(call->call, "sqrt") &&
            !basic_vector_function(call->call))
            return format_string(analysis->arena, "%s() has no vector version", call->name);
    }
    FOR_EACH(const Check, check, pairs->guard.checks)
        if (check_scans(check))
            return "its rows would have to be checked again for each body";
    return NULL;
}

/* A recipe copies each partner once for many bodies, and so is faster, but not past a branch. */
static bool is_left_to_recipe(const Site *site, const Pairs *pairs)
{
    const Recipe *recipe = site->parent ? site->parent->restructured.recipe : NULL;
    return recipe && !pairs->has_choices && !site->loop->body->range->children.count;
}

static bool is_claimed(const Sites *sites, const Site *site)
{
    if (!is_sought(sites, COMPUTATION_FORCES) || has_written_assertion(&site->loop->assertions) ||
        nest_is_left_alone(site->loop) || sites->restructuring->is_forced)
        return true;
    for (const Site *outer = site; outer; outer = outer->parent)
        FOR_EACH(const Option, option, outer->options)
            if (option_replaces_nest(option))
                return true;
    return false;
}

/* Inside a loop over the bodies there are never partners enough for a team to beat the lanes. */
static void withdraw_rivals(const Sites *sites, Site *site)
{
    size_t kept = 0;
    FOR_EACH(const Option, option, site->options)
        if (!site->parent || !option_uses_threads(option))
            site->options.items[kept++] = *option;
    site->options.count = kept;
    for (const Site *outer = site; outer; outer = outer->parent)
        sites->all.items[outer->number]->restructured = (Option){0};
}

/* The name goes to the whole nest if that has the shape, whichever way it is served. */
static void name_forces(const Sites *sites, Site *site, const char *why_not)
{
    const Site *outer = site->parent;
    if (outer && shape_of(sites->analysis, outer->loop) == SHAPE_FORCES)
        site = sites->all.items[outer->number];
    if (!why_not || !site->restructured.recipe)
        recognize(sites, site, (Recognition){COMPUTATION_FORCES, .why_not = why_not});
}

void offer_pairs(const Sites *sites, Site *site)
{
    Analysis *analysis = sites->analysis;
    const Pairs *pairs = is_claimed(sites, site) ? NULL : find_pairs(analysis, site->loop);
    if (!pairs || is_left_to_recipe(site, pairs))
        return;
    Option option = {OPTION_PAIRS, .guard = guard_copy(&pairs->guard), .pairs = pairs,
                     .computation = COMPUTATION_FORCES};
    const char *why_not = pairs->why_not ? pairs->why_not : why_not_in_lanes(analysis, pairs);
    why_not = why_not ? why_not : locate_site(analysis, site);
    why_not = why_not ? why_not : site->why_no_copy;
    if (!why_not && sites->min_work &&
        !guard_not_negative(&option.guard,
                            poly_offset(analysis->arena, pairs->count, -LEAST_PARTNERS)))
        why_not = "it has too few partners";
    name_forces(sites, site, why_not);
    if (why_not)
        return;
    guard_simplify(&option.guard);
    withdraw_rivals(sites, site);
    VEC_PUSH(analysis->arena, site->options, option);
}
