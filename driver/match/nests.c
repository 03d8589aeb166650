#include "driver/match/nests.h"

#include "driver/files/clashes.h"
#include "driver/passes.h"

#include <string.h>

static void add_result(Inspection *file, const Translation *translation, const Site *site)
{
    Context *context = file->context;
    Result result = {.finding = {.rule = site->match->rule->rule,
                                 .span = unit_span(translation->unit, site->loop->node)},
                     .unit = translation->unit};
    VEC_PUSH(context->arena, file->results, result);
}

static void explain_near_miss(Context *context, const Unit *unit, const Site *site)
{
    Text *out = &context->diags.text;
    const char *remark =
        format_string(context->arena, "remark: has the shape of rule '%s', but is no match: %s",
                      site->match->rule->rule->id, site->why_no_kernel);
    diag_add_location(out, &context->sources, unit_span(unit, site->loop->node).begin);
    diag_add_printable(out, remark, strlen(remark));
    text_add_char(out, '\n');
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
    FOR_EACH(Site *const, each, translation->sites->all) {
        const Site *site = *each;
        if (site->match && !site->why_no_kernel)
            add_result(file, translation, site);
        else if (site->match && options->explains)
            explain_near_miss(context, translation->unit, site);
    }
    return true;
}
