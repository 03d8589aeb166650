#include "driver/match/nests.h"

#include "driver/files/clashes.h"
#include "driver/passes.h"

static void explain_near_miss(Context *context, Span span, const Rule *rule, const char *why)
{
    diag_remark(&context->diags, span.begin,
                format_string(context->arena, "has the shape of rule '%s', but is no match: %s",
                              rule->id, why));
}

/* A rule with several patterns may be tried several times: its first success counts, if any. */
static const RuleTrial *deciding_trial(const Site *site, const CompiledRule *rule)
{
    const RuleTrial *best = NULL;
    FOR_EACH(const RuleTrial, trial, site->trials)
        if (trial->match->rule == rule && (!best || (best->why_not && !trial->why_not)))
            best = trial;
    return best;
}

/* Every rule that fits is a finding, although a translation would use just one. */
static void report_trials(Inspection *file, const Analysis *analysis, const Site *site,
                          bool explains)
{
    FOR_EACH(const RuleTrial, trial, site->trials) {
        if (trial != deciding_trial(site, trial->match->rule))
            continue;
        const Span nest = unit_span(analysis->unit, site->loop->node);
        if (!trial->why_not)
            VEC_PUSH(file->context->arena, file->results,
                     (Result){.finding = nest_finding(analysis, trial->match),
                              .unit = analysis->unit,
                              .doubt = trial->doubt});
        else if (explains)
            explain_near_miss(file->context, nest, trial->match->rule->rule, trial->why_not);
    }
}

static void report_recognitions(Inspection *file, const Unit *unit, const Site *site, bool explains)
{
    FOR_EACH(const Recognition, found, site->recognitions) {
        const Finding finding = {.rule = computation_rule(found->computation),
                                 .span = unit_span(unit, site->loop->node)};
        if (!found->why_not)
            VEC_PUSH(file->context->arena, file->results,
                     (Result){.finding = finding, .unit = unit});
        else if (explains)
            explain_near_miss(file->context, finding.span, finding.rule, found->why_not);
    }
}

/* Of the results so far, which come from the file as it is written. */
static void drop_unmet(Inspection *file, Sites *sites, const Catalogue *searches, bool explains)
{
    size_t kept = 0;
    Findings findings = {0};
    FOR_EACH(const Result, result, file->results)
        VEC_PUSH(file->context->arena, findings, result->finding);
    const Proposals *proposals =
        find_proposals(sites, searches, file->results.items[0].unit, &findings);
    FOR_EACH(const Result, result, file->results) {
        const Finding *finding = &result->finding;
        const char *why_not = NULL;
        FOR_EACH(const Proposal, proposal, proposals->all)
            if (proposal->fails_requirement && proposal->rule->rule == finding->rule &&
                proposal->span.begin == finding->span.begin &&
                proposal->span.end == finding->span.end)
                why_not = proposal->reason;
        if (!why_not)
            file->results.items[kept++] = *result;
        else if (explains)
            explain_near_miss(file->context, finding->span, finding->rule, why_not);
    }
    file->results.count = kept;
}

bool awaits_requirements(const Inspection *file)
{
    FOR_EACH(const Result, result, file->results)
        if (result->finding.rule->kernel.requirement_count)
            return true;
    return false;
}

static bool add_files_only_read(Program *program)
{
    Context *context = program->context;
    const StringVec paths = files_only_read(context, &program->options);
    FOR_EACH(const char *const, path, paths) {
        const Source *source = context_read(context, *path, (Span){0});
        if (!source)
            return false;
        VEC_PUSH(context->arena, program->translations,
                 (Translation){.program = program, .source = source});
    }
    return true;
}

bool find_nests(Inspection *file, const Options *options, const Catalogue *strict,
                const Catalogue *searches)
{
    Context *context = file->context;
    Program *program = ARENA_NEW(context->arena, Program);
    *program = (Program){.context = context, .options = *options, .catalogue = *strict};
    program->options.has_min_work = true;
    program->options.min_work = 0;
    program->options.inputs = (StringVec){0};
    VEC_PUSH(context->arena, program->options.inputs, file->path);
    VEC_PUSH(context->arena, program->translations,
             (Translation){.program = program, .source = file->source, .is_translated = true});
    if (!add_files_only_read(program) ||
        !passes_run(program, pass_named(&context->diags, "options")))
        return false;

    const Translation *translation = &program->translations.items[0];
    if (translation->input->has_missing_header)
        VEC_PUSH(context->arena, file->gaps,
                 (Gap){.kind = GAP_MISSING_HEADER,
                       .message = "a header is missing, so kernel rules pass over the code that "
                                  "depends on it"});
    if (awaits_requirements(file))
        drop_unmet(file, translation->sites, searches, options->explains);
    FOR_EACH(Site *const, site, translation->sites->all) {
        report_trials(file, translation->sites->analysis, *site, options->explains);
        report_recognitions(file, translation->sites->analysis->unit, *site, options->explains);
    }
    return true;
}
