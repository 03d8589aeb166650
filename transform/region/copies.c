#include "transform/region/copies.h"

#include "analysis/expression.h"
#include "analysis/size.h"
#include "transform/region/naming.h"

#include <string.h>

enum {
    STACK_BYTES = 256 * 1024, /* for all of a loop's copies */
    HEAP_ALIGNMENT = 128,     /* as in emitter/templates/threads/copy.c */
};

typedef struct {
    const Analysis *analysis;
    const Loop *loop;
    Option *option;
    Region *region;
    int64_t stack_left;
} Housing;

const char *copy_text(Arena *arena, const Copy *copy)
{
    return place_text(arena, copy->place, poly_text);
}

/* After the last name outside a subscript: `total` for `stats[k].total`, `sum` for `sum[0]`. */
static const char *make_alias(const Housing *housing, const Copy *copy)
{
    Arena *arena = housing->analysis->arena;
    const char *text = copy_text(arena, copy), *end = text + strlen(text);
    for (int depth = 0; end > text && (depth || !is_word_byte(end[-1])); end--)
        depth += (end[-1] == ']') - (end[-1] == '[');
    const char *begin = end;
    while (begin > text && is_word_byte(begin[-1]))
        begin--;
    const char *alias = format_string(arena, "c2omp_my_%.*s", (int)(end - begin), begin);
    FOR_EACH(const HousedCopy, earlier, housing->region->storage)
        if (strcmp(earlier->alias, alias) == 0)
            return format_string(arena, "c2omp_my%zu_%.*s", housing->region->storage.count,
                                 (int)(end - begin), begin);
    return alias;
}

static void add_clause(const Housing *housing, const Symbol *variable, Sharing sharing,
                       Reduction reduction)
{
    VEC_PUSH(housing->analysis->arena, housing->option->clauses,
             (SharedScalar){variable, sharing, .reduction = reduction});
}

static const char *house_number(const Housing *housing, HousedCopy *storage)
{
    const Analysis *analysis = housing->analysis;
    const Copy *copy = storage->copy;
    if (storage->redirects.count)
        return "a function that it calls names the variable that holds it";
    if (copy->place->field && copy->place->field->is_bit_field)
        return "it is a bit-field";
    if (!guard_admit_place(&housing->option->guard, copy->place))
        return "it cannot be named before the loop";
    Symbol *local = ARENA_NEW(analysis->arena, Symbol);
    local->name = intern_string(&analysis->unit->context->names, storage->alias);
    local->type = copy->number;
    storage->home = HOME_LOCAL;
    add_clause(housing, local, SHARE_REDUCTION, copy->reduction);
    return replace_mentions(analysis->unit, housing->loop, storage);
}

static void house_in_clause(const Housing *housing, HousedCopy *storage)
{
    const Copy *copy = storage->copy;
    storage->home = HOME_CLAUSE;
    if (copy->reduction)
        add_clause(housing, storage->variable, SHARE_REDUCTION, copy->reduction);
    else if (copy->needs_old_values || copy->is_wanted_afterwards)
        add_clause(housing, storage->variable, SHARE_COPY, REDUCE_NONE);
    else
        add_clause(housing, storage->variable, SHARE_PRIVATE, REDUCE_NONE);
    if (copy->is_wanted_afterwards)
        add_clause(housing, storage->variable, SHARE_LAST_VALUE, REDUCE_NONE);
}

/* A variable that only callees can name still gets its room here, so its size must be known. */
static const char *house_hidden_variable(HousedCopy *storage)
{
    const Copy *copy = storage->copy;
    if (!storage->redirects.count || copy->reduction || copy->needs_old_values)
        return "it cannot be named where the loop stands";
    const Redirect *first = &storage->redirects.items[0];
    return fixed_size(first->function->file->unit, first->variable) == UNKNOWN_SIZE
               ? "its size is not known where the loop stands"
               : NULL;
}

/* clang's lastprivate assigns the whole variable. */
static bool is_assignable(const Type *type)
{
    type = innermost_element(type);
    if (type->kind == TYPE_RECORD)
        FOR_EACH(Field *const, field, type->record->fields)
            if (!is_assignable((*field)->type))
                return false;
    return !(type->qualifiers & QUALIFIER_CONST);
}

static bool suits_clause(const Housing *housing, const Copy *copy, const Symbol *variable,
                         int64_t size)
{
    /* Compilers crash on some clauses for a variable that is declared twice. */
    const bool is_redeclared = variable->declarations.count > 1;
    /* OpenMP does not reduce structs, and clang crashes on an array of _Bool. */
    const TypeKind element = innermost_element(variable->type)->kind;
    const bool is_irreducible = copy->reduction && (element == TYPE_RECORD || element == TYPE_BOOL);
    if (!is_scalar_type(variable->type))
        return size <= housing->stack_left && !is_redeclared && !is_irreducible &&
               is_assignable(variable->type);
    /* `lastprivate` needs `firstprivate`, in case no iteration writes the variable, and gcc would
     * warn that this reads it. */
    const bool may_be_unset =
        variable->storage == STORAGE_AUTOMATIC && !variable->initializer && !copy->needs_old_values;
    return copy->reduction || !copy->is_wanted_afterwards || !(is_redeclared || may_be_unset);
}

static const char *house_variable(Housing *housing, HousedCopy *storage)
{
    const Unit *unit = housing->analysis->unit;
    const Symbol *variable = variable_at_loop(housing->analysis, housing->loop, storage->copy);
    storage->variable = variable;
    storage->home = HOME_HEAP;
    if (!variable)
        return house_hidden_variable(storage);
    if (is_ever_macro(unit->input, variable->name))
        return "its name is also a macro";
    if (type_size(variable->type) == UNKNOWN_SIZE && !type_has_variable_size(variable->type))
        return "its size is not known where the loop stands";
    const int64_t size = fixed_size(unit, variable);
    if (size != UNKNOWN_SIZE && suits_clause(housing, storage->copy, variable, size)) {
        housing->stack_left -= size;
        house_in_clause(housing, storage);
        return NULL;
    }
    if (variable->alignment > HEAP_ALIGNMENT || type_alignment(variable->type) > HEAP_ALIGNMENT)
        return "it is aligned too strictly";
    storage->naming = naming_within(unit, housing->loop->node, variable);
    return storage->naming == NAMING_REPLACED ? replace_mentions(unit, housing->loop, storage)
                                              : NULL;
}

static const char *house_pointee(const Housing *housing, HousedCopy *storage)
{
    const Unit *unit = housing->analysis->unit;
    const Copy *copy = storage->copy;
    const Footprint extent = copy->extent;
    Guard *guard = &housing->option->guard;
    storage->home = HOME_HEAP;
    if (!extent.place || !guard_admit_place(guard, extent.place) ||
        (extent.first ? !guard_admit(guard, extent.first) || !guard_admit(guard, extent.last)
                      : !extent.place->type) ||
        (extent.first_row &&
         (!guard_admit(guard, extent.first_row) || !guard_admit(guard, extent.last_row))))
        return "its extent cannot be worked out before the loop";
    storage->variable = only_variable_mentioned(housing->loop, copy);
    if (storage->variable && can_shadow(unit, housing->loop->node, storage->variable)) {
        storage->naming = NAMING_SHADOW;
        return NULL;
    }
    storage->variable = NULL;
    return replace_mentions(unit, housing->loop, storage);
}

/* The heap's copies are cleared and combined as one run of numbers. */
static const char *why_not_combined(const HousedCopy *storage)
{
    const Copy *copy = storage->copy;
    const Type *type = is_variable_copy(copy)   ? copy->place->type
                       : copy->extent.first_row ? footprint_element(copy->extent)
                                                : copy->place->base.pointer->type->base;
    const bool is_array_or_heap = storage->home == HOME_HEAP || type->kind == TYPE_ARRAY;
    const bool is_logical = copy->reduction == REDUCE_ALL || copy->reduction == REDUCE_ANY;
    if (!copy->number->name || !is_made_of(type, copy->number) ||
        (type_is_integer(copy->number) && copy->number->bits > 64))
        return "it is not a plain array of numbers";
    /* Combining would turn an element that was 5, and that no iteration touched, into 1. */
    if (is_logical && is_array_or_heap && copy->number->kind != TYPE_BOOL)
        return "&& and || would change the elements that the loop leaves alone";
    return NULL;
}

static const char *house(Housing *housing, HousedCopy *storage)
{
    const Copy *copy = storage->copy;
    const char *refusal = find_redirects(housing->analysis->arena, storage);
    if (refusal)
        return refusal;
    if (copy->reduction && copy->place->outer)
        return house_number(housing, storage);
    refusal = is_variable_copy(copy)      ? house_variable(housing, storage)
              : copy->place->base.pointer ? house_pointee(housing, storage)
                                          : "it is only part of a variable";
    return refusal || !copy->reduction ? refusal : why_not_combined(storage);
}

const char *house_copies(const Sites *sites, const Site *site, Option *option, Region *region)
{
    Arena *arena = sites->analysis->arena;
    Housing housing = {sites->analysis, site->loop, option, region, STACK_BYTES};
    FOR_EACH(const Copy, copy, option->proof->copies) {
        HousedCopy storage = {.copy = copy, .alias = make_alias(&housing, copy)};
        const char *refusal = house(&housing, &storage);
        if (refusal)
            return format_string(arena, "each thread needs its own '%s', but %s",
                                 copy_text(arena, copy), refusal);
        VEC_PUSH(arena, region->storage, storage);
    }
    return NULL;
}
