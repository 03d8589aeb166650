/* Macros and enumerators, whose values another build may change. */
#include "analysis/body/reader.h"

#include "analysis/loops/scope.h"
#include "ast/print.h"

/* Two files agree on a macro that has one value in both, unless either is built in several ways. */
static const void *key_of(const Reader *reader, const NamedConstant *constant)
{
    const bool may_disagree = reader->file != reader->analysis &&
                              (reader->file->unit->input->options->has_several_builds ||
                               reader->analysis->unit->input->options->has_several_builds);
    return may_disagree ? (const void *)constant : constant->name;
}

Value name_constant(Reader *reader, const Node *written)
{
    const NamedConstant *constant = unit_named_constant(reader->file->unit, written);
    Value value = {.is_invariant = true,
                   .constancy = constant->is_overridable ? CONSTANT_OVERRIDABLE : CONSTANT_NAMED};
    int64_t number = 0;
    if (!type_is_integer(written->type) || written->type->bits > 64 ||
        !fold_written(written, &number))
        return give_name(reader, written, value);
    if (reader->frame && !constant->is_overridable) {
        value.poly = poly_constant(reader->arena, number);
        return value;
    }
    Atom *atom = map_get(&reader->known->atom_by_key, key_of(reader, constant));
    if (!atom || atom->value != number || atom->constancy != value.constancy) {
        atom = new_invariant(reader, written, written->type);
        if (!atom)
            return value;
        atom->constancy = value.constancy;
        atom->value = number;
        atom->setting = constant->is_overridable ? constant->name : NULL;
        map_set(reader->arena, &reader->known->atom_by_key, key_of(reader, constant), atom);
    }
    if (!reader->frame || is_defined_at(reader->analysis, reader->loop, reader->file, written))
        atom->text = constant_operand(reader->arena, constant);
    return value_of_atom(reader, atom, value);
}

static bool depends_on_build(const Unit *unit, const Node *node, const Node *enumeration)
{
    const NamedConstant *constant = unit->input->tokens.items[node->tokens.begin].constant;
    if (node->kind == NODE_SIZEOF || node->kind == NODE_TYPE_NAME ||
        (constant && constant->is_overridable))
        return true;
    if (node->kind == NODE_IDENTIFIER)
        return !node->symbol || !node->symbol->declarations.count ||
               node->symbol->declarations.items[0] != enumeration;
    FOR_EACH_CHILD(child, node)
        if (depends_on_build(unit, child, enumeration))
            return true;
    return false;
}

Constancy enumerator_constancy(Analysis *analysis, const Symbol *enumerator)
{
    static const Constancy fixed = CONSTANT_NAMED, derived = CONSTANT_DERIVED;
    if (!enumerator->declarations.count)
        return CONSTANT_LITERAL; /* true and false */
    const Node *enumeration = enumerator->declarations.items[0];
    if (!map_get(&analysis->enum_constancy, enumeration))
        map_set(analysis->arena, &analysis->enum_constancy, enumeration,
                depends_on_build(analysis->unit, enumeration, enumeration) ? &derived : &fixed);
    return *(const Constancy *)map_get(&analysis->enum_constancy, enumeration);
}
