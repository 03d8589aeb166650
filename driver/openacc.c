#include "driver/openacc.h"

#include "driver/build/project.h"
#include "emitter/derive.h"
#include "emitter/openacc/unfold.h"
#include "lexer/openacc.h"

#include <string.h>

static bool options_settle_macro(const PreprocessOptions *options)
{
    FOR_EACH(const MacroOption, macro, options->macros)
        if (starts_with(macro->text, "_OPENACC") && !is_word_byte(macro->text[strlen("_OPENACC")]))
            return true;
    return false;
}

Preprocessed *preprocess_file(const Translation *file)
{
    Context *context = file->program->context;
    const PreprocessOptions *given = flags_of_file(file->program, file->source->path);
    const size_t before = context->diags.text.length;
    Preprocessed *input = preprocess(context, file->source, given);
    if (input || options_settle_macro(given) || !names_find(&context->names, "_OPENACC"))
        return input;

    PreprocessOptions options = *given;
    options.macros.items = NULL;
    options.macros.count = options.macros.capacity = 0;
    VEC_PUSH(context->arena, options.macros, (MacroOption){.text = "_OPENACC=" OPENACC_VERSION});
    FOR_EACH(const MacroOption, macro, given->macros)
        VEC_PUSH(context->arena, options.macros, *macro);
    const char *messages = format_string(context->arena, "%s", context->diags.text.bytes + before);
    text_truncate(&context->diags.text, before);
    context->diags.failed = false;
    input = preprocess(context, file->source, &options);
    if (input && (uses_openacc(input) || file->program->options.forces_openacc))
        return input;
    text_truncate(&context->diags.text, before);
    text_add(&context->diags.text, messages);
    context->diags.failed = true;
    return NULL;
}

/* The file as an OpenACC compiler sees it. Nothing is reported, as that view may not be taken. */
static const Preprocessed *try_with_macro(const Translation *file, const Source **source)
{
    Context *context = file->program->context;
    const PreprocessOptions *options = flags_of_file(file->program, file->source->path);
    *source = file->source;
    if (options_settle_macro(options) || !mentions_openacc_macro(file->input))
        return file->input;
    *source = define_openacc_macro(context, file->input);
    const size_t reported = context->diags.text.length;
    const Preprocessed *input = preprocess(context, *source, options);
    text_truncate(&context->diags.text, reported);
    context->diags.failed = false;
    return input;
}

/* The macro may decide what a header declares, so all files get it if any needs it. */
bool unfold_program(const Program *program)
{
    Context *context = program->context;
    const size_t count = program->translations.count;
    const Source **sources = ARENA_ARRAY(context->arena, const Source *, count);
    const Preprocessed **inputs = ARENA_ARRAY(context->arena, const Preprocessed *, count);
    bool is_openacc = program->options.forces_openacc, is_changed = false;
    for (size_t i = 0; i < count; i++) {
        const Translation *file = &program->translations.items[i];
        inputs[i] = try_with_macro(file, &sources[i]);
        is_openacc |= file->is_translated && uses_openacc(inputs[i] ? inputs[i] : file->input);
    }
    for (size_t i = 0; i < count && is_openacc && !context->diags.failed; i++) {
        Translation *file = &program->translations.items[i];
        file->has_openacc = file->is_translated && inputs[i] && uses_openacc(inputs[i]);
        const Source *source = file->has_openacc ? unfold_openacc(context, inputs[i]) : sources[i];
        is_changed |= source && source != file->source;
        file->source = source ? source : file->source;
    }
    return is_changed && !context->diags.failed;
}

void lower_program(const Program *program)
{
    const Options *given = &program->options;
    const AccOptions options = {given->targets_device, given->spreads_gangs,
                                given->has_min_work ? given->min_work : DEFAULT_MIN_WORK};
    FOR_EACH(Translation, file, program->translations) {
        if (!file->has_openacc || program->context->diags.failed)
            continue;
        file->lowered = lower_openacc(file->constructs, options);
        file->source = file->lowered ? file->lowered->source : file->source;
    }
}

bool program_has_openacc(const Program *program)
{
    FOR_EACH(const Translation, file, program->translations)
        if (file->has_openacc)
            return true;
    return false;
}

Outcomes site_outcomes(const Translation *file)
{
    return file->lowered ? lowered_outcomes(file->lowered, file->plan) : loop_outcomes(file->plan);
}

Outcomes file_outcomes(const Translation *file)
{
    const Outcomes all = site_outcomes(file);
    Outcomes own = {0};
    FOR_EACH(Site *const, site, file->sites->all)
        if (!file->lowered || map_get(&file->lowered->forebears, (*site)->loop))
            VEC_PUSH(file->program->context->arena, own, all.items[(*site)->number]);
    return own;
}

Edits file_edits(const Translation *file)
{
    return edits_of_original(file->program->context, file->original, file->source, &file->edits);
}
