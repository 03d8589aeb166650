#include "transform/computations/lockstep.h"

#include "analysis/lockstep/lockstep.h"
#include "transform/overhead.h"
#include "transform/site.h"

#include <math.h>

/* The lines that are left over run on one thread, so each thread should have a few groups. */
enum { GROUPS_PER_THREAD = 2 };
static const double least_gain = 1.5;

/* More lines side by side leave fewer over, so the lines of a perfect nest are taken together. */
static bool is_better_served_inside(const Sites *sites, const Site *site, int depth)
{
    for (size_t number = site->number; number < site_end(sites, site); number++) {
        const Site *inner = sites->all.items[number];
        const bool is_own = number < site->number + (size_t)depth;
        if (inner->loop->why_left_alone || (is_own && inner->restructured.recipe))
            return true;
        FOR_EACH(const Option, option, inner->options)
            if (is_own ? option_replaces_nest(option) : option->in_step != NULL)
                return true;
    }
    return false;
}

static bool guard_lines(const Sites *sites, const Lockstep *lockstep, Option *option)
{
    Arena *arena = sites->analysis->arena;
    Guard *guard = &option->guard;
    const double lanes = LOCKSTEP_VECTOR_BYTES / (double)type_size(lockstep->number);
    Margin enough = {{.unit = 1}, {.unit = GROUPS_PER_THREAD * lanes}, true};
    for (int level = 0; level < lockstep->depth; level++) {
        const Range *range = lockstep->ranges[level];
        const Poly *extent = range_extent(arena, range);
        Span start;
        int64_t step = 0;
        if (!guard_runs(guard, range) || !guard_admit(guard, range->start) ||
            !guard_admit(guard, extent) || !range_fixed_step(arena, range, &step) ||
            !unit_editable(sites->analysis->unit, range->loop->header.start->tokens, &start))
            return false;
        enough.work.unit /= fabs((double)step);
        enough.work.factors[enough.work.count++] = poly_offset(arena, extent, 1);
    }
    FOR_EACH(Room *const, room, lockstep->rooms) {
        const Copy *copy = (*room)->copy;
        if (copy && !copy->place->base.object &&
            !(guard_not_negative(guard, copy->extent.first) &&
              guard_admit(guard, copy->extent.last)))
            return false;
    }
    return find_threshold(lockstep->ranges[0], (double)sites->min_work, true, guard,
                          &option->threshold) &&
           (!sites->min_work || demand_margin(option, enough));
}

/* Gives the reason why not, or NULL. */
static const char *add_option(const Sites *sites, Site *site, const Proof *proof)
{
    Analysis *analysis = sites->analysis;
    const char *why_not = site->why_no_copy;
    const Lockstep *lockstep =
        why_not ? NULL : find_lockstep(analysis, site->loop, proof, &why_not);
    if (!lockstep)
        return why_not;
    if (sites->min_work && lockstep->gain < least_gain)
        return "too much of a line would be done for one lane after another";
    Option in_step = {OPTION_LOCKSTEP, proof, .guard = guard_copy(&proof->guard),
                      .lockstep = lockstep};
    if (!guard_lines(sites, lockstep, &in_step))
        return "its lines are too few, or cannot be counted before it starts";
    FOR_EACH(const Poly *const, extent, lockstep->block_extents) {
        const Poly *spare =
            poly_offset(analysis->arena, poly_scale(analysis->arena, *extent, -1), MAX_BLOCK - 1);
        if (!guard_not_negative(&in_step.guard, spare))
            return "its blocks may be large";
    }
    guard_simplify(&in_step.guard);

    Option threads = *site_option(site, OPTION_THREADS);
    threads.in_step = arena_copy(analysis->arena, &in_step, sizeof in_step);
    threads.computation = COMPUTATION_BLOCK_LINES;
    VEC_PUSH(analysis->arena, site->options, threads);
    return NULL;
}

static bool is_nest_of_lines(const Site *site)
{
    const Loop *loop = site->loop;
    return site_option(site, OPTION_THREADS) && loop->collapsed && solves_lines(loop) &&
           solves_lines(loop->children.items[0]);
}

void offer_lockstep(const Sites *sites, Site *site)
{
    const Loop *loop = site->loop;
    if (!is_sought(sites, COMPUTATION_BLOCK_LINES) || !site_option(site, OPTION_THREADS) ||
        !solves_lines(loop))
        return;
    const bool is_nest = is_nest_of_lines(site);
    if ((!is_nest && site->parent && is_nest_of_lines(site->parent)) ||
        is_better_served_inside(sites, site, 1 + is_nest))
        return;
    const char *why_not = add_option(sites, site, is_nest ? loop->collapsed : loop->proof);
    recognize(sites, site, (Recognition){COMPUTATION_BLOCK_LINES, .why_not = why_not});
}
