#include "driver/trial/variant.h"

#include "driver/plan/replay.h"
#include "driver/translate.h"
#include "support/hash.h"

#include <string.h>

static Variant *new_variant(Arena *arena, const Program *program, BuildKind kind)
{
    const size_t count = program->options.inputs.count;
    Variant *variant = ARENA_NEW(arena, Variant);
    *variant = (Variant){kind, ARENA_ARRAY(arena, Text, count), .key = EMPTY_HASH};
    for (size_t i = 0; i < count; i++) {
        const Translation *file = &program->translations.items[i];
        const Source *source = file->source;
        Text *text = &variant->texts[i];
        *text = text_new(arena);
        edits_apply(text, source, (Span){source->base, source->base + source->size},
                    kind == BUILD_SERIAL ? &(Edits){0} : &file->edits);
        variant->key = hash_bytes(variant->key, text->bytes, text->length + 1);
    }
    return variant;
}

Variant *original_variant(const Program *program)
{
    return new_variant(program->context->arena, program, BUILD_SERIAL);
}

static bool check_unchanged(const Program *model, const Program *program)
{
    for (size_t i = 0; i < program->translations.count; i++) {
        const Source *then = model->translations.items[i].source,
                     *now = program->translations.items[i].source;
        if (then->size != now->size || memcmp(then->bytes, now->bytes, now->size) != 0) {
            diag_error(&model->context->diags, (Span){0}, "'%s' has changed since the trials began",
                       now->path);
            return false;
        }
    }
    return true;
}

Program *translate_again(const Program *model, Arena *arena, const Pins *pins, bool is_final)
{
    Program *program = ARENA_NEW(arena, Program);
    *program = (Program){context_new(arena), model->options, .adviser = model->adviser,
                         .plan = ARENA_NEW(arena, PlanFile)};
    FOR_EACH(const Pin, pin, *pins) {
        VEC_PUSH(arena, program->plan->pins, *pin);
        VEC_LAST(program->plan->pins).span = (Span){0}; /* it was one of another context */
    }
    if (!is_final)
        program->options.kernel_header = NULL;
    Diagnostics *diags = &program->context->diags;
    if (translate_in_memory(program) != STATUS_SUCCESS) {
        text_add(&model->context->diags.text, diags->text.bytes);
        model->context->diags.failed = true;
        return NULL;
    }
    text_truncate(&diags->text, 0);
    return check_unchanged(model, program) ? program : NULL;
}

static const char *lasting(Arena *arena, const char *string)
{
    return string ? format_string(arena, "%s", string) : NULL;
}

static Pins lasting_pins(Arena *arena, const Program *program)
{
    const Pins settled = pins_of_program(program);
    Pins pins = {0};
    FOR_EACH(const Pin, pin, settled) {
        VEC_PUSH(arena, pins, *pin);
        VEC_LAST(pins).file = lasting(arena, pin->file);
        VEC_LAST(pins).site = lasting(arena, pin->site);
        VEC_LAST(pins).option = lasting(arena, pin->option);
    }
    return pins;
}

bool settled_pins(const Program *model, const Pins *pins, Pins *settled)
{
    Arena scratch = {0};
    const Program *program = translate_again(model, &scratch, pins, false);
    *settled = program ? lasting_pins(model->context->arena, program) : (Pins){0};
    arena_free(&scratch);
    return program != NULL;
}

Variant *translated_variant(const Program *model, const Pins *pins)
{
    Arena *arena = model->context->arena, scratch = {0};
    const Program *program = translate_again(model, &scratch, pins, false);
    Variant *variant = program ? new_variant(arena, program, BUILD_OPENMP) : NULL;
    if (variant)
        variant->pins = lasting_pins(arena, program);
    arena_free(&scratch);
    return variant;
}
