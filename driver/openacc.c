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

Outcomes file_outcomes(const Translation *file)
{
    return file->lowered ? lowered_outcomes(file->lowered, file->plan) : loop_outcomes(file->plan);
}

Edits file_edits(const Translation *file)
{
    return edits_of_original(file->program->context, file->original, file->source, &file->edits);
}
