#include "analysis/openacc/attributes.h"

#include "analysis/expression.h"
#include "analysis/scalars/usage.h"

bool acc_is_indirect(const AccVariable *entry)
{
    FOR_EACH(const AccStep, step, entry->steps)
        if (step->base_type->kind == TYPE_POINTER)
            return true;
    return false;
}

static const AccVariable *data_entry(const AccConstruct *construct, const Symbol *variable,
                                     const AccClause **found)
{
    const AccVariable *best = NULL; /* `s` says more of the variable than `s.p[0:n]` */
    FOR_EACH(const AccClause, clause, construct->directive->clauses)
        FOR_EACH(const AccVariable, entry, clause->variables)
            if (acc_is_data_clause(clause->kind) && entry->symbol == variable &&
                (!best || (acc_is_indirect(best) && !acc_is_indirect(entry)))) {
                best = entry;
                *found = clause;
            }
    return best;
}

bool acc_is_visible_declare(const AccConstruct *declare, const AccConstruct *compute)
{
    const Node *scope = declare->pragma->parent;
    return acc_is(declare->directive, ON_DECLARE) &&
           (scope->kind == NODE_UNIT ||
            (declare->pragma->tokens.begin < compute->pragma->tokens.begin &&
             compute->pragma->tokens.end < scope->tokens.end));
}

const AccVariable *acc_visible_entry(const AccConstructs *constructs, const AccConstruct *compute,
                                     const Symbol *variable, const AccClause **clause)
{
    const AccVariable *entry = data_entry(compute, variable, clause);
    for (const AccConstruct *each = acc_around(compute, ON_DATA); each && !entry;
         each = acc_around(each, ON_DATA))
        entry = data_entry(each, variable, clause);
    FOR_EACH(AccConstruct *const, each, constructs->all)
        if (!entry && acc_is_visible_declare(*each, compute))
            entry = data_entry(*each, variable, clause);
    return entry;
}

const AccClause *acc_default(const AccConstruct *compute)
{
    for (const AccConstruct *each = compute; each; each = acc_around(each, ON_DATA))
        if (acc_clause(each->directive, ACC_DEFAULT))
            return acc_clause(each->directive, ACC_DEFAULT);
    return NULL;
}

/* The standard says so only of a combined construct, but compilers agree that nobody would write a
 * reduction over all gangs in order to lose its result. */
static bool is_reduced(const AccConstructs *constructs, const AccConstruct *compute,
                       const Symbol *variable)
{
    FOR_EACH(AccConstruct *const, each, constructs->all)
        if ((*each)->compute == compute &&
            acc_listed((*each)->directive, ACC_REDUCTION, variable) &&
            (!acc_around(*each, ON_LOOP) || acc_clause((*each)->directive, ACC_GANG)))
            return true;
    return false;
}

AccAttribute acc_attribute(const AccConstructs *constructs, const AccConstruct *compute,
                           const Symbol *variable)
{
    const AccDirective *directive = compute->directive;
    if (is_declared_in(variable, compute->statement->tokens))
        return ATTRIBUTE_LOCAL;
    if (acc_listed(directive, ACC_FIRSTPRIVATE, variable))
        return ATTRIBUTE_FIRSTPRIVATE;
    if (acc_listed(directive, ACC_PRIVATE, variable))
        return ATTRIBUTE_PRIVATE;
    if (is_reduced(constructs, compute, variable))
        return ATTRIBUTE_REDUCTION;
    const AccClause *clause = NULL;
    const AccVariable *entry = acc_visible_entry(constructs, compute, variable, &clause);
    const TypeKind kind = variable->type->kind;
    if (entry)
        return kind == TYPE_POINTER && (entry->steps.count || clause->kind == ACC_DEVICEPTR)
                   ? ATTRIBUTE_TRANSLATED
                   : ATTRIBUTE_MAPPED;
    const bool is_scalar = kind != TYPE_ARRAY && kind != TYPE_RECORD && kind != TYPE_UNKNOWN;
    return is_scalar && !acc_is(directive, ON_KERNELS) ? ATTRIBUTE_FIRSTPRIVATE : ATTRIBUTE_COPIED;
}

bool acc_is_gang_private(const AccConstructs *constructs, const AccConstruct *compute,
                         const Symbol *variable)
{
    switch (acc_attribute(constructs, compute, variable)) {
    case ATTRIBUTE_LOCAL:
        return variable->storage == STORAGE_AUTOMATIC;
    case ATTRIBUTE_PRIVATE:
    case ATTRIBUTE_FIRSTPRIVATE:
        return true;
    case ATTRIBUTE_TRANSLATED:
        return !acc_is(compute->directive, ON_KERNELS);
    default:
        return false;
    }
}

static bool names(const AccConstruct *construct, const Symbol *variable)
{
    FOR_EACH(Loop *const, loop, construct->loops)
        if ((*loop)->header.index == variable)
            return true;
    return acc_listed(construct->directive, ACC_PRIVATE, variable) ||
           acc_listed(construct->directive, ACC_FIRSTPRIVATE, variable) ||
           acc_listed(construct->directive, ACC_REDUCTION, variable);
}

bool acc_is_in_a_clause(const AccConstructs *constructs, const AccConstruct *compute,
                        const Symbol *variable)
{
    FOR_EACH(AccConstruct *const, each, constructs->all)
        if ((*each)->compute == compute && names(*each, variable))
            return true;
    const AccClause *clause = NULL;
    return acc_visible_entry(constructs, compute, variable, &clause) ||
           variable->type->qualifiers & QUALIFIER_CONST;
}

static void collect_variables(Arena *arena, const Node *node, Map *seen, Symbols *found)
{
    const Symbol *variable = node->kind == NODE_IDENTIFIER ? variable_of(node) : NULL;
    if (variable && !map_get(seen, variable)) {
        map_set(arena, seen, variable, variable);
        VEC_PUSH(arena, *found, variable);
    }
    FOR_EACH_CHILD(child, node)
        collect_variables(arena, child, seen, found);
}

Symbols acc_outer_variables(const Analysis *analysis, const Node *statement)
{
    Symbols named = {0}, outer = {0};
    collect_variables(analysis->arena, statement, &(Map){0}, &named);
    FOR_EACH(const Symbol *const, variable, named)
        if (!is_declared_in(*variable, statement->tokens) && (*variable)->declarations.count)
            VEC_PUSH(analysis->arena, outer, *variable);
    return outer;
}
