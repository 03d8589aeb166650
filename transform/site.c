#include "transform/site.h"

#include "analysis/dump.h"
#include "analysis/expression.h"
#include "analysis/scalars/usage.h"
#include "transform/computations/lockstep.h"
#include "transform/computations/rehearsed.h"
#include "transform/computations/running.h"
#include "transform/computations/shapes.h"
#include "transform/computations/sparse.h"
#include "transform/directives.h"
#include "transform/editable.h"
#include "transform/overhead.h"
#include "transform/pin.h"
#include "transform/restructure/offer.h"

const Option *site_option(const Site *site, OptionKind kind)
{
    FOR_EACH(const Option, option, site->options)
        if (option->kind == kind)
            return option;
    return NULL;
}

bool option_uses_threads(const Option *option)
{
    return option->kind == OPTION_THREADS || option->kind == OPTION_THREADS_SIMD ||
           option->kind == OPTION_PASSES || option_takes_inner_loop(option);
}

bool option_replaces_nest(const Option *option)
{
    return option->kind == OPTION_KERNEL || option_is_function(option) ||
           option_calls_library(option);
}

bool option_is_function(const Option *option)
{
    return option->sampler || option->pairs;
}

bool option_calls_library(const Option *option)
{
    return option->delay || option->paths;
}

bool option_takes_inner_loop(const Option *option)
{
    return option->kind == OPTION_COLLAPSED || option->kind == OPTION_PIPELINE;
}

const char *option_name(const Option *option)
{
    static const char *const names[] = {"serial",           "simd",
                                        "threads",          "threads and simd",
                                        "kernel",           "threads over two loops",
                                        "pipeline",         "restructured",
                                        "trials in blocks", "shortest paths in blocks",
                                        "steps in blocks",  "threads in two passes",
                                        "partners in lanes"};
    if (option->in_step || option->lockstep)
        return "lines in step";
    return option->kernel && option->kernel->doubt ? "kernel, " ACCEPTED_NOT_PROVED
                                                   : names[option->kind];
}

/* The normal form of a loop with a counter of ours begins after the first clause. */
static const char *hoist_first_clause(const Unit *unit, const Loop *loop, Option *option)
{
    if (!loop->body->has_own_counter || !first_clause(loop))
        return NULL;
    Region *region = ARENA_NEW(unit->context->arena, Region);
    option->region = region;
    return unit_editable(unit, first_clause(loop)->tokens, &region->first_clause)
               ? NULL
               : "its header comes from a macro";
}

static const char *try_rule(const Sites *sites, const Site *site, const NestMatch *match,
                            Option *option)
{
    if (nest_is_left_alone(site->loop))
        return "a loop inside it must be left as it is";
    if (site->why_no_copy)
        return site->why_no_copy;
    const char *why_not = prepare_kernel(sites->analysis, match, sites->min_work, &option->guard,
                                         &option->threshold, &option->kernel);
    if (!why_not)
        why_not = hoist_first_clause(sites->analysis->unit, site->loop, option);
    return why_not ? why_not : why_no_guest(sites->guests, match->rule, option->kernel->hole_type);
}

static void offer_kernel(const Sites *sites, Site *site)
{
    Option best = {0};
    FOR_EACH(RuleTrial, trial, site->trials) {
        Option option = {.kind = OPTION_KERNEL};
        trial->why_not = try_rule(sites, site, trial->match, &option);
        trial->doubt = trial->why_not ? NULL : option.kernel->doubt;
        if (!trial->why_not && (!best.kernel || (best.kernel->doubt && !option.kernel->doubt)))
            best = option;
    }
    if (!best.kernel) {
        site->why_no_kernel = site->trials.items[0].why_not;
        return;
    }
    site->match = best.kernel->match;
    guard_simplify(&best.guard);
    if (best.kernel->doubt)
        site->proposed = best;
    else
        VEC_PUSH(sites->analysis->arena, site->options, best);
}

static void offer(const Sites *sites, Site *site)
{
    const Loop *loop = site->loop;
    VEC_PUSH(sites->analysis->arena, site->options, (Option){.kind = OPTION_SERIAL});
    if (!is_parallel(loop->proof) && !loop->pipeline && !site->match)
        return;
    const char *refusal =
        loop->why_left_alone ? loop->why_left_alone : locate_site(sites->analysis, site);
    if (refusal) {
        site->why_no_threads = site->why_no_kernel = refusal;
        FOR_EACH(RuleTrial, trial, site->trials)
            trial->why_not = refusal;
        return;
    }
    if (is_parallel(loop->proof))
        offer_directives(sites, site);
    else if (loop->pipeline)
        offer_pipeline(sites, site);
    FOR_EACH(Option, option, site->options)
        guard_simplify(&option->guard);
    if (site->match)
        offer_kernel(sites, site);
}

/* Such a loop is as a rule the program's hot one, and those inside it are tiny. With --min-work=0
 * they would start millions of teams that --fp=fast does not, so they keep the usual threshold. */
static bool is_inside_ordered_sum(const Loop *loop)
{
    for (loop = loop->parent; loop; loop = loop->parent)
        if (loop->proof && loop->proof->keeps_bits && !is_parallel(loop->proof))
            return true;
    return false;
}

static void add_trials(Arena *arena, Site *site, const NestMatchVec *matches, size_t *next)
{
    for (; *next < matches->count && matches->items[*next].loop == site->loop; ++*next) {
        VEC_PUSH(arena, site->trials, (RuleTrial){.match = &matches->items[*next]});
        site->match = site->trials.items[0].match;
    }
}

size_t site_end(const Sites *sites, const Site *site)
{
    size_t low = site->number + 1, high = sites->all.count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (sites->all.items[middle]->loop->keyword < site->loop->node->tokens.end)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

Sites *offer_options(Analysis *analysis, const NestMatches *matches, int64_t min_work,
                     const RestructureOptions *restructuring, const Adviser *adviser)
{
    Arena *arena = analysis->arena;
    Sites *sites = ARENA_NEW(arena, Sites);
    sites->analysis = analysis;
    sites->min_work = min_work;
    sites->restructuring = restructuring;
    sites->adviser = adviser;
    sites->guests = ARENA_NEW(arena, Guests);
    sites->guests->host = analysis->unit;
    sites->sought = matches->sought;
    size_t next_match = 0, next_miss = 0;
    FOR_EACH(Loop *const, loop, analysis->loops) {
        Site *site = ARENA_NEW(arena, Site);
        site->number = sites->all.count;
        site->loop = *loop;
        site->parent = (*loop)->parent ? map_get(&sites->site_of_loop, (*loop)->parent) : NULL;
        add_trials(arena, site, &matches->matches, &next_match);
        add_trials(arena, site, &matches->misses, &next_miss);
        VEC_PUSH(arena, sites->all, site);
        map_set(arena, &sites->site_of_loop, *loop, site);
        Sites terms = pinned_terms(sites, *loop);
        if (!min_work && is_inside_ordered_sum(*loop))
            terms.min_work = DEFAULT_MIN_WORK;
        offer(&terms, site);
        offer_rehearsed(&terms, site);
        offer_sampler(&terms, site);
        offer_paths(&terms, site);
        offer_elimination(&terms, site);
        offer_running_sum(&terms, site);
        balance_sparse_rows(&terms, site);
    }
    FOR_EACH(Site *const, site, sites->all) {
        const Sites terms = pinned_terms(sites, (*site)->loop);
        offer_restructuring(&terms, *site);
    }
    FOR_EACH(Site *const, site, sites->all) {
        const Sites terms = pinned_terms(sites, (*site)->loop);
        offer_pairs(&terms, *site);
    }
    recognize_shapes(sites);
    for (size_t number = sites->all.count; number-- > 0;) {
        const Sites terms = pinned_terms(sites, sites->all.items[number]->loop);
        offer_lockstep(&terms, sites->all.items[number]);
    }
    return sites;
}

static bool is_same_base_throughout(const Analysis *analysis, Base base, const Loop *outer)
{
    const Symbol *pointer =
        base.pointer && base.pointer->node ? variable_of(base.pointer->node) : NULL;
    return base.object || (pointer && !count_writes(analysis, pointer, outer->node->tokens));
}

/* Each loop has atoms of its own, so pointers are compared by their variables. */
static bool is_same_base(Base inner, Base outer)
{
    if (inner.kind != outer.kind || inner.object)
        return inner.kind == outer.kind && inner.object == outer.object;
    return outer.pointer->node &&
           variable_of(inner.pointer->node) == variable_of(outer.pointer->node);
}

/* A check that keeps two bases apart over the whole nest does so over any part of it. */
static bool is_kept_apart(const Guard *outer, Base a, Base b)
{
    FOR_EACH(const Check, check, outer->checks)
        for (int side = 0; side < 2 && check->kind == CHECK_APART; side++)
            if (is_same_base(a, check->footprints[side].place->base) &&
                is_same_base(b, check->footprints[!side].place->base))
                return true;
    return false;
}

bool is_checked_by(const Sites *sites, const Option *option, const Site *threaded,
                   const Option *threaded_option)
{
    FOR_EACH(const Check, check, option->guard.checks) {
        if (check->kind != CHECK_APART && check->kind != CHECK_APART_OR_SAME)
            return false;
        const Base a = check->footprints[0].place->base, b = check->footprints[1].place->base;
        if (!is_same_base_throughout(sites->analysis, a, threaded->loop) ||
            !is_same_base_throughout(sites->analysis, b, threaded->loop) ||
            !is_kept_apart(&threaded_option->guard, a, b))
            return false;
    }
    return true;
}

static void dump_conditions(Text *out, const char *label, const StringVec *conditions)
{
    FOR_EACH(const char *const, condition, *conditions)
        text_format(out, "    %s %s\n", label, *condition);
}

void dump_options(Text *out, const Sites *sites)
{
    FOR_EACH(Site *const, each, sites->all) {
        const Site *site = *each;
        dump_loop_label(out, sites->analysis, site->loop);
        text_format(out, "%s\n", verdict_name(site->loop->proof->verdict));
        FOR_EACH(const Option, option, site->options) {
            text_format(out, "    %s", option_name(option));
            if (option->guard.checks.count)
                text_format(out, ", if %s", guard_text(&option->guard));
            if (option->threshold.factors.count)
                text_format(out, ", if %s",
                            threshold_text(sites->analysis->arena, &option->threshold));
            FOR_EACH(const Margin, margin, option->margins)
                text_format(out, ", if %s", margin_text(sites->analysis->arena, margin));
            text_add_char(out, '\n');
        }
        if (site->restructured.recipe)
            dump_recipe(out, site->restructured.recipe);
        if (site->blocked.blocking)
            text_format(out, "    %s, if %s\n", site->blocked.blocking->summary,
                        guard_text(&site->blocked.guard));
        if (site->why_no_threads)
            text_format(out, "    no threads: %s\n", site->why_no_threads);
        if (site->match && site->why_no_kernel)
            text_format(out, "    no kernel: %s\n", site->why_no_kernel);
        dump_conditions(out, "only in builds where", &site->settings.here);
        dump_conditions(out, "only in builds that begin with", &site->settings.at_top);
    }
}
