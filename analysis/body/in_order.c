/* What the reader may do besides, for a loop that keeps its order. */
#include "analysis/body/reader.h"

#include "analysis/scalars/usage.h"

bool passes_exit(Reader *reader, const Node *statement)
{
    const bool is_exit =
        reader->known->exits && !reader->frame && map_get(reader->known->exits, statement);
    reader->is_unreachable |= is_exit;
    return is_exit;
}

/* So a[best * n + k] is in column k whatever `best` is, and its later uses can be traced to it. */
const Value *name_unknown_integer(Reader *reader, const Symbol *variable)
{
    if (reader->known->exits && !binding_of(reader, variable) &&
        variable->type->kind == TYPE_INTEGER && !is_exposed(reader->analysis, variable) &&
        (is_private(reader, variable) ||
         count_writes(reader->analysis, variable, reader->body->tokens))) {
        const Value unknown = varying_value(reader, variable->type, NULL, NULL, NULL);
        set_binding(reader, variable, &unknown);
    }
    return binding_of(reader, variable);
}

void note_integers(Reader *reader, const Node *statement)
{
    if (!reader->known->exits || reader->frame || reader->is_trial || reader->range->depth)
        return;
    HeldIntegers *held = ARENA_NEW(reader->arena, HeldIntegers);
    const Writes writes = writes_in(reader->analysis, reader->body->tokens);
    for (size_t i = 0; i < writes.count; i++) {
        const Symbol *variable = writes.items[i].variable;
        if (variable->type->kind != TYPE_INTEGER || is_exposed(reader->analysis, variable))
            continue;
        const Value *value = name_unknown_integer(reader, variable);
        if (value && value->poly && !value->is_modular)
            VEC_PUSH(reader->arena, *held, (HeldInteger){variable, value->poly});
    }
    map_set(reader->arena, &reader->body->notes.integers_before, statement, held);
}

/* After `top = m[k]; m[k] = m[p];` top is still one of the rows, but not row k. */
static void forget_row_numbers(Reader *reader, Base rows)
{
    Arena *arena = reader->arena;
    FOR_EACH(const Binding, assigned, reader->assignments) {
        const Value *old = binding_of(reader, assigned->variable);
        if (!old || !old->place || !base_equal(old->place->base, rows))
            continue;
        const Place *element = old->place, *row = element->outer;
        Value value = {.assumptions = old->assumptions};
        if (element->depth == 2)
            value.place = place_element(arena, place_element(arena, row->outer, NULL, row->type),
                                        element->index, element->type);
        set_binding(reader, assigned->variable, &value);
    }
}

bool note_moved_row(Reader *reader, const Place *entry, const Place *pointee)
{
    if (!reader->known->exits || reader->range->depth || !place_is_element(entry) || !pointee ||
        pointee->base.kind != BASE_ROWS || pointee->depth != 2 || !poly_is_zero(pointee->index) ||
        !place_equal(entry->outer, table_of_rows(reader->arena, pointee->base)))
        return false;
    forget_row_numbers(reader, pointee->base);
    return true;
}
