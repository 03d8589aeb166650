/* Names and types, as they are spelled above the program. */
#include "emitter/lockstep/writer.h"

#include <inttypes.h>

const char *write_name(const LaneWriter *writer, const Name *name)
{
    /* The macro may be one of the compiler's, which the program has undefined. */
    return is_ever_macro(writer->lockstep->analysis->unit->input, name)
               ? format_string(writer->arena, "c2omp_named_%s", name->text)
               : name->text;
}

const char *write_field_name(const LaneWriter *writer, const LaneVariable *variable)
{
    const Lockstep *lockstep = writer->lockstep;
    const char *name = write_name(writer, variable->symbol->name);
    if (variable->keeping == KEPT_IN_SCRATCH)
        for (size_t i = 0; i < variable->number; i++)
            if (lockstep->scratch.items[i]->symbol->name == variable->symbol->name)
                return format_string(writer->arena, "c2omp_%zu_%s", variable->number, name);
    return name;
}

static const char *write_length(LaneWriter *writer, const Type *array, const LaneVariable *variable,
                                int depth)
{
    if (!array->is_variable_length || !variable)
        return array->length > 0 ? format_string(writer->arena, "%" PRId64, array->length) : "";
    if (variable->declarator)
        return write_scalar(writer, written_length(variable->declarator, depth));
    return format_string(writer->arena, "c2omp_job->c2omp_%s_length%d",
                         variable->symbol->name->text, depth);
}

static void define_mirror(LaneWriter *writer, Mirror *mirror)
{
    if (mirror->is_defined)
        return;
    mirror->is_defined = true;
    Text text = text_new(writer->arena);
    add_code(&text, 0, "__extension__ struct %s {", mirror->tag);
    FOR_EACH(Field *const, field, mirror->type->record->fields)
        add_code(&text, 1, "%s;",
                 declare(writer, write_name(writer, (*field)->name), (*field)->type,
                         (LaneShape){.is_in_lanes = mirror->is_in_lanes}, NULL));
    add_code(&text, 0, "};");
    text_add(&writer->definitions, text.bytes);
}

static Mirror *mirror_of(LaneWriter *writer, const Type *type, bool is_in_lanes)
{
    FOR_EACH(Mirror *const, mirror, writer->mirrors)
        if ((*mirror)->is_in_lanes == is_in_lanes && same_linked_type((*mirror)->type, type))
            return *mirror;
    Mirror *mirror = ARENA_NEW(writer->arena, Mirror);
    *mirror = (Mirror){
        type, is_in_lanes,
        .tag = format_string(writer->arena, "%s_struct%zu", writer->solver, writer->mirrors.count)};
    VEC_PUSH(writer->arena, writer->mirrors, mirror);
    return mirror;
}

const char *write_mirrors(LaneWriter *writer)
{
    Text text = text_new(writer->arena);
    for (size_t i = 0; i < writer->mirrors.count; i++) {
        add_code(&text, 0, "struct %s;", writer->mirrors.items[i]->tag);
        define_mirror(writer, writer->mirrors.items[i]);
    }
    text_add(&text, writer->definitions.bytes);
    return text.bytes;
}

static const char *subscripted(Arena *arena, const char *declarator, const char *length)
{
    return format_string(arena, *declarator == '*' ? "(%s)[%s]" : "%s[%s]", declarator, length);
}

const char *declare(LaneWriter *writer, const char *name, const Type *type, LaneShape shape,
                    const LaneVariable *variable)
{
    Arena *arena = writer->arena;
    for (int depth = 0;; depth++, type = type->base) {
        if (!can_mirror(type))
            return format_string(arena, "void %s", name);
        if (type->kind == TYPE_RECORD) {
            Mirror *mirror = mirror_of(writer, type, shape.is_in_lanes);
            if (*name != '*') /* else it may hold the one that is being defined */
                define_mirror(writer, mirror);
            return format_string(arena, "struct %s %s", mirror->tag, name);
        }
        if (type->kind == TYPE_ARRAY) {
            name = subscripted(arena, name, write_length(writer, type, variable, depth));
            continue;
        }
        if (shape.is_in_lanes && is_vector_element(type))
            return format_string(arena, "%s_%s %s", writer->lanes, type->name, name);
        if (shape.is_in_lanes)
            name = subscripted(arena, name, format_string(arena, "%s_LANES", writer->lanes));
        if (type->kind != TYPE_POINTER)
            return format_string(arena, "%s %s", type->name, name);
        name = format_string(arena, "*%s", name);
        shape = (LaneShape){.is_in_lanes = shape.leads_to_lanes};
    }
}

const char *declare_as(LaneWriter *writer, const char *name, const LaneVariable *variable)
{
    const LaneShape shape = {.is_in_lanes = variable->is_in_lanes,
                             .leads_to_lanes = variable->leads_to_lanes};
    return declare(writer, name, variable->symbol->type, shape, variable);
}

const char *declare_address(LaneWriter *writer, const char *name, const LaneVariable *array)
{
    return declare(writer, name, type_decayed(writer->arena, array->symbol->type),
                   (LaneShape){.leads_to_lanes = array->is_in_lanes}, array);
}

const char *write_variable(LaneWriter *writer, const LaneVariable *variable)
{
    Arena *arena = writer->arena;
    const Type *type = variable->symbol->type;
    const char *name = write_field_name(writer, variable);
    if (variable->keeping == KEPT_IN_SCRATCH)
        return format_string(arena, "c2omp_own->%s", name);
    if (variable->keeping == KEPT_IN_ROOM && !variable->declarator)
        return format_string(arena, "((%s)c2omp_own->c2omp_rooms[%zu])",
                             declare_address(writer, "", variable), variable->number);
    if (variable->keeping != KEPT_IN_JOB)
        return name;
    if (has_varying_rows(type))
        return format_string(arena, "((%s)c2omp_job->%s)", declare_address(writer, "", variable),
                             name);
    return format_string(arena, type->kind == TYPE_RECORD ? "(*c2omp_job->%s)" : "c2omp_job->%s",
                         name);
}
