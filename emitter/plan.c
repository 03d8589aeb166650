#include "emitter/plan.h"

#include "analysis/dump.h"
#include "emitter/cost.h"

typedef struct {
    Plan *plan;
    size_t begin, end; /* site numbers */
    CostModel *model;
} Group;

size_t site_end(const Sites *sites, const Site *site)
{
    size_t end = site->number + 1;
    while (end < sites->all.count &&
           sites->all.items[end]->loop->keyword < site->loop->node->tokens.end)
        end++;
    return end;
}

static const Option *find_option(const Site *site, OptionKind kind)
{
    FOR_EACH(const Option, option, site->options)
        if (option->kind == kind)
            return option;
    return &site->options.items[0];
}

static const Site *find_cover(const Plan *plan, const Site *site)
{
    if (!site->parent)
        return NULL;
    const Choice *outer = &plan->choices[site->parent->number];
    const bool covers = option_uses_threads(outer->option) || outer->option->kind == OPTION_KERNEL;
    return covers ? site->parent : outer->covered_by;
}

/* Makes a consistent plan of any genome: the outer choice wins. Teams never nest, though SIMD may
 * run under threads, and nothing is left of the loops that a kernel replaces. */
static void decode(const Group *group, const Gene *genome)
{
    Plan *plan = group->plan;
    for (size_t number = group->begin; number < group->end; number++) {
        const Site *site = plan->sites->all.items[number];
        const Option *option = &site->options.items[genome[number - group->begin]];
        const Site *cover = find_cover(plan, site);
        if (cover) {
            const bool keeps_simd =
                (option->kind == OPTION_SIMD || option->kind == OPTION_THREADS_SIMD) &&
                plan->choices[cover->number].option->kind != OPTION_KERNEL;
            option = find_option(site, keeps_simd ? OPTION_SIMD : OPTION_SERIAL);
        }
        plan->choices[number] = (Choice){option, cover};
    }
}

static double measure(void *closure, const Gene *genome)
{
    const Group *group = closure;
    decode(group, genome);
    return predict_time(group->model, &group->plan->choices[group->begin]);
}

static void search_group(Group *group, const SearchOptions *options, Text *trace)
{
    const Sites *sites = group->plan->sites;
    const Site *root = sites->all.items[group->begin];
    const size_t count = group->end - group->begin;
    Arena *arena = sites->analysis->arena;
    group->model = cost_model_new(arena, sites, root, count);
    Gene *option_counts = ARENA_ARRAY(arena, Gene, count);
    for (size_t i = 0; i < count; i++)
        option_counts[i] = (Gene)sites->all.items[group->begin + i]->options.count;
    if (trace) {
        dump_loop_label(trace, sites->analysis, root->loop);
        text_format(trace, "%zu site%s\n", count, count == 1 ? "" : "s");
    }
    decode(group, search_best(arena, &(SearchProblem){count, option_counts, measure, group},
                              options, trace));
}

Plan *choose_plan_with(const Sites *sites, const SearchOptions *options, Text *trace)
{
    Plan *plan = ARENA_NEW(sites->analysis->arena, Plan);
    *plan = (Plan){sites, ARENA_ARRAY(sites->analysis->arena, Choice, sites->all.count)};
    for (size_t number = 0; number < sites->all.count;) {
        const Site *site = sites->all.items[number];
        if (site->options.count == 1) {
            plan->choices[number++].option = &site->options.items[0];
            continue;
        }
        Group group = {plan, number, site_end(sites, site), NULL};
        search_group(&group, options, trace);
        number = group.end;
    }
    return plan;
}

Plan *choose_plan(const Sites *sites, Text *trace)
{
    return choose_plan_with(sites, &default_search_options, trace);
}

void dump_plan(Text *out, const Plan *plan)
{
    FOR_EACH(Site *const, site, plan->sites->all) {
        const Choice *choice = &plan->choices[(*site)->number];
        dump_loop_label(out, plan->sites->analysis, (*site)->loop);
        text_add(out, option_name(choice->option));
        if (choice->covered_by)
            text_format(out, ", inside %s", choice->covered_by->loop->id);
        text_add_char(out, '\n');
    }
}
