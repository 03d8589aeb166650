#include "transform/computations/running.h"

#include "analysis/expression.h"
#include "analysis/running/keys.h"
#include "ast/print.h"
#include "transform/directives.h"
#include "transform/editable.h"
#include "transform/region/passes.h"

enum {
    /* Times the usual least work: two teams start, and a second core saves well under half. */
    WORK_FACTOR = 8,
    HISTOGRAM_WORK_FACTOR = 2,
    MAX_LOOPS_BETWEEN = 8, /* a histogram and its scatter */
    /* The tables of all blocks together should be small next to the loop. An inner loop is taken to
     * make several updates. */
    MOST_THREADS = 256,
    MOST_THREADS_ROUND_LOOP = 8,
    KEYS_PER_TRIP_ROUND_LOOP = 16,
};

static const double KEYS_PER_TRIP = 0.5;

static Computation computation_of(const RunningSum *sum)
{
    return sum->kind == RUNNING_SCATTER     ? COMPUTATION_COUNTING_SORT
           : sum->kind == RUNNING_HISTOGRAM ? COMPUTATION_HISTOGRAM
                                            : COMPUTATION_SCAN;
}

static const char *summarize(const Unit *unit, const RunningSum *sum)
{
    static const char *const phrases[] = {
        [RUNNING_SCAN] = "is a running sum",
        [RUNNING_FILTER] = "counts the elements that are kept",
        [RUNNING_SCATTER] = "is a running count for each key",
        [RUNNING_HISTOGRAM] = "is a bin that the data choose",
    };
    return format_string(unit->context->arena, "'%s' %s", print_excerpt(unit, sum->total),
                         phrases[sum->kind]);
}

static bool has_option(const Site *site)
{
    FOR_EACH(const Option, option, site->options)
        if (option_uses_threads(option) || option_replaces_nest(option))
            return true;
    return false;
}

/* With no need of atomic updates, or of keys that never repeat. */
static bool is_plainly_parallel(const Proof *proof)
{
    FOR_EACH(const Check, check, proof->guard.checks)
        if (check->kind == CHECK_INJECTIVE)
            return false;
    return is_parallel(proof) && !proof->atomics.count;
}

static bool holds_slow_step(const Loop *loop, const RunningSum *sum, const Node *node)
{
    const bool calls_math = node->kind == NODE_CALL && loop->body->math_call.node;
    const bool divides = (is_binary(node, TOKEN_SLASH) || is_binary(node, TOKEN_PERCENT)) &&
                         node_strip(node->binary.right)->kind != NODE_NUMBER;
    if ((divides || calls_math) && map_get(&sum->first_pass, node))
        return true;
    FOR_EACH_CHILD(child, node)
        if (holds_slow_step(loop, sum, child))
            return true;
    return false;
}

static const char *prepare(const Sites *sites, Site *site, Option *option, Passes *passes)
{
    Analysis *analysis = sites->analysis;
    const Loop *loop = site->loop;
    const RunningSum *sum = passes->sum;
    const char *refusal = locate_site(analysis, site);
    if (!refusal)
        refusal = spell_passes(analysis, loop, passes);
    if (refusal)
        return refusal;
    Sites terms = *sites;
    terms.min_work *= terms.min_work > INT64_MAX / WORK_FACTOR ? 1
                      : sum->kind == RUNNING_HISTOGRAM         ? HISTOGRAM_WORK_FACTOR
                                                               : WORK_FACTOR;
    refusal = prepare_threads(&terms, site, loop->body->range, option);
    guard_simplify(&option->guard);

    const bool has_inner_loop = loop->children.count;
    passes->most_threads = has_inner_loop && sum->entry ? MOST_THREADS_ROUND_LOOP : MOST_THREADS;
    passes->keys_per_trip = has_inner_loop ? KEYS_PER_TRIP_ROUND_LOOP : KEYS_PER_TRIP;
    /* A scatter works out each key twice, so if that is most of its work, two threads gain nothing.
     */
    passes->least_threads =
        sum->kind == RUNNING_SCATTER && holds_slow_step(loop, sum, loop_statement(loop)) ? 3 : 2;
    if (!sites->min_work)
        passes->least_threads = 0;
    return refusal;
}

static Option new_option(Arena *arena, const RunningSum *sum, Passes **passes)
{
    *passes = ARENA_NEW(arena, Passes);
    (*passes)->sum = sum;
    return (Option){OPTION_PASSES, sum->proof, .passes = *passes,
                    .computation = computation_of(sum)};
}

static bool is_unconditional_edit(const Site *site)
{
    return !site->settings.here.count && !site->settings.at_top.count;
}

/* The histogram then gets tables for blocks, in place of any other way to use threads. */
static const Handover *take_counts(const Sites *sites, Site *histogram, const Site *scatter,
                                   const RunningSum *cursors)
{
    Analysis *analysis = sites->analysis;
    const Loop *loop = histogram->loop;
    const RunningSum *counts = nest_is_left_alone(loop) ? NULL : find_running_sum(analysis, loop);
    Handover handover = {histogram, scatter, 0};
    if (!counts || counts->kind != RUNNING_HISTOGRAM ||
        !counts_same_keys(analysis, loop, counts, scatter->loop, cursors, &handover.shift))
        return NULL;
    Passes *passes = NULL;
    Option option = new_option(analysis->arena, counts, &passes);
    if (prepare(sites, histogram, &option, passes) || !is_unconditional_edit(histogram))
        return NULL;
    passes->handover = arena_copy(analysis->arena, &handover, sizeof handover);
    histogram->options.count = 1;
    VEC_PUSH(analysis->arena, histogram->options, option);
    recognize(sites, histogram,
              (Recognition){COMPUTATION_HISTOGRAM, .summary = summarize(analysis->unit, counts)});
    return passes->handover;
}

static const Handover *find_handover(const Sites *sites, const Site *scatter, const RunningSum *sum)
{
    const Node *block = scatter->loop->node->parent;
    if (sum->kind != RUNNING_SCATTER || block->kind != NODE_BLOCK ||
        !is_sought(sites, COMPUTATION_HISTOGRAM) || !is_unconditional_edit(scatter))
        return NULL;
    const Handover *found = NULL;
    for (size_t back = 1; !found && back <= MAX_LOOPS_BETWEEN && back <= scatter->number; back++) {
        Site *earlier = sites->all.items[scatter->number - back];
        const Passes *passes = VEC_LAST(earlier->options).passes;
        if (passes && passes->handover)
            break;
        if (earlier->loop->node->parent == block && !earlier->match)
            found = take_counts(sites, earlier, scatter, sum);
    }
    return found;
}

void offer_running_sum(const Sites *sites, Site *site)
{
    Analysis *analysis = sites->analysis;
    const Loop *loop = site->loop;
    /* Scans of many lines, say, are better run side by side. */
    for (const Site *outer = site; outer; outer = outer->parent)
        if (has_option(outer))
            return;
    if (nest_is_left_alone(loop) || is_plainly_parallel(loop->proof))
        return;
    const RunningSum *sum = find_running_sum(analysis, loop);
    if (!sum || !is_sought(sites, computation_of(sum)))
        return;
    Passes *passes = NULL;
    Option option = new_option(analysis->arena, sum, &passes);
    const char *why_not = sum->why_not ? sum->why_not : prepare(sites, site, &option, passes);
    recognize(sites, site,
              (Recognition){option.computation, summarize(analysis->unit, sum), why_not});
    if (why_not)
        return;
    passes->handover = find_handover(sites, site, sum);
    if (passes->handover && passes->least_threads)
        passes->least_threads = 2;
    VEC_PUSH(analysis->arena, site->options, option);
}
