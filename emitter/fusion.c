#include "emitter/fusion.h"

#include "analysis/loops/stretch.h"
#include "transform/directives.h"
#include "transform/editable.h"
#include "transform/pin.h"
#include "transform/simd/simd.h"

enum {
    MAX_MEMBERS = 6,
    LEAST_INNER_TRIPS = 32,
    /* Times the least work. Nests that share only their outer loop save no loads, just misses, so
     * they gain nothing until their arrays outgrow the caches. */
    UNCACHED_WORK = 128,
};

static const double LEAST_GAIN = 1.15;

/* What the plan gives the members, which the fused loop must have too. */
typedef struct {
    bool threads, lanes;
} Demands;

/* False if the plan has something for the nest that fusion would lose. */
static bool add_demands(const Plan *plan, const Site *member, Demands *demands)
{
    const bool is_forced = plan->sites->restructuring->is_forced;
    for (size_t number = member->number; number < site_end(plan->sites, member); number++) {
        const Choice *choice = &plan->choices[number];
        const Option *option = choice->option;
        if (option_replaces_nest(option) || option->in_step ||
            plan->sites->all.items[number]->stands_alone ||
            plan->sites->all.items[number]->replaced_by)
            return false;
        const bool has_threads = option_uses_threads(option);
        if (!is_forced &&
            (choice->recipe || option->region || lanes_rewrite_loop(option->lanes) ||
             option_takes_inner_loop(option) || (has_threads && number != member->number)))
            return false;
        demands->threads |= has_threads;
        demands->lanes |= option->lanes != NULL;
    }
    return true;
}

static bool can_be_member(const Plan *plan, Site *site)
{
    Analysis *analysis = plan->sites->analysis;
    const Loop *loop = site->loop;
    const Choice *choice = &plan->choices[site->number];
    return loop->node->parent->kind == NODE_BLOCK && !loop->body->obstacle && !site->stands_alone &&
           !loop->why_left_alone && !has_written_assertion(&loop->assertions) &&
           !(loop->pin && loop->pin->forbids_fusion) && !is_nested(choice) &&
           !choice->restructured_by && !choice->surroundings->is_rewritten &&
           !why_no_threads_in(analysis, loop) && !locate_site(analysis, site) &&
           !site->why_no_copy && !site->settings.here.count && !site->settings.at_top.count;
}

/* A quick look, which spares most neighbours a second reading. */
static bool count_alike(const Header *a, const Header *b)
{
    return a->index && b->index && a->start && b->start && a->relation == b->relation &&
           node_equal(a->start, b->start) && node_equal(a->bound, b->bound);
}

/* The site just after `site`, if it may be fused with it; or NULL. */
static Site *next_member(const Plan *plan, Site *site)
{
    const Sites *sites = plan->sites;
    const size_t end = site_end(sites, site);
    Site *next = end < sites->all.count ? sites->all.items[end] : NULL;
    return next && site->loop->node->next == next->loop->node &&
                   count_alike(&site->loop->header, &next->loop->header) &&
                   can_be_member(plan, site) && can_be_member(plan, next) &&
                   are_neighbours(sites->analysis->unit->input, site, next)
               ? next
               : NULL;
}

static bool has_lanes_throughout(const Part *part)
{
    if (is_innermost(part))
        return part->facts.running == RUN_IN_LANES || part->facts.running == RUN_IN_LANES_IF_ABLE;
    FOR_EACH(Part *const, child, part->children)
        if (!has_lanes_throughout(*child))
            return false;
    return true;
}

static bool meets_demands(const Recipe *recipe, Demands demands)
{
    FOR_EACH(const Check, check, recipe->guard.checks)
        if (check_scans(check))
            return false;
    return recipe->uses_threads == demands.threads &&
           (!demands.lanes || has_lanes_throughout(recipe->root));
}

/* The first member alone must be worth threads, and no inner loop too short for its lanes. */
static bool guard_sizes(const Sites *sites, Option *option)
{
    Guard *guard = &option->guard;
    const RegularNest *nest = option->recipe->nest;
    FOR_EACH(const Range *const, range, nest->ranges) {
        const Poly *trips = count_trips(guard->arena, *range).symbolic;
        if ((*range)->parent && trips &&
            !guard_not_negative(guard, poly_offset(guard->arena, trips, -LEAST_INNER_TRIPS)))
            return false;
    }
    guard_simplify(guard);
    const Range *first = nest->ranges.items[0];
    const double least_work =
        (double)sites->min_work *
        (double)(nest->loop->height > 1 ? UNCACHED_WORK : gain_from_vectors(sites, first));
    return find_threshold(first, least_work, true, guard, &option->threshold);
}

/* Of the stretches that begin at the site, the longest that pays; or NULL. */
static const Fusion *find_fusion(const Plan *plan, Site *first)
{
    const Sites *sites = plan->sites;
    Analysis *analysis = sites->analysis;
    const bool is_forced = sites->restructuring->is_forced;
    const Fusion *best = NULL;
    Members members = {0};
    Demands demands = {0};
    for (Site *site = first; site && members.count < MAX_MEMBERS; site = next_member(plan, site)) {
        if (!add_demands(plan, site, &demands))
            break;
        VEC_PUSH(analysis->arena, members, site);
        if (site == first)
            continue;
        const char *ignored = NULL;
        const Recipe *recipe =
            find_recipe(analysis, make_stretch(analysis, first->loop, members.count),
                        sites->restructuring, demands.threads, false, &ignored);
        if (!recipe || !(is_forced || meets_demands(recipe, demands)))
            break;
        Fusion fusion = {
            members, {OPTION_RESTRUCTURED, .guard = guard_copy(&recipe->guard), .recipe = recipe}};
        if (is_forced || (recipe->gain >= LEAST_GAIN && guard_sizes(sites, &fusion.option)))
            best = arena_copy(analysis->arena, &fusion, sizeof fusion);
    }
    return best;
}

void fuse_neighbours(Plan *plan)
{
    const Sites *sites = plan->sites;
    /* With no least work, the loops get threads as they stand. */
    if (!restructure_allows(sites->restructuring, "fuse") ||
        !(sites->min_work || sites->restructuring->is_forced) ||
        why_no_loop_pragmas(sites->analysis->unit))
        return;
    for (size_t number = 0; number < sites->all.count;) {
        Site *site = sites->all.items[number];
        const Fusion *fusion = next_member(plan, site) ? find_fusion(plan, site) : NULL;
        const size_t end = fusion ? site_end(sites, VEC_LAST(fusion->members)) : number + 1;
        for (; number < end; number++)
            plan->choices[number].fusion = fusion;
    }
}
