#include "driver/translate.h"

#include "ast/print.h"
#include "driver/build/project.h"
#include "driver/calibrate/model_file.h"
#include "driver/consent.h"
#include "driver/diff/diff.h"
#include "driver/drawing.h"
#include "driver/files/clashes.h"
#include "driver/files/mirror.h"
#include "driver/files/output.h"
#include "driver/files/path.h"
#include "driver/passes.h"
#include "driver/plan/replay.h"
#include "driver/report/report.h"
#include "emitter/model/advice.h"
#include "matcher/nest/nest_rule.h"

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
        return drawing_named(options->dumped_pass) ? drawing_named(options->dumped_pass)->pass
                                                   : options->dumped_pass;
    default:
        return "emit";
    }
}

/* NULL after an error. */
static const Pass *choose_last_pass(Diagnostics *diags, const Options *options)
{
    if (ends_with(last_pass_name(options), ".dot")) {
        diag_error(diags, nowhere, "only ast.dot and deps.dot can be drawn, not '%s'",
                   options->dumped_pass);
        return NULL;
    }
    const Pass *last = pass_named(diags, last_pass_name(options));
    const char *needy = options->explains                       ? "--explain"
                        : options->report_format != REPORT_NONE ? "--report"
                        : options->saved_plan                   ? "--save-plan"
                                                                : NULL;
    if (last && needy && last < pass_named(diags, "search"))
        diag_error(diags, nowhere, "%s needs the plan, but this run stops after the pass '%s'",
                   needy, last->name);
    return diags->failed ? NULL : last;
}

/* A file for each input, and in a mirror also for each that is only copied; or one text. */
static StringVec choose_destinations(const Program *program)
{
    Arena *arena = program->context->arena;
    const Options *options = &program->options;
    if (options->is_in_place)
        return options->inputs;
    StringVec paths = {0};
    if (options->out_dir) {
        strings_add_all(arena, &paths, &options->inputs);
        FOR_EACH(const Source *const, copy, program->copies)
            VEC_PUSH(arena, paths, (*copy)->path);
        return mirror_paths(arena, options->out_dir, &paths);
    }
    VEC_PUSH(arena, paths, options->output);
    return paths;
}

static bool read_files(Program *program, const StringVec *paths, bool are_translated)
{
    FOR_EACH(const char *const, path, *paths) {
        const Source *source = context_read(program->context, *path, nowhere);
        if (!source)
            return false;
        VEC_PUSH(program->context->arena, program->translations,
                 (Translation){.program = program,
                               .original = source,
                               .source = source,
                               .is_translated = are_translated});
    }
    return true;
}

/* Tells each file how its output is to include the header. False after an error. */
static bool open_kernel_header(Program *program, const StringVec *destinations)
{
    Context *context = program->context;
    const char *path = program->options.kernel_header;
    if (!path)
        return true;
    program->kernel_header = kernel_header_open(context->arena, path);
    for (size_t i = 0; i < program->options.inputs.count; i++) {
        const char *output = destinations->items[i];
        const bool is_file =
            output && !starts_with(output, "/dev/std") && path_identity(context, output);
        const char *name = is_file ? path_from_beside(context->arena, output, path) : path;
        if (strpbrk(name, "\"\\\r\n") || strstr(name, "??")) {
            diag_error(&context->diags, nowhere, "no #include can name the kernel header '%s'",
                       name);
            return false;
        }
        program->translations.items[i].kernel_header_name = name;
    }
    return true;
}

static void add_dump(Text *out, const Translation *file, const Pass *last)
{
    const Options *options = &file->program->options;
    const Drawing *drawing = drawing_named(options->dumped_pass);
    if (drawing) {
        drawing->draw(out, file);
        return;
    }
    if (options->inputs.count > 1)
        text_format(out, "==> %s <==\n", file->source->path);
    last->dump(out, file);
}

/* False after an error. */
static bool read_model(Program *program)
{
    Context *context = program->context;
    const Options *options = &program->options;
    const Model *model = model_file_read(context, options->model_file);
    if (model && model->is_for_device && !options->targets_device)
        diag_warning(&context->diags, nowhere,
                     "'%s' is a model of a device, and has no use without --target=gpu",
                     options->model_file);
    program->adviser = model ? adviser_of(context->arena, model) : NULL;
    return model != NULL;
}

bool is_changed(const Translation *file)
{
    return file->edits.count || file->source != file->original;
}

static void add_product(Text *out, const Translation *file, const Pass *last)
{
    const Program *program = file->program;
    switch (program->options.product) {
    case PRODUCT_PREPROCESSED:
        preprocessed_print(out, program->context, file->input);
        break;
    case PRODUCT_PRETTY:
        print_pretty(out, file->unit, file->unit->root);
        break;
    case PRODUCT_DIFF:
        last->dump(out, file);
        break;
    case PRODUCT_DUMP:
        add_dump(out, file, last);
        break;
    default:
        edits_apply(out, file->source,
                    (Span){file->source->base, file->source->base + file->source->size},
                    &file->edits);
    }
}

static Outputs make_products(const Program *program, const Pass *last,
                             const StringVec *destinations)
{
    Arena *arena = program->context->arena;
    const Options *options = &program->options;
    const bool is_mirror = options->out_dir != NULL;
    Outputs outputs = {0};
    Text *texts = ARENA_ARRAY(arena, Text, destinations->count);
    for (size_t i = 0; i < destinations->count; i++) {
        texts[i] = text_new(arena);
        if (!options->is_in_place || is_changed(&program->translations.items[i]))
            VEC_PUSH(arena, outputs, (Output){destinations->items[i], &texts[i], is_mirror});
    }
    for (size_t i = 0; i < options->inputs.count; i++)
        add_product(&texts[destinations->count > 1 ? i : 0], &program->translations.items[i], last);
    for (size_t i = 0; is_mirror && i < program->copies.count; i++)
        text_add_bytes(&texts[options->inputs.count + i], program->copies.items[i]->bytes,
                       program->copies.items[i]->size);
    if (program->kernel_header && program->kernel_header->is_needed)
        VEC_PUSH(
            arena, outputs,
            (Output){program->options.kernel_header, &program->kernel_header->text, is_mirror});
    return outputs;
}

void explain_translation(const Program *program)
{
    explain_loose_rules(program->context, &program->catalogue);
    report_write(&program->context->diags.text, REPORT_TEXT, program);
}

bool deliver_translation(const Program *program)
{
    Context *context = program->context;
    const Options *options = &program->options;
    const StringVec destinations = choose_destinations(program);
    Outputs outputs =
        make_products(program, choose_last_pass(&context->diags, options), &destinations);
    Text report = text_new(context->arena);
    if (options->report_format != REPORT_NONE)
        report_write(&report, options->report_format, program);
    if (options->explains)
        explain_translation(program);

    if (options->report_format != REPORT_NONE)
        VEC_PUSH(context->arena, outputs, (Output){options->report, &report, false});
    Text plan = text_new(context->arena);
    if (options->saved_plan) {
        plan_file_write(&plan, &(PlanFile){.pins = pins_of_program(program)});
        VEC_PUSH(context->arena, outputs, (Output){options->saved_plan, &plan, false});
    }
    return outputs_deliver(context, &outputs);
}

ExitStatus translate_in_memory(Program *program)
{
    Context *context = program->context;
    const Options *options = &program->options;
    const Pass *last = choose_last_pass(&context->diags, options);
    const StringVec destinations = choose_destinations(program);
    if (!last || !check_clashes(context, options, &destinations))
        return STATUS_BAD_USAGE;
    if (!catalogue_load(context, &options->rule_files, &program->catalogue))
        return STATUS_FAILURE;
    if (!check_accepted_rules(program))
        return STATUS_BAD_USAGE;
    if (options->kernels && !catalogue_restrict(context, &program->catalogue, options->kernels))
        return STATUS_BAD_USAGE;
    program->restructuring = restructure_defaults();
    program->restructuring.is_forced = options->forces_restructuring;
    program->restructuring.seed = (uint64_t)options->restructuring_seed;
    if (options->moves && !restructure_restrict(context, options->moves, &program->restructuring))
        return STATUS_BAD_USAGE;
    if (options->machine_file &&
        !machine_read(context, options->machine_file, &program->restructuring.machine))
        return STATUS_FAILURE;
    if (options->model_file && !program->adviser && !read_model(program))
        return STATUS_FAILURE;
    if (options->plan && !program->plan) {
        program->plan = ARENA_NEW(context->arena, PlanFile);
        if (!plan_file_read(context, options->plan, program->plan))
            return STATUS_FAILURE;
    }

    const StringVec only_read = files_only_read(context, options);
    if (!read_files(program, &options->inputs, true) || !read_files(program, &only_read, false))
        return STATUS_FAILURE;
    if (!open_kernel_header(program, &destinations))
        return STATUS_BAD_USAGE;
    if (!passes_run(program, last))
        return STATUS_FAILURE;
    if (!check_clashes(context, options, &destinations)) /* again, now that we know the headers */
        return STATUS_BAD_USAGE;
    return STATUS_SUCCESS;
}

static bool can_replace_inputs(const Program *program)
{
    Context *context = program->context;
    FOR_EACH(const char *const, input, program->options.inputs)
        if (program->options.is_in_place && !path_identity(context, *input))
            diag_error(&context->diags, nowhere, "--in-place needs regular files, and '%s' is none",
                       *input);
    return !context->diags.failed;
}

ExitStatus translate(Program *program)
{
    if (program->options.database && !project_load(program))
        return STATUS_FAILURE;
    if (!can_replace_inputs(program))
        return STATUS_BAD_USAGE;
    const ExitStatus status = translate_in_memory(program);
    return status != STATUS_SUCCESS || deliver_translation(program) ? status : STATUS_FAILURE;
}
