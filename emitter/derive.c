#include "emitter/derive.h"

#include "emitter/text/lines.h"

const Source *derive_source(Context *context, const Source *base, const Edits *edits,
                            const Map *quoted)
{
    const Position end = base->base + base->size;
    Text text = text_new(context->arena);
    edits_apply(&text, base, (Span){base->base, end}, edits);
    Position *origins = ARENA_ARRAY(context->arena, Position, text.length + 1), *next = origins;
    Position at = base->base;
    FOR_EACH(const Edit, edit, *edits) {
        while (at < edit->span.begin)
            *next++ = at++;
        const Source *whole = quoted ? map_get(quoted, edit->bytes) : NULL;
        for (size_t i = 0; i < edit->length; i++)
            *next++ = whole ? whole->base + (Position)i : at;
        at = edit->span.end;
    }
    while (at <= end)
        *next++ = at++;
    Source *derived = source_add(&context->sources, base->path, text.bytes, text.length);
    derived->origins = origins;
    return derived;
}

/* All the bytes of an edit come from the place where it begins. */
bool is_inserted(const Source *derived, Position position)
{
    const Position *origin = &derived->origins[position - derived->base];
    return position < derived->base + derived->size && origin[0] == origin[1];
}

Edits edits_of_original(Context *context, const Source *original, const Source *derived,
                        const Edits *edits)
{
    if (derived == original)
        return *edits;
    const Source *final = derive_source(context, derived, edits, NULL);
    const Position end = original->base + original->size;
    Edits found = {0};
    Position kept_to = original->base;
    uint32_t pending = 0; /* the first byte of `final` that is not accounted for */
    for (uint32_t at = 0; at <= final->size; at++) {
        const Position from =
            at < final->size ? source_origin(&context->sources, final->base + at) : end;
        const bool is_kept =
            at == final->size ||
            (from >= kept_to && from < end && *source_bytes(original, from) == final->bytes[at] &&
             from != source_origin(&context->sources, final->base + at + 1));
        if (!is_kept)
            continue;
        if (from > kept_to || at > pending)
            VEC_PUSH(context->arena, found,
                     (Edit){{kept_to, from}, final->bytes + pending, at - pending});
        kept_to = from + 1;
        pending = at + 1;
    }
    return found;
}

static bool is_replaced(const Edits *edits, Position position)
{
    FOR_EACH(const Edit, edit, *edits)
        if (edit->span.begin < position && position < edit->span.end)
            return true;
    return false;
}

static bool adds_lines_within(const Edits *edits, const Source *source, Span span)
{
    FOR_EACH(const Edit, edit, *edits) {
        unsigned lines = source_line_number(source, edit->span.begin);
        for (size_t i = 0; i < edit->length; i++)
            lines +=
                edit->bytes[i] == '\n' || (edit->bytes[i] == '\r' && edit->bytes[i + 1] != '\n');
        if (edit->span.begin >= span.begin && edit->span.begin < span.end &&
            lines != source_line_number(source, edit->span.end))
            return true;
    }
    return false;
}

void renumber_arms_after(Arena *arena, const Preprocessed *input, Edits *edits)
{
    const Source *source = input->source;
    Edits all = {0};
    for (size_t id = 1; id < input->conditionals.count && input->observes_lines; id++) {
        const Conditional *group = input->conditionals.items[id];
        const TokenIndex first = group->tokens.begin;
        const Position before = first ? input->tokens.items[first - 1].span.end : 0,
                       begin = source_contains(source, before) ? before : source->base;
        FOR_EACH(const Position, start, group->arm_starts)
            if (*start >= source->base && *start < source->base + source->size &&
                !is_replaced(edits, *start) &&
                adds_lines_within(edits, source, (Span){begin, *start}))
                edits_add(arena, &all, (Span){*start, *start},
                          format_string(arena, "#line %u%s", presumed_line(input, *start),
                                        source_newline(source, *start)));
    }
    FOR_EACH(const Edit, edit, *edits)
        VEC_PUSH(arena, all, *edit);
    edits_sort(&all);
    *edits = all;
}
