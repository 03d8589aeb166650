#include "driver/match/nests.h"

#include "driver/files/clashes.h"
#include "driver/passes.h"

#include <string.h>

static void explain_near_miss(Context *context, Span nest, const RuleTrial *trial)
{
    Text *out = &context->diags.text;
    const char *remark =
        format_string(context->arena, "remark: has the shape of rule '%s', but is no match: %s",
                      trial->match->rule->rule->id, trial->why_not);
    diag_add_location(out, &context->sources, nest.begin);
    diag_add_printable(out, remark, strlen(remark));
    text_add_char(out, '\n');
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
            explain_near_miss(file->context, nest, trial);
    }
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

bool find_nests(Inspection *file, const Options *options, const Catalogue *catalogue)
{
    Context *context = file->context;
    Program *program = ARENA_NEW(context->arena, Program);
    *program = (Program){.context = context, .options = *options, .catalogue = *catalogue};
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
    FOR_EACH(Site *const, site, translation->sites->all)
        report_trials(file, translation->sites->analysis, *site, options->explains);
    return true;
}
