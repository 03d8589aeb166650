#include "driver/translate.h"

#include "ast/print.h"
#include "driver/diff.h"
#include "driver/output.h"
#include "driver/passes.h"
#include "driver/report.h"

#include <string.h>

static const Span nowhere = {0};

static const char *last_pass_name(const Options *options)
{
    switch (options->product) {
    case PRODUCT_PREPROCESSED:
        return "tokens";
    case PRODUCT_PRETTY:
        return "ast";
    case PRODUCT_DUMP:
        return options->dumped_pass;
    default:
        return "emit";
    }
}

/* NULL after an error. */
static const Pass *choose_last_pass(Diagnostics *diags, const Options *options)
{
    const Pass *last = pass_named(diags, last_pass_name(options));
    const bool reports = options->explains || options->report_format != REPORT_NONE;
    if (last && reports && last < pass_named(diags, "search"))
        diag_error(diags, nowhere, "%s needs the plan, but this run stops after the pass '%s'",
                   options->explains ? "--explain" : "--report", last->name);
    return diags->failed ? NULL : last;
}

static void refuse_to_overwrite(Context *context, const char *written, const char *read)
{
    if (written && is_same_file(context->arena, written, read))
        diag_error(&context->diags, nowhere, "writing '%s' would overwrite an input of this run",
                   written);
}

/* A translation may replace the file that it came from, since it holds all of that file. */
static bool check_destinations(const Program *program)
{
    Context *context = program->context;
    const Options *options = &program->options;
    const char *input = options->input ? options->input : "/dev/stdin";
    const bool is_in_place = options->product == PRODUCT_TRANSLATION && options->output &&
                             is_same_file(context->arena, options->output, input);
    const char *output = is_in_place ? NULL : options->output;
    refuse_to_overwrite(context, output, input);
    refuse_to_overwrite(context, options->report, input);
    FOR_EACH(Source *, source, context->sources.files) {
        refuse_to_overwrite(context, output, (*source)->path);
        refuse_to_overwrite(context, options->report, (*source)->path);
    }

    const bool share_a_file = options->report
                                  ? is_same_file(context->arena, options->report,
                                                 options->output ? options->output : "/dev/stdout")
                                  : options->report_format != REPORT_NONE && !options->output;
    if (share_a_file)
        diag_error(&context->diags, nowhere, "the report and the output need different files");
    return !context->diags.failed;
}

static void add_product(Text *out, const Program *program, const Pass *last)
{
    const Translation *file = program->translations.items;
    switch (program->options.product) {
    case PRODUCT_PREPROCESSED:
        preprocessed_print(out, program->context, file->input);
        break;
    case PRODUCT_PRETTY:
        print_pretty(out, file->unit, file->unit->root);
        break;
    case PRODUCT_DIFF:
        diff_print(out, file->source, &file->edits);
        break;
    case PRODUCT_DUMP:
        last->dump(out, file);
        break;
    default:
        edits_apply(out, file->source,
                    (Span){file->source->base, file->source->base + file->source->size},
                    &file->edits);
    }
}

static bool deliver(const Program *program, const Pass *last)
{
    Context *context = program->context;
    const Options *options = &program->options;
    Text product = text_new(context->arena), report = text_new(context->arena);
    add_product(&product, program, last);
    if (options->report_format == REPORT_JSON)
        report_json(&report, program);
    if (options->report_format == REPORT_TEXT)
        report_text(&report, program);
    if (options->explains)
        report_text(&context->diags.text, program);

    Outputs outputs = {0};
    VEC_PUSH(context->arena, outputs, (Output){options->output, &product});
    if (options->report_format != REPORT_NONE)
        VEC_PUSH(context->arena, outputs, (Output){options->report, &report});
    return outputs_deliver(context, &outputs);
}

ExitStatus translate(Program *program)
{
    Context *context = program->context;
    const Options *options = &program->options;
    const Pass *last = choose_last_pass(&context->diags, options);
    if (!last || !check_destinations(program))
        return STATUS_BAD_USAGE;
    if (!catalogue_load(context, &options->rule_files, &program->catalogue))
        return STATUS_FAILURE;
    if (options->kernels && !catalogue_restrict(context, &program->catalogue, options->kernels))
        return STATUS_BAD_USAGE;

    const Source *source = context_read(context, options->input, nowhere);
    VEC_PUSH(context->arena, program->translations,
             (Translation){.program = program, .source = source});
    if (!source || !passes_run(program, last))
        return STATUS_FAILURE;
    if (!check_destinations(program)) /* again, now that we know the headers */
        return STATUS_BAD_USAGE;
    return deliver(program, last) ? STATUS_SUCCESS : STATUS_FAILURE;
}
