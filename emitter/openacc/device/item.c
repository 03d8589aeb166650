/* What a data clause names, in the terms of templates/openacc/acc_device_items.c. */
#include "emitter/openacc/device/writer.h"

enum { MAX_AXES = 6 }; /* of an item there */

bool is_read_only(const Symbol *variable)
{
    return innermost_element(variable->type)->qualifiers & QUALIFIER_CONST;
}

/* A last subscript counts as a section of one, and so does the `[i]` of `m[i][0:n]` if that row is
 * an array: it must lie where the other rows would. */
const AccStep *first_section(const AccVariable *entry)
{
    const AccStep *const steps = entry->steps.items;
    size_t at = 0;
    while (at < entry->steps.count && steps[at].kind != STEP_SECTION &&
           !(at + 1 == entry->steps.count && steps[at].kind == STEP_ELEMENT))
        at++;
    if (at == entry->steps.count)
        return NULL;
    while (at && steps[at].base_type->kind == TYPE_ARRAY && steps[at - 1].kind == STEP_ELEMENT)
        at--;
    return &steps[at];
}

const char *section_start(const DeviceWriter *writer, const AccVariable *entry)
{
    const char *first = map_get(&writer->first_of_entry, entry);
    return first ? first : "0";
}

static const char *write_count(Arena *arena, const AccStep *step, const char *array,
                               const char *first)
{
    if (step->kind == STEP_ELEMENT || step->length)
        return step->length ? step->length->text : "1";
    return format_string(arena, "(long)(sizeof %s / sizeof *%s) - (%s)", array, array, first);
}

/* The outermost struct that holds what the steps before `end` lead to, with no pointer between. */
static const char *enclosing_struct(Arena *arena, const AccVariable *entry, size_t end)
{
    const char *whole = NULL;
    while (end-- > 0) {
        const AccStep *step = &entry->steps.items[end];
        if (step->kind == STEP_ARROW)
            return format_string(arena, "*%s", step->base);
        if (step->base_type->kind == TYPE_POINTER)
            break;
        if (step->kind == STEP_DOT)
            whole = step->base;
    }
    return whole;
}

static const char *why_no_item(const AccVariable *entry, const AccStep *section)
{
    const AccStep *end = entry->steps.count ? &VEC_LAST(entry->steps) + 1 : NULL;
    for (const AccStep *step = section; step && step < end; step++)
        if (step->member)
            return "the members of a section's elements need a directive for each element";
    if (section && end - section > MAX_AXES)
        return "it has too many dimensions";
    if (entry->symbol->is_thread_local)
        return "it is thread-local";
    if (is_register(entry->symbol) && !acc_is_indirect(entry))
        return "it is declared 'register'";
    if (!section && entry->type->lacks_length)
        return "its length is not known; name a section";
    const Type *holder = end && end[-1].member ? end[-1].base_type : NULL;
    if (holder && end[-1].kind == STEP_ARROW)
        holder = holder->base;
    const Field *field = holder && holder->kind == TYPE_RECORD
                             ? map_get(&holder->record->fields_by_name, end[-1].member)
                             : NULL;
    return field && field->is_bit_field ? "it is a bit-field" : NULL;
}

static const char *save_first(DeviceWriter *writer, const AccVariable *entry, const AccValue *first,
                              Preamble *preamble)
{
    const char *text = first ? first->text : "0";
    /* clang refuses a section that it can see starts before its pointer. */
    if (preamble && first && (!first->is_constant || first->value < 0)) {
        text = new_local(writer, "first");
        add_line(writer, &preamble->declarations, "long %s = (long)(%s);", text, first->text);
    }
    map_set(writer->arena, &writer->first_of_entry, entry, text);
    return text;
}

static const char *write_section(DeviceWriter *writer, const AccVariable *entry,
                                 const AccStep *section, Preamble *preamble)
{
    Arena *arena = writer->arena;
    const bool has_slot = section->base_type->kind == TYPE_POINTER &&
                          !(section == entry->steps.items && is_register(entry->symbol));
    const char *row = section->base, *first = save_first(writer, entry, section->first, preamble);
    const char *item =
        format_string(arena, "%s_%s(%s, %s, %s)", writer->library, has_slot ? "TARGET" : "PART",
                      row, first, write_count(arena, section, row, first));
    for (const AccStep *step = section + 1; step <= &VEC_LAST(entry->steps); step++) {
        row = format_string(arena, "%s[0]", row);
        first = step->first ? step->first->text : "0";
        item = format_string(arena, "%s_%s(%s, %s, %s, %s)", writer->library,
                             step->base_type->kind == TYPE_POINTER ? "ROWS" : "COLUMNS", item, row,
                             first, write_count(arena, step, row, first));
    }
    return item;
}

const char *write_item(DeviceWriter *writer, const AccClause *clause, const AccVariable *entry,
                       Preamble *preamble)
{
    Arena *arena = writer->arena;
    if (clause->kind == ACC_ATTACH || clause->kind == ACC_DETACH)
        return format_string(arena, "%s_TARGET(%s, 0, 0)", writer->library, entry->text);
    const AccStep *section = first_section(entry);
    const char *refusal = why_no_item(entry, section);
    if (refusal) {
        acc_refuse_clause(writer->lowering->analysis, clause, "'%s' cannot go to a device: %s",
                          entry->text, refusal);
        return "";
    }
    const char *item = section ? write_section(writer, entry, section, preamble)
                               : format_string(arena, "%s_WHOLE(%s)", writer->library, entry->text);
    const char *whole = section && section->base_type->kind == TYPE_POINTER
                            ? NULL
                            : enclosing_struct(arena, entry,
                                               section ? (size_t)(section - entry->steps.items)
                                                       : entry->steps.count);
    return whole ? format_string(arena, "%s_MEMBER(%s, %s)", writer->library, item, whole) : item;
}
