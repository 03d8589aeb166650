#include "emitter/outcome/outcome.h"

#include "emitter/blocking/blocking.h"
#include "emitter/device/traffic.h"
#include "emitter/fusion.h"
#include "emitter/outcome/explanation.h"
#include "emitter/outcome/in_force.h"
#include "emitter/region/disturbance.h"
#include "transform/pin.h"

static const char *action_of_recipe(const Recipe *recipe, const Choice *choice)
{
    if (is_nested(choice))
        return "nested";
    return recipe->has_waves      ? "pipeline"
           : recipe->uses_threads ? "threads"
           : recipe->uses_lanes   ? "simd"
                                  : "restructured";
}

static bool is_inside_blocks(const Plan *plan, const Site *site)
{
    return site->parent &&
           (blocking_in_force(plan, site->parent) || is_inside_blocks(plan, site->parent));
}

static const char *action_of(const Plan *plan, const Site *site)
{
    const Choice *choice = &plan->choices[site->number];
    if (site->offloaded.offload || site->region_around)
        return site->region_around ? "nested" : "offload";
    if (blocking_in_force(plan, site))
        return "pipeline";
    if (restructuring_of(plan, site))
        return action_of_recipe(restructuring_of(plan, site)->recipe, choice);
    if (restructured_by(plan, site))
        return "nested";
    if (site->replaced_by)
        return site->parent && site->parent->replaced_by ? "nested" : "kernel";
    if ((option_is_function(choice->option) || option_calls_library(choice->option)) &&
        !is_disturbed(plan, site, choice->option))
        return "kernel";
    if (choice->option->in_step)
        return "kernel";
    switch (choice->option->kind) {
    case OPTION_KERNEL:
    case OPTION_PASSES:
        return "kernel";
    case OPTION_THREADS:
    case OPTION_THREADS_SIMD:
    case OPTION_COLLAPSED:
        return "threads";
    case OPTION_PIPELINE:
        return "pipeline";
    default:
        return is_nested(choice) || is_inside_blocks(plan, site) ? "nested"
               : choice->option->kind == OPTION_SIMD             ? "simd"
                                                                 : "none";
    }
}

/* Is an option written that does the job of the computation? */
static bool is_served(const Plan *plan, const Site *site, Computation computation)
{
    const Option *option = plan->choices[site->number].option;
    if (blocking_in_force(plan, site))
        return site->blocked.computation == computation;
    if (restructuring_of(plan, site))
        return restructuring_of(plan, site)->computation == computation;
    /* A product may be served by the loop along a row, and forces by that over the partners. */
    if (computation == COMPUTATION_MATVEC && site_end(plan->sites, site) > site->number + 1 &&
        restructuring_of(plan, plan->sites->all.items[site->number + 1]))
        return true;
    for (size_t number = site->number + 1; number < site_end(plan->sites, site); number++)
        if (plan->choices[number].option->pairs && computation == COMPUTATION_FORCES)
            return is_served(plan, plan->sites->all.items[number], computation);
    return option->computation == computation && !is_disturbed(plan, site, option) &&
           !restructured_by(plan, site);
}

static Span span_in_any_file(const Analysis *analysis, const Node *node)
{
    const Analysis *file = file_of(analysis->world, node);
    return unit_span((file ? file : analysis)->unit, node);
}

Outcomes loop_outcomes(const Plan *plan)
{
    const Unit *unit = plan->sites->analysis->unit;
    Arena *arena = plan->sites->analysis->arena;
    Outcomes outcomes = {0};
    FOR_EACH(Site *const, site, plan->sites->all) {
        const Loop *loop = (*site)->loop;
        const Choice *choice = &plan->choices[(*site)->number];
        const Option *restructuring = restructuring_of(plan, *site);
        Outcome outcome = {.keyword = unit->input->tokens.items[loop->keyword].span.begin,
                           .span = unit_span(unit, loop->node),
                           .site = loop->id,
                           .function = loop->function_name,
                           .verdict = verdict_name(loop->rehearsed && is_parallel(loop->rehearsed)
                                                       ? loop->rehearsed->verdict
                                                       : loop->proof->verdict),
                           .action = action_of(plan, *site),
                           .reason = explain_loop(arena, plan, *site),
                           .is_tested = option_is_tested(choice->option),
                           .assertions = assertions_used(plan, *site),
                           .restructuring = restructuring ? restructuring->recipe->summary : NULL};
        if ((*site)->offloaded.offload)
            outcome.device = (DeviceOutcome){variant_name((*site)->offloaded.offload->variant),
                                             traffic_text(arena, &(*site)->offloaded, TO_DEVICE),
                                             traffic_text(arena, &(*site)->offloaded, FROM_DEVICE)};
        if (blocking_in_force(plan, *site))
            outcome.restructuring = (*site)->blocked.blocking->summary;
        if (choice->option->kind == OPTION_SERIAL && !is_nested(choice) && !choice->recipe &&
            !choice->restructured_by && !choice->fusion && !loop->why_left_alone &&
            !(*site)->replaced_by && !blocking_in_force(plan, *site))
            FOR_EACH(const ProofNote, note, loop->proof->notes)
                VEC_PUSH(
                    arena, outcome.notes,
                    (OutcomeNote){span_in_any_file(plan->sites->analysis, note->node), note->text});
        VEC_PUSH(arena, outcomes, outcome);
    }
    return outcomes;
}

KernelOutcomes kernel_outcomes(const Plan *plan)
{
    const Analysis *analysis = plan->sites->analysis;
    KernelOutcomes outcomes = {0};
    FOR_EACH(Site *const, each, plan->sites->all) {
        const Site *site = *each;
        FOR_EACH(const Recognition, found, site->recognitions)
            VEC_PUSH(analysis->arena, outcomes,
                     (KernelOutcome){computation_rule(found->computation),
                                     unit_span(analysis->unit, site->loop->node), found->summary,
                                     is_served(plan, site, found->computation), found->why_not});
        if (site->match && !site->match->miss && !site->proposed.kernel)
            VEC_PUSH(analysis->arena, outcomes,
                     (KernelOutcome){site->match->rule->rule,
                                     unit_span(analysis->unit, site->loop->node),
                                     nest_message(analysis, site->match),
                                     plan->choices[site->number].option->kind == OPTION_KERNEL,
                                     site->why_no_kernel});
    }
    return outcomes;
}
