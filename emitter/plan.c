#include "emitter/plan.h"

#include "analysis/dump.h"
#include "emitter/cost.h"
#include "emitter/fusion.h"
#include "emitter/model/advice.h"
#include "emitter/teams/team.h"
#include "transform/device/offload.h"
#include "transform/pin.h"

#include <math.h>

/* With fewer calls, the last round leaves too many threads idle. */
enum { CALLS_PER_THREAD = 2 };

/* A learned model errs too, and overrules the analytic one only for at least this gain. */
static const double LEAST_LEARNED_GAIN = 1.05;

typedef struct {
    Plan *plan;
    size_t begin, end; /* site numbers */
    const Surroundings *surroundings;
    CostModel *model;
    const Forecast *forecast; /* or NULL */
} Group;

static const Option *find_option(const Site *site, OptionKind kind)
{
    const Option *option = site_option(site, kind);
    return option ? option : &site->options.items[0];
}

static const Site *find_cover(const Plan *plan, const Site *site)
{
    if (!site->parent)
        return NULL;
    const Choice *outer = &plan->choices[site->parent->number];
    const bool covers = option_uses_threads(outer->option) || option_replaces_nest(outer->option);
    return covers ? site->parent : outer->covered_by;
}

bool is_nested(const Choice *choice)
{
    return choice->covered_by || choice->surroundings->threaded_caller;
}

static bool checks_counts(const Plan *plan, const Option *option)
{
    FOR_EACH(const Check, check, option->guard.checks)
        if (check->kind == CHECK_NOT_NEGATIVE)
            return plan->sites->min_work && option->kernel->match->pattern->loop_count > 1 &&
                   option->kernel->match->rule->rule->kernel.least_count > 1;
    return false;
}

/* The rest of the plan does not know of these threads, so they must need nothing from it. */
const Option *kernel_fallback(const Plan *plan, const Site *site)
{
    const Choice *choice = &plan->choices[site->number];
    const Option *threads = find_option(site, OPTION_THREADS);
    const bool fits = choice->option->kind == OPTION_KERNEL && !choice->option->region &&
                      checks_counts(plan, choice->option) && !is_nested(choice) &&
                      threads->kind == OPTION_THREADS && !threads->region &&
                      !has_written_assertion(&threads->proof->assertions) &&
                      !site->loop->body->assertions.count && !site->loop->body->callees.count;
    return fits ? threads : NULL;
}

/* Nothing is left of the loops that a kernel replaces, nor of one that is shared out together with
 * the loop around it. */
static bool is_taken_over(const Plan *plan, const Site *site, const Site *cover)
{
    const Option *outer = cover ? plan->choices[cover->number].option : NULL;
    return outer && (option_replaces_nest(outer) ||
                     (option_takes_inner_loop(outer) && site->parent == cover));
}

/* A user's kernel may have static data, and threads that need more than a directive may change what
 * the names in the nest mean. */
static bool runs_under_threads(const Plan *plan, const Choice *choice)
{
    const KernelCall *call = choice->option->kernel;
    if (!option_calls_library(choice->option) &&
        (!call || !call->match->rule->kernel_file->is_builtin || !kernel_reuses_elements(call)))
        return false;
    const Site *cover = choice->covered_by;
    const Option *outer = cover ? plan->choices[cover->number].option : NULL;
    return !outer || (outer->kind == OPTION_THREADS && !outer->region && !cover->why_no_copy);
}

bool is_batch(const Plan *plan, const Site *site)
{
    const size_t end = site_end(plan->sites, site);
    for (size_t number = site->number + 1; number < end; number++)
        if (plan->choices[number].covered_by == site && plan->choices[number].option->kernel)
            return true;
    return false;
}

const Option *batch_option(const Plan *plan, const Site *site)
{
    Arena *arena = plan->sites->analysis->arena;
    const Option *threads = plan->choices[site->number].option;
    const Poly *count = poly_offset(arena, range_extent(arena, site->loop->body->range), 1);
    Option *option = arena_copy(arena, threads, sizeof *threads);
    option->guard = guard_copy(&threads->guard);
    if (!plan->sites->min_work || !poly_is_invariant(count) || !guard_admit(&option->guard, count))
        return threads;
    option->margins.items = NULL;
    option->margins.count = option->margins.capacity = 0;
    FOR_EACH(const Margin, margin, threads->margins)
        VEC_PUSH(arena, option->margins, *margin);
    VEC_PUSH(arena, option->margins, (Margin){{1, 1, {count}}, {.unit = CALLS_PER_THREAD}, true});
    return option;
}

/* A loop in lanes may have its text rewritten, and cannot make a call for each lane. */
static bool is_inside_lanes(const Plan *plan, const Site *site)
{
    for (site = site->parent; site; site = site->parent)
        if (plan->choices[site->number].option->lanes)
            return true;
    return false;
}

/* Each option may be taken with the site's recipe or without. */
static Gene count_choices(const Site *site)
{
    return (Gene)(site->options.count * (site->restructured.recipe ? 2 : 1));
}

/* Makes a consistent plan of any genome: the outer choice wins. Teams never nest, though SIMD and
 * some kernels may run under threads. */
static void decode(const Group *group, const Gene *genome)
{
    Plan *plan = group->plan;
    for (size_t number = group->begin; number < group->end; number++) {
        const Site *site = plan->sites->all.items[number];
        const size_t gene = obey_pin(site, genome[number - group->begin]);
        Choice choice = {&site->options.items[gene % site->options.count], find_cover(plan, site),
                         .surroundings = group->surroundings};
        const OptionKind kind = choice.option->kind;
        if (site->is_accepted)
            choice.option = find_option(site, OPTION_KERNEL);
        else if (group->surroundings->is_rewritten ||
                 is_taken_over(plan, site, choice.covered_by) ||
                 (option_is_function(choice.option) && is_inside_lanes(plan, site)))
            choice.option = find_option(site, OPTION_SERIAL);
        else if (is_nested(&choice) && !option_is_function(choice.option) &&
                 !runs_under_threads(plan, &choice))
            choice.option = find_option(site, kind == OPTION_THREADS_SIMD || kind == OPTION_SIMD
                                                  ? OPTION_SIMD
                                                  : OPTION_SERIAL);
        const Choice *outer = site->parent ? &plan->choices[site->parent->number] : NULL;
        if (outer)
            choice.restructured_by = outer->recipe ? site->parent : outer->restructured_by;
        if (gene >= site->options.count && !choice.restructured_by &&
            !group->surroundings->is_rewritten && !is_taken_over(plan, site, choice.covered_by))
            choice.recipe = site->restructured.recipe;
        plan->choices[number] = choice;
    }
}

static double measure(void *closure, const Gene *genome)
{
    const Group *group = closure;
    decode(group, genome);
    return predict_time(group->model, &group->plan->choices[group->begin]);
}

static double measure_by_forecast(void *closure, const Gene *genome)
{
    const Group *group = closure;
    decode(group, genome);
    return forecast_seconds(group->forecast, group->plan);
}

/* The analytic choice stands unless the learned model can judge it, and finds a better one. */
static const Gene *search_again(Group *group, SearchProblem problem, const SearchOptions *options,
                                const Gene *analytic)
{
    Text *trace = group->plan->trace;
    const double usual = measure_by_forecast(group, analytic);
    if (trace && isinf(usual))
        text_format(trace, "    the learned model defers: %s\n",
                    why_no_opinion(trace->arena, group->forecast, group->plan));
    else if (trace)
        text_add(trace, "    again, by the learned model\n");
    if (isinf(usual))
        return analytic;
    problem.measure = measure_by_forecast;
    const Gene *best = search_best(group->plan->sites->analysis->arena, &problem, options, trace);
    return LEAST_LEARNED_GAIN * measure_by_forecast(group, best) <= usual ? best : analytic;
}

static void search_group(Group *group, const Map *site_of_loop, const SearchOptions *options)
{
    Text *trace = group->plan->trace;
    const Sites *sites = group->plan->sites;
    const Site *root = sites->all.items[group->begin];
    const size_t count = group->end - group->begin;
    Arena *arena = sites->analysis->arena;
    group->model = cost_model_new(arena, sites, root, count, site_of_loop, NULL);
    Gene *option_counts = ARENA_ARRAY(arena, Gene, count);
    for (size_t i = 0; i < count; i++)
        option_counts[i] = count_choices(sites->all.items[group->begin + i]);
    if (trace) {
        dump_loop_label(trace, sites->analysis, root->loop);
        text_format(trace, "%zu site%s\n", count, count == 1 ? "" : "s");
    }
    const SearchProblem problem = {count, option_counts, measure, .closure = group};
    const Gene *best = search_best(arena, &problem, options, trace);
    group->forecast = forecast_nest(arena, sites, root);
    decode(group, group->forecast ? search_again(group, problem, options, best) : best);
}

Plan *plan_new(const Sites *sites, Text *trace)
{
    static const Surroundings nothing = {0};
    Plan *plan = ARENA_NEW(sites->analysis->arena, Plan);
    *plan = (Plan){sites, ARENA_ARRAY(sites->analysis->arena, Choice, sites->all.count), trace};
    FOR_EACH(Site *const, site, sites->all)
        plan->choices[(*site)->number] =
            (Choice){&(*site)->options.items[0], .surroundings = &nothing};
    return plan;
}

void plan_nest(Plan *plan, const Site *root, const Surroundings *surroundings,
               const Map *site_of_loop, const SearchOptions *options)
{
    const size_t end = site_end(plan->sites, root);
    for (size_t number = root->number; number < end;) {
        const Site *site = plan->sites->all.items[number];
        if (count_choices(site) == 1) {
            plan->choices[number++] =
                (Choice){&site->options.items[0], .surroundings = surroundings};
            continue;
        }
        Group group = {plan, number, site_end(plan->sites, site), .surroundings = surroundings};
        search_group(&group, site_of_loop, options);
        number = group.end;
    }
}

static void dump_membership(Text *out, const Team *team, const Site *site)
{
    text_format(out, ", in the team of %s", team->members.items[0].site->loop->id);
    FOR_EACH(const Member, member, team->members)
        if (member->site == site && member->waits)
            text_add(out, ", then a barrier");
}

void dump_plan(Text *out, const Plan *plan)
{
    FOR_EACH(Site *const, site, plan->sites->all) {
        const Choice *choice = &plan->choices[(*site)->number];
        dump_loop_label(out, plan->sites->analysis, (*site)->loop);
        if ((*site)->offloaded.offload)
            text_format(out, "on the device (%s), or else ",
                        variant_name((*site)->offloaded.offload->variant));
        text_format(out, "%s%s", choice->recipe ? "restructured, or else " : "",
                    option_name(choice->option));
        if (choice->covered_by)
            text_format(out, ", inside %s", choice->covered_by->loop->id);
        else if (choice->surroundings->threaded_caller)
            text_format(out, ", called inside %s", choice->surroundings->threaded_caller->loop->id);
        else if (choice->surroundings->may_be_in_team && option_uses_threads(choice->option))
            text_add(out, ", unless a team is running");
        if (choice->fusion)
            text_format(out, ", unless fused from %s on",
                        choice->fusion->members.items[0]->loop->id);
        if (choice->team)
            dump_membership(out, choice->team, *site);
        text_add_char(out, '\n');
    }
}
