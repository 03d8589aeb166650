/* The private copies that no clause of OpenMP can make, as declarations that hide the originals. */
#include "emitter/openacc/device/writer.h"

#include "emitter/prologue/helpers.h"

static const char *first_of(const AccVariable *entry)
{
    return entry->steps.items[0].first ? entry->steps.items[0].first->text : "0";
}

static const char *count_of(const AccVariable *entry)
{
    return entry->steps.items[0].length ? entry->steps.items[0].length->text : "1";
}

/* It is a copy, since the section itself may be on the device already, with other values. */
const char *hold_model(DeviceWriter *writer, const AccVariable *entry, Preamble *preamble)
{
    const char *library = writer->library, *name = entry->symbol->name->text,
               *model = new_local(writer, name);
    add_line(writer, &preamble->declarations, "%s_STORAGE(%s, %s, sizeof *%s, %s + (%s));", library,
             model, count_of(entry), name, name, first_of(entry));
    add_hold(writer, preamble, "COPYIN",
             format_string(writer->arena, "%s_PART(%s, 0, (long)(%s) * (long)sizeof *%s)", library,
                           model, count_of(entry), name));
    return model;
}

static void add_section(DeviceWriter *writer, const AccVariable *entry, const char *model,
                        Preamble *block)
{
    const char *name = entry->symbol->name->text, *storage = new_local(writer, name);
    add_line(writer, &block->declarations, "%s_STORAGE(%s, %s, sizeof *%s, %s);", writer->library,
             storage, count_of(entry), name, model ? model : "0");
    add_line(writer, &block->declarations, "__typeof__(%s) %s = (__typeof__(%s))(void *)%s - (%s);",
             name, name, name, storage, first_of(entry));
}

static void add_unset(const DeviceWriter *writer, const Symbol *variable, Preamble *block)
{
    add_line(writer, &block->declarations, "__attribute__((__unused__)) __typeof__(%s) %s;",
             variable->name->text, variable->name->text);
}

static void add_filled(DeviceWriter *writer, const Symbol *variable, Preamble *block)
{
    const char *name = variable->name->text, *model = new_local(writer, name);
    add_line(writer, &block->declarations, "const void *const %s = (const void *)&%s;", model,
             name);
    add_unset(writer, variable, block);
    add_line(writer, &block->statements, "__builtin_memcpy((void *)&%s, %s, sizeof %s);", name,
             model, name);
}

/* A gang may also assign to its part, rather than add to it. */
static void write_own_part(DeviceWriter *writer, const Launch *launch,
                           const AccReduction *reduction)
{
    Arena *arena = writer->arena;
    const char *name = reduction->variable->name->text, *total = new_local(writer, name);
    wrap_statement(
        writer->lowering, launch->scope.compute, launch->scope.statement,
        format_string(arena, "{\n__typeof__(%s) *const %s = &%s;\n__typeof__(%s) %s = %s;", name,
                      total, name, name, name,
                      write_identity(arena, reduction->reduction, reduction->variable->type)),
        format_string(arena, "*%s = %s;\n}", total,
                      write_combined(arena, reduction->reduction,
                                     format_string(arena, "(*%s)", total), name)));
}

/* The counted gangs of one team would share what `teams` makes private. */
void write_gang_copies(DeviceWriter *writer, const Launch *launch, const Map *items)
{
    const DeviceScope scope = launch->scope;
    const Symbols variables = acc_outer_variables(writer->lowering->analysis, scope.statement);
    Preamble block = {0};
    FOR_EACH(const AccReduction, reduction, launch->reductions)
        if (launch->gangs == GANGS_COUNTED && launch->count &&
            type_is_real(reduction->variable->type) && !scope.compute->loops.count &&
            reduction_in(scope.compute, reduction->variable).variable)
            write_own_part(writer, launch, reduction);
    FOR_EACH(const Symbol *const, variable, variables) {
        const AccVariable *section = gang_section(scope.compute, *variable);
        const NodeVec uses = free_uses(scope.constructs, scope.statement, *variable);
        if (section && uses.count)
            add_section(writer, section, map_get(items, *variable), &block);
        else if (launch->gangs != GANGS_COUNTED || !is_gang_private(scope, *variable) ||
                 !uses_change(&uses))
            continue;
        else if (is_unset_at_first(writer, scope, *variable))
            add_unset(writer, *variable, &block);
        else
            add_filled(writer, *variable, &block);
    }
    wrap_in_block(writer, scope.compute, scope.statement, &block);
}

void write_loop_copies(DeviceWriter *writer, const SharedLoop *shared)
{
    const AccConstruct *construct = shared->construct;
    const Symbols variables = acc_outer_variables(writer->lowering->analysis, construct->statement);
    Preamble around = {0}, inside = {0};
    FOR_EACH(const Symbol *const, variable, variables) {
        const AccVariable *entry = acc_listed(construct->directive, ACC_PRIVATE, *variable);
        if (entry && acc_is_indirect(entry))
            add_section(writer, entry, NULL, is_shared_out(shared) ? &inside : &around);
        else if (acc_binds(construct, *variable) && !is_shared_out(shared))
            add_unset(writer, *variable, &around);
    }
    wrap_in_block(writer, construct, construct->statement, &around);
    wrap_in_block(writer, construct, loop_statement(construct->loops.items[shared->depth - 1]),
                  &inside);
}
