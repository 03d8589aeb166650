#include "emitter/outcome/explanation.h"

#include "analysis/lockstep/lockstep.h"
#include "emitter/blocking/blocking.h"
#include "emitter/device/stream.h"
#include "emitter/device/traffic.h"
#include "emitter/fusion.h"
#include "emitter/kernel/call.h"
#include "emitter/outcome/in_force.h"
#include "emitter/region/disturbance.h"
#include "emitter/teams/team.h"
#include "transform/overhead.h"
#include "transform/region/copies.h"
#include "transform/region/passes.h"

#include <string.h>

static unsigned line_of(const Plan *plan, const Site *site)
{
    const Unit *unit = plan->sites->analysis->unit;
    const Position keyword = unit->input->tokens.items[site->loop->keyword].span.begin;
    return source_locate(&unit->context->sources, keyword).line;
}

static void explain_conditions(Text *out, const Site *site, const Option *option)
{
    Text checks = text_new(out->arena);
    if (option->guard.checks.count)
        text_add(&checks, guard_text(&option->guard));
    if (option->kind == OPTION_KERNEL)
        describe_kernel_checks(&checks, option->kernel);
    if (option->proof && option->proof->skeleton) {
        text_separate(&checks, ", and ");
        text_add(&checks, "a rehearsal of one iteration shows that they keep apart");
    }
    if (checks.length)
        text_format(out, "; checked at run time: %s", checks.bytes);
    if (option->threshold.factors.count)
        text_format(out, "; only when %s", threshold_text(out->arena, &option->threshold));
    FOR_EACH(const Margin, margin, option->margins)
        text_format(out, "; only when %s", margin_text(out->arena, margin));
    const char *separator = "; only in builds where ";
    const StringVec *const lists[] = {&site->settings.at_top, &site->settings.here};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        FOR_EACH(const char *const, condition, *lists[i]) {
            text_format(out, "%s%s", separator, *condition);
            separator = " && ";
        }
}

static void explain_accumulator(Text *out, const Proof *proof, const char *name,
                                Reduction reduction, const Type *number)
{
    const bool rounds = number->kind == TYPE_FLOATING && reduction <= REDUCE_PRODUCT;
    text_format(out, "; '%s' is accumulated %s", name,
                !rounds              ? "separately by each thread"
                : proof->needs_order ? "in another order, the same for any number of threads"
                                     : "in another order");
}

static void explain_sharing(Text *out, const Proof *proof)
{
    FOR_EACH(const SharedScalar, scalar, proof->scalars) {
        const Symbol *variable = scalar->variable;
        if (scalar->restarting)
            text_format(out, "; '%s' is watched for NaNs, each of which restarts it",
                        variable->name->text);
        else if (scalar->contest)
            text_format(out, "; ties for '%s' are broken as in the serial loop",
                        variable->name->text);
        else if (scalar->sharing == SHARE_COMPANION)
            text_format(out, "; '%s' follows '%s', with ties broken as in the serial loop",
                        variable->name->text, scalar->leader->name->text);
        else if (scalar->reduction && variable->type->kind == TYPE_FLOATING &&
                 scalar->reduction <= REDUCE_PRODUCT)
            explain_accumulator(out, proof, variable->name->text, scalar->reduction,
                                variable->type);
    }
    FOR_EACH(const AtomicUpdate, update, proof->atomics)
        if (update == proof->atomics.items || !base_equal(update[-1].base, update->base))
            text_format(out, "; '%s' is updated atomically%s", base_text(update->base),
                        update->target->type->kind == TYPE_FLOATING
                            ? ", and accumulated in another order"
                            : "");
    Text scratch = text_new(out->arena);
    FOR_EACH(const Copy, copy, proof->copies) {
        const char *name = copy_text(out->arena, copy);
        if (copy->reduction) {
            explain_accumulator(out, proof, name, copy->reduction, copy->number);
            continue;
        }
        text_separate(&scratch, ", ");
        text_format(&scratch, "'%s'", name);
    }
    if (scratch.length)
        text_format(out, "; each thread has its own %s", scratch.bytes);
}

static void explain_directive(Text *out, const Site *site, const Option *option)
{
    if (option->kind == OPTION_PIPELINE)
        text_format(out,
                    "its iterations depend on each other, but overlap in a pipeline, in which each "
                    "thread %s",
                    option->region->diagonals ? "takes its rows by diagonals"
                                              : "has a block of the inner loop");
    else
        text_format(out, "its iterations are independent and run %s",
                    option->kind == OPTION_SIMD        ? "in SIMD lanes"
                    : option->kind == OPTION_THREADS   ? "on threads"
                    : option->kind == OPTION_COLLAPSED ? "on threads, with those of the inner loop"
                                                       : "on threads and in SIMD lanes");
    if (option->row_starts)
        text_add(out, ", each with an equal share of the rows' entries");
    explain_sharing(out, option->proof);
    if (option->lanes && option->lanes->math_calls.count)
        text_add(out, "; its math calls may go to the vector library, whose last bits differ");
    explain_conditions(out, site, option);
}

static void explain_serial(Text *out, const Plan *plan, const Site *site)
{
    const Loop *loop = site->loop;
    const Site *cover = plan->choices[site->number].covered_by;
    const Surroundings *surroundings = plan->choices[site->number].surroundings;
    if (cover) {
        const Option *outer = plan->choices[cover->number].option;
        const bool is_replaced = option_replaces_nest(outer);
        text_format(out, "inside the %s at line %u",
                    is_replaced ? "nest that a kernel replaces" : "threaded loop",
                    line_of(plan, cover));
        if (loop->proof->reason)
            text_format(out, "; taken alone, %s", loop->proof->reason);
    } else if (surroundings->threaded_caller) {
        const Site *caller = surroundings->threaded_caller;
        const Location at =
            source_locate(&plan->sites->analysis->unit->context->sources, caller->start);
        text_format(out, "its function is only called inside threaded loops, as at %s:%u",
                    at.source->path, at.line);
        if (loop->proof->reason)
            text_format(out, "; taken alone, %s", loop->proof->reason);
    } else if (loop->why_left_alone) {
        text_format(out, "left as it is: %s", loop->why_left_alone);
    } else if (loop->proof->reason) {
        text_format(out, "left serial: %s", loop->proof->reason);
        if (loop->pipeline)
            text_format(out, "; it could run as a pipeline, but %s",
                        site->why_no_threads ? site->why_no_threads
                                             : "that is not predicted to be faster");
    } else if (surroundings->is_rewritten) {
        text_add(out, "left serial, although it could run in parallel: its function uses "
                      "the copy that each thread of a calling loop has of a variable");
    } else {
        text_format(out, "left serial, although it could run in parallel: %s",
                    site->why_no_threads ? site->why_no_threads
                                         : "that is not predicted to be faster");
    }
}

static void explain_company(Text *out, const Plan *plan, const Site *site)
{
    const Choice *choice = &plan->choices[site->number];
    if (choice->surroundings->may_be_in_team && option_uses_threads(choice->option))
        text_add(out, "; not when its function is called from a threaded loop");
    if (is_batch(plan, site))
        text_add(out, "; with too few iterations, the kernel inside it takes the threads");
    if (choice->team)
        text_format(out, "; the loops from line %u to line %u share one team%s",
                    line_of(plan, choice->team->members.items[0].site),
                    line_of(plan, VEC_LAST(choice->team->members).site),
                    choice->option->threshold.factors.count ? ", if any has work enough" : "");
}

/* Users hear of each rule of their own, but of only the best of those built in. */
static void explain_trials(Text *out, const Site *site, const Choice *choice)
{
    FOR_EACH(const RuleTrial, trial, site->trials) {
        const NestMatch *match = trial->match;
        const char *why_not = match == site->match ? site->why_no_kernel : trial->why_not;
        if (match->rule->is_builtin && match != site->match)
            continue;
        const char *id = match->rule->rule->id;
        if (why_not && strstr(out->bytes, why_not))
            text_format(out, "; that also stops rule '%s'", id);
        else if (why_not)
            text_format(out,
                        match->miss ? "; it nearly matches rule '%s': %s"
                                    : "; it matches rule '%s', but %s",
                        id, why_not);
        else if (!trial->doubt && choice->option->kind != OPTION_KERNEL)
            text_format(out, "; it matches rule '%s', but %s", id,
                        is_nested(choice) ? "the loop around it comes first"
                                          : "the kernel is not predicted to be faster");
    }
}

/* Of those that the explanation has not named yet. */
static void explain_recognitions(Text *out, const Site *site)
{
    FOR_EACH(const Recognition, found, site->recognitions) {
        const char *rule = rule_topic(out->arena, computation_rule(found->computation)->id);
        if (strstr(out->bytes, rule))
            continue;
        text_format(out, "; it matches %s (%s)", rule, found->summary);
        if (found->why_not)
            text_format(out, ", but %s", found->why_not);
    }
}

static void explain_recipe(Text *out, const Plan *plan, const Site *site)
{
    const Choice *choice = &plan->choices[site->number];
    const Option *option = restructuring_of(plan, site);
    const Recipe *recipe = option->recipe;
    const bool uses_threads = recipe->uses_threads && !is_nested(choice);
    text_format(out, "restructured: %s", recipe->summary);
    if (choice->fusion)
        text_format(out, ", from line %u to line %u",
                    line_of(plan, choice->fusion->members.items[0]),
                    line_of(plan, VEC_LAST(choice->fusion->members)));
    if (uses_threads || recipe->uses_lanes)
        text_format(out, "; it runs %s%s%s", uses_threads ? "on threads" : "",
                    uses_threads && recipe->uses_lanes ? " and " : "",
                    recipe->uses_lanes ? "in SIMD lanes" : "");
    if (recipe->uses_vector_math)
        text_add(out, "; its math calls may go to the vector library, whose last bits differ");
    if (recipe->reorders_sums)
        text_add(out, "; its sums may be accumulated in another order");
    explain_conditions(out, site, option);
}

static void explain_passes(Text *out, const Site *site, const Option *option)
{
    const RunningSum *sum = option->passes->sum;
    text_add(out, sum->kind == RUNNING_HISTOGRAM
                      ? "each thread adds to a table of its own, which grows with the keys"
                      : "it runs on threads, after a first pass that finds where each one starts");
    if (sum->total->type->kind == TYPE_FLOATING)
        text_add(out, "; its sums are accumulated in another order");
    explain_sharing(out, option->proof);
    explain_conditions(out, site, option);
    if (sum->slots.count && sum->entry && sum->origin.kind != ORIGIN_ROW)
        text_add(out, "; checked after the first pass: no two keys get the same place");
    else if (sum->late_guard.checks.count)
        text_add(out, "; checked after the first pass: its arrays do not overlap");
}

static void explain_sampler(Text *out, const Site *site, const Option *option)
{
    const Sampler *sampler = option->sampler;
    text_format(out, "replaced by the kernel of rule '%s' (%s)",
                computation_rule(option->computation)->id, sampler->summary);
    if (!sampler->threaded_count)
        text_add(out, "; it gets no threads, as --fp keeps its sums in order");
    else if (sampler->sampling->sums_floats)
        text_add(out, "; its sums are accumulated in another order");
    if (sampler->is_fast && sampler->sampling->has_slow_calls)
        text_add(out, "; its math calls may go to the vector library, whose last bits differ");
    explain_conditions(out, site, option);
}

static void explain_delay(Text *out, const Site *site, const Option *option)
{
    const Guard *late = option->delay->late_guard;
    text_format(out, "its steps call the kernel of rule '%s' (%s)",
                computation_rule(option->computation)->id, option->delay->summary);
    explain_conditions(out, site, option);
    if (late->checks.count)
        text_format(out, "; checked after the first step: %s", guard_text(late));
}

static void explain_lockstep(Text *out, const Site *site, const Option *threads)
{
    const Lockstep *lockstep = threads->in_step->lockstep;
    text_format(
        out, "by rule '%s', the lines of %s are solved on threads, several at a time in SIMD lanes",
        computation_rule(threads->computation)->id,
        lockstep->depth > 1 ? "this loop and the next" : "this loop");
    explain_conditions(out, site, threads->in_step);
    text_add(out, "; otherwise it may run on threads alone");
}

static void explain_option(Text *out, const Plan *plan, const Site *site)
{
    const Option *option = plan->choices[site->number].option;
    if (option->kind == OPTION_KERNEL) {
        text_format(out, "replaced by the kernel of rule '%s' (%s)%s", site->match->rule->rule->id,
                    nest_message(plan->sites->analysis, site->match),
                    site->is_accepted ? ", " ACCEPTED_NOT_PROVED : "");
        explain_conditions(out, site, option);
        if (kernel_fallback(plan, site))
            text_add(out, "; otherwise it may run on threads");
    } else if (option->kind == OPTION_SERIAL || is_disturbed(plan, site, option)) {
        explain_serial(out, plan, site);
        if (site->why_no_sampler)
            text_format(out, "; it draws from a congruential generator, but %s",
                        site->why_no_sampler);
    } else if (option->paths) {
        text_format(out, "the kernel of rule '%s' takes its steps in blocks",
                    computation_rule(option->computation)->id);
        explain_conditions(out, site, option);
    } else if (option->pairs) {
        text_format(
            out, "by rule '%s', its terms are computed in SIMD lanes, and added in another order",
            computation_rule(option->computation)->id);
        explain_conditions(out, site, option);
    } else if (option->delay) {
        explain_delay(out, site, option);
    } else if (option->passes) {
        explain_passes(out, site, option);
        explain_company(out, plan, site);
    } else if (option->in_step) {
        explain_lockstep(out, site, option);
    } else if (option->sampler) {
        explain_sampler(out, site, option);
    } else {
        explain_directive(out, site, option);
        explain_company(out, plan, site);
    }
}

static const char *explain_on_host(Arena *arena, const Plan *plan, const Site *site)
{
    Text text = text_new(arena);
    if (site->replaced_by)
        return format_string(arena, "replaced by the kernel of rule '%s', " ACCEPTED_NOT_PROVED,
                             site->replaced_by->id);
    if (blocking_in_force(plan, site)) {
        text_format(&text,
                    "restructured: %s; the blocks overlap in a pipeline of threads; only "
                    "when the grid is larger than their caches",
                    site->blocked.blocking->summary);
        explain_conditions(&text, site, &site->blocked);
    } else if (restructuring_of(plan, site)) {
        explain_recipe(&text, plan, site);
    } else if (restructured_by(plan, site)) {
        text_format(&text, "inside the nest that is restructured at line %u",
                    line_of(plan, restructured_by(plan, site)));
        if (site->loop->proof->reason)
            text_format(&text, "; taken alone, %s", site->loop->proof->reason);
    } else {
        explain_option(&text, plan, site);
    }
    if (site->why_not_restructured && !restructuring_of(plan, site) && !restructured_by(plan, site))
        text_format(&text, "; %s", site->why_not_restructured);
    if (site->why_not_blocked)
        text_format(&text, "; its stencil is not blocked in time: %s", site->why_not_blocked);
    if (!site->loop->why_left_alone)
        explain_trials(&text, site, &plan->choices[site->number]);
    explain_recognitions(&text, site);
    const Assertions assertions = assertions_used(plan, site);
    FOR_EACH(const Assertion *const, assertion, assertions)
        text_format(&text, "%s%s", assertion == assertions.items ? "; taken on trust: " : ", ",
                    (*assertion)->text);
    return text.bytes;
}

const char *explain_loop(Arena *arena, const Plan *plan, const Site *site)
{
    const Option *option = &site->offloaded;
    Text text = text_new(arena);
    if (site->region_around) {
        const Location at = source_locate(&plan->sites->analysis->unit->context->sources,
                                          site->region_around->start);
        return format_string(arena, "it runs within the loop at %s:%u, which is on the device",
                             at.source->path, at.line);
    }
    if (!option->offload) {
        text_add(&text, explain_on_host(arena, plan, site));
        if (site->why_not_offloaded)
            text_format(&text, "; it stays on the host: %s", site->why_not_offloaded);
        return text.bytes;
    }
    text_format(&text, "it runs on the device (%s); bytes to it: %s; bytes from it: %s",
                variant_name(option->offload->variant), traffic_text(arena, option, TO_DEVICE),
                traffic_text(arena, option, FROM_DEVICE));
    text_add(&text, option->offload->leaves_data
                        ? "; they move only if they are out of date where they are needed"
                        : "; they move each time, as its function has no barriers");
    if (option->offload->is_small)
        text_add(&text, "; only when larger loops have left data there");
    explain_stream(&text, arena, site->loop, option->offload);
    explain_conditions(&text, site, option);
    return text.bytes;
}
