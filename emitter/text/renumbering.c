#include "emitter/text/renumbering.h"

#include "emitter/text/lines.h"

void renumber_later_arms(ArmRenumbering *renumbering, TokenIndex edited)
{
    const Preprocessed *input = renumbering->unit->input;
    const Token *token = &input->tokens.items[edited];
    const Conditional *group = input->conditionals.items[token->conditional];
    for (; group && input->observes_lines && !map_get(&renumbering->groups, group);
         group = group->parent) {
        map_set(renumbering->arena, &renumbering->groups, group, group);
        FOR_EACH(const Position, start, group->arm_starts) {
            if (*start < token->span.begin || *start >= input->source->base + input->source->size)
                continue;
            Text text = text_new(renumbering->arena);
            text_format(&text, "#line %u%s", presumed_line(input, *start),
                        source_newline(input->source, *start));
            edits_add(renumbering->arena, &renumbering->edits, (Span){*start, *start}, text.bytes);
        }
    }
}

/* A #line that would fall inside a rewritten loop is not needed: one follows that loop. */
void merge_renumbering(ArmRenumbering *renumbering, const Edits *edits, Edits *merged)
{
    Edits *lines = &renumbering->edits;
    edits_sort(lines);
    size_t next = 0;
    FOR_EACH(const Edit, edit, *edits) {
        for (; next < lines->count && lines->items[next].span.begin <= edit->span.begin; next++)
            VEC_PUSH(renumbering->arena, *merged, lines->items[next]);
        while (next < lines->count && lines->items[next].span.begin < edit->span.end)
            next++;
        VEC_PUSH(renumbering->arena, *merged, *edit);
    }
    for (; next < lines->count; next++)
        VEC_PUSH(renumbering->arena, *merged, lines->items[next]);
}
