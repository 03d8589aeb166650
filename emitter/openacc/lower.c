#include "emitter/openacc/lower.h"

#include "analysis/openacc/claim.h"
#include "emitter/derive.h"
#include "emitter/openacc/device/device.h"
#include "emitter/openacc/host.h"
#include "emitter/openacc/routines.h"
#include "emitter/openacc/slips.h"
#include "lexer/openacc.h"

static bool is_in_own_text(const Lowering *lowering, Span span, const char *what)
{
    if (source_contains(lowering->unit->input->source, span.begin))
        return true;
    diag_error(&lowering->unit->context->diags, span,
               "%s cannot be translated in a system header, nor in one that -include names", what);
    return false;
}

/* Support code takes the header's place, but for the <stddef.h> that it would have brought. */
static void replace_headers(Lowering *lowering)
{
    FOR_EACH(const Include, include, lowering->unit->input->includes)
        if (is_openacc_header(include) && is_in_own_text(lowering, include->span, "<openacc.h>"))
            edits_add(lowering->arena, &lowering->edits, include->span,
                      "#include <stddef.h> /* for <openacc.h> */");
}

Lowered *lower_openacc(const AccConstructs *constructs, AccOptions options)
{
    Analysis *analysis = constructs->analysis;
    const Unit *unit = analysis->unit;
    Context *context = unit->context;
    Lowering lowering = {analysis->arena, unit,
                         analysis,        constructs,
                         options,         .prologue = prologue_new(&(Sites){.analysis = analysis})};
    FOR_EACH(AccConstruct *const, each, constructs->all)
        if (!is_in_own_text(&lowering, (*each)->directive->span, "an OpenACC directive"))
            return NULL;
    replace_headers(&lowering);
    warn_of_slips(&lowering);
    (options.targets_device ? lower_for_device : lower_for_host)(&lowering);
    write_wrappings(&lowering);
    if (context->diags.failed ||
        !emit_acc_routines(&lowering.prologue, options.targets_device, &lowering.edits))
        return NULL;

    Lowered *lowered = ARENA_NEW(analysis->arena, Lowered);
    *lowered = (Lowered){.before = analysis, .answers = lowering.answers};
    renumber_arms_after(analysis->arena, unit->input, &lowering.edits);
    prologue_emit(&lowering.prologue, &lowered->edits);
    FOR_EACH(const Edit, edit, lowering.edits)
        VEC_PUSH(analysis->arena, lowered->edits, *edit);
    edits_sort(&lowered->edits);
    lowered->source = derive_source(context, unit->input->source, &lowered->edits, NULL);
    return lowered;
}

static Position keyword_position(const Analysis *analysis, const Loop *loop)
{
    return analysis->unit->input->tokens.items[loop->keyword].span.begin;
}

/* The lowering does not edit included files, so their loops are paired in turn. */
static void pair_included_loops(Lowered *lowered, const Analysis *after)
{
    const Analysis *before = lowered->before;
    size_t next = 0;
    FOR_EACH(Loop *const, loop, after->loops) {
        if (is_own_token(after->unit, (*loop)->keyword))
            continue;
        while (next < before->loops.count &&
               is_own_token(before->unit, before->loops.items[next]->keyword))
            next++;
        if (next < before->loops.count)
            map_set(after->arena, &lowered->forebears, *loop, before->loops.items[next++]);
    }
}

/* Both lists are in source order. The loops of one macro have one position, and are paired in turn.
 */
void hand_over_claims(Lowered *lowered, Analysis *after)
{
    const Source *source = lowered->source;
    const Analysis *before = lowered->before;
    pair_included_loops(lowered, after);
    size_t next = 0;
    FOR_EACH(Loop *const, loop, after->loops) {
        const Position keyword = keyword_position(after, *loop);
        if (!source_contains(source, keyword) || is_inserted(source, keyword))
            continue;
        const Position origin = source->origins[keyword - source->base];
        while (next < before->loops.count &&
               (!is_own_token(before->unit, before->loops.items[next]->keyword) ||
                keyword_position(before, before->loops.items[next]) < origin))
            next++;
        if (next == before->loops.count ||
            keyword_position(before, before->loops.items[next]) != origin)
            continue;
        const Loop *forebear = before->loops.items[next++];
        map_set(after->arena, &lowered->forebears, *loop, forebear);
        FOR_EACH(const Assertion *const, assertion, forebear->assertions)
            if (is_lasting_claim(*assertion))
                VEC_PUSH(after->arena, (*loop)->assertions, *assertion);
    }
}

static void apply_answer(Arena *arena, const LoopAnswer *answer, Outcome *outcome)
{
    outcome->verdict = answer->verdict ? answer->verdict : outcome->verdict;
    outcome->action = answer->action ? answer->action : outcome->action;
    if (answer->reason) {
        outcome->reason = answer->reason;
        outcome->notes.count = 0;
    }
    if (answer->remark && is_one_of(outcome->action, "none"))
        outcome->reason = format_string(arena, "%s; %s", outcome->reason, answer->remark);
}

Outcomes lowered_outcomes(const Lowered *lowered, const Plan *plan)
{
    const Outcomes outcomes = loop_outcomes(plan);
    FOR_EACH(Site *const, site, plan->sites->all) {
        const Loop *forebear = map_get(&lowered->forebears, (*site)->loop);
        const LoopAnswer *answer = forebear ? map_get(&lowered->answers, forebear) : NULL;
        if (answer)
            apply_answer(plan->sites->analysis->arena, answer, &outcomes.items[(*site)->number]);
    }
    return outcomes;
}
