#include "driver/tune/promise.h"

#include <math.h>

static const double LIKELY = 0.3, FAIR = 0.1, SLIM = 0.03, REMOTE = 0.003;

/* In seconds. Below this, it depends on the machine whether a run is worth a team of threads. */
static const double AMPLE = 2e-4;

/* So that loops with no measured share are still ordered by their chances. */
static const double LEAST_SHARE = 0.001;

static const double MUCH_IDLING = 0.08;

static bool is_borderline(const LoopUse *use)
{
    return use->seconds_each > LEAST_THREADED_RUN && use->seconds_each < AMPLE;
}

/* As three iterations do on two threads. */
static bool leaves_threads_idle(const LoopUse *use, int threads)
{
    const double trips = use->runs > 0 ? use->trips / use->runs : 0;
    return trips > 0 && 1 - trips / (ceil(trips / threads) * threads) > MUCH_IDLING;
}

/* Could the data make some iterations dearer than others? */
static bool may_vary(const Node *node)
{
    if (node->kind == NODE_IF || node->kind == NODE_SWITCH || node->kind == NODE_CONDITIONAL ||
        node->kind == NODE_CALL || node->kind == NODE_WHILE || node->kind == NODE_DO)
        return true;
    FOR_EACH_CHILD(child, node)
        if (may_vary(child))
            return true;
    return false;
}

static const Option *usual_option(const LoopUse *use)
{
    return use->file->plan->choices[use->site->number].option;
}

static double chance_of_schedule(const LoopUse *use, Schedule schedule)
{
    const Option *usual = usual_option(use);
    if (use->placing != PLACED_THREADED || !option_has_schedule(usual))
        return REMOTE;
    if (usual->schedule.is_dynamic)
        return schedule.is_dynamic || schedule.chunk ? SLIM : FAIR;
    if (!may_vary(loop_statement(use->site->loop)))
        return schedule.chunk == 1 ? REMOTE : SLIM;
    if (schedule.chunk == 1)
        return SLIM;
    return schedule.is_dynamic != is_borderline(use) ? LIKELY : FAIR; /* locks take time too */
}

/* Of taking the threads from a loop around this one. */
static double chance_of_depth(const LoopUse *use, int threads)
{
    const LoopUse *outer = outer_use(use);
    while (outer && outer->placing != PLACED_THREADED)
        outer = outer_use(outer);
    if (!outer || use->seconds_each <= LEAST_THREADED_RUN ||
        !option_has_schedule(usual_option(outer)))
        return REMOTE;
    if (leaves_threads_idle(outer, threads))
        return leaves_threads_idle(use, threads) ? SLIM : LIKELY;
    return is_borderline(use) ? REMOTE : SLIM;
}

static double chance_of_option(const LoopUse *use, const Option *option, int threads)
{
    const bool has_threads = option_uses_threads(option) || option_replaces_nest(option);
    if (use->placing == PLACED_NESTED && has_threads) {
        const bool keeps_lanes = !option->lanes == !usual_option(use)->lanes;
        return chance_of_depth(use, threads) * (keeps_lanes ? 1 : FAIR);
    }
    if (use->placing != PLACED_THREADED)
        return !has_threads ? SLIM : use->seconds_each > LEAST_THREADED_RUN ? LIKELY : REMOTE;
    if (leaves_threads_idle(use, threads) && option_has_schedule(usual_option(use)))
        return option->kind == OPTION_COLLAPSED ? LIKELY : FAIR;
    if (is_borderline(use))
        return FAIR;
    return has_threads ? SLIM : REMOTE;
}

static double chance_of_order(const LoopUse *use, int cache_percent)
{
    const bool is_near = cache_percent >= 25 && cache_percent <= 400;
    if (has_new_order(use->site))
        return is_near ? FAIR : SLIM;
    return is_near ? SLIM : REMOTE;
}

static double chance_of(const LoopUse *use, const Pin *change, int threads)
{
    if (change->is_tested)
        return LIKELY;
    if (change->has_min_work)
        return use->placing != PLACED_NESTED && is_borderline(use) ? LIKELY : REMOTE;
    if (change->has_schedule)
        return chance_of_schedule(use, change->schedule);
    if (change->order == NEST_ORDER_NEW)
        return chance_of_order(use, change->cache_percent);
    if (change->forbids_fusion || change->variant)
        return FAIR;
    const Option *option = option_of_word(use->file->analysis->arena, use->site, change->option);
    return option ? chance_of_option(use, option, threads) : 0; /* the way back to the default */
}

/* The shares are of the original's time, and threads have already cut some of them. */
double promise_of(const LoopUse *use, const Pin *change, int threads)
{
    const double share = use->share / (use->placing == PLACED_ALONE ? 1 : threads);
    return (share + LEAST_SHARE) * chance_of(use, change, threads);
}
