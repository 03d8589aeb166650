#include "analysis/openacc/checks.h"

#include "analysis/openacc/atomic.h"
#include "analysis/openacc/attributes.h"

static bool is_statement(const Node *node)
{
    return node &&
           ((node->kind >= NODE_BLOCK && node->kind <= NODE_GOTO) || node->kind == NODE_ASM);
}

static bool check_nesting(const Analysis *analysis, const AccConstruct *construct)
{
    const AccDirective *directive = construct->directive;
    const AccConstruct *parent = construct->parent;
    if (!parent)
        return true;
    const char *outer = acc_directive_name(parent->directive->kind);
    if (construct->pragma->tokens.begin < parent->statement->tokens.begin &&
        (!construct->statement || acc_is(parent->directive, ON_LOOP | ON_ATOMIC)))
        return acc_refuse(analysis, construct, "it cannot stand between '%s' and its statement",
                          outer);
    const bool is_for_host =
        acc_is(directive, ON_REGION | ON_HOST_DATA | ON_MOVE | ON_WAIT | ON_INIT | ON_SET);
    if (acc_is(parent->directive, ON_ATOMIC) ||
        (is_for_host && (parent->compute || acc_is(parent->directive, ON_LOOP))))
        return acc_refuse(analysis, construct, "it cannot stand inside '%s'", outer);
    return true;
}

bool check_place(const Analysis *analysis, const AccConstruct *construct)
{
    const AccDirective *directive = construct->directive;
    const AccReach reach = acc_reach(directive->kind);
    const NodeKind holder = construct->pragma->parent->kind;
    const AccClause *bind = acc_clause(directive, ACC_BIND);
    if (bind)
        return acc_refuse_clause(analysis, bind, "it is not supported");
    if (holder != NODE_BLOCK && holder != NODE_PREFIXED &&
        !(holder == NODE_UNIT && reach == APPLIES_TO_SCOPE))
        return acc_refuse(analysis, construct, "it must stand among the statements of a function");
    /* Which statement would `if (c)` govern? A compiler that ignores the line sees the next one. */
    if (holder == NODE_PREFIXED && reach > APPLIES_TO_STATEMENT && !acc_is(directive, ON_CACHE))
        return acc_refuse(analysis, construct,
                          "it cannot be the whole body of a statement; put braces round it");
    if (reach <= APPLIES_TO_STATEMENT && !is_statement(construct->statement))
        return acc_refuse(analysis, construct, "%s must follow it",
                          reach == APPLIES_TO_LOOP ? "a 'for' loop" : "a statement");
    if (acc_is(directive, ON_ROUTINE) && !construct->routine)
        return acc_refuse(analysis, construct, "it must name a function, or stand before one");
    return check_nesting(analysis, construct);
}

static const Node *find_label(const Node *node, const Name *name)
{
    if (node->kind == NODE_LABEL && node->name == name)
        return node;
    FOR_EACH_CHILD(child, node) {
        const Node *label = find_label(child, name);
        if (label)
            return label;
    }
    return NULL;
}

static const Node *find_way_out(const AccConstruct *construct, const Node *node)
{
    if (node->kind == NODE_RETURN ||
        (node->kind == NODE_GOTO && !find_label(construct->statement, node->name)))
        return node;
    if (node->kind == NODE_BREAK || node->kind == NODE_CONTINUE) {
        const Node *target = jump_target(node);
        return target && acc_governs(construct, target) ? NULL : node;
    }
    FOR_EACH_CHILD(child, node) {
        const Node *jump = child->kind == NODE_FUNCTION ? NULL : find_way_out(construct, child);
        if (jump)
            return jump;
    }
    return NULL;
}

static bool check_jumps(const Analysis *analysis, const AccConstruct *construct)
{
    const Node *jump = find_way_out(construct, construct->statement);
    if (!jump)
        return true;
    acc_refuse(analysis, construct, "no jump may leave its statement");
    diag_note(&analysis->unit->context->diags, unit_span(analysis->unit, jump), "this one does");
    return false;
}

/* Gangs hold workers, which hold vector lanes. */
static bool check_levels(const Analysis *analysis, const AccConstruct *construct)
{
    for (const AccConstruct *outer = acc_around(construct, ON_LOOP); outer;
         outer = acc_around(outer, ON_LOOP))
        for (AccClauseKind own = ACC_GANG; own <= ACC_VECTOR; own++)
            for (AccClauseKind taken = own; taken <= ACC_VECTOR; taken++) {
                const AccClause *inner = acc_clause(construct->directive, own),
                                *around = acc_clause(outer->directive, taken);
                if (inner && around)
                    return acc_refuse_clause(analysis, inner, "it cannot stand inside a '%s' loop",
                                             around->name);
            }
    return true;
}

static bool check_default_none(const AccConstructs *constructs, const AccConstruct *compute)
{
    const AccClause *rule = acc_default(compute);
    if (!rule || !is_one_of(rule->words.items[0], "none"))
        return true;
    const Symbols variables = acc_outer_variables(constructs->analysis, compute->statement);
    FOR_EACH(const Symbol *const, variable, variables)
        if (!acc_is_in_a_clause(constructs, compute, *variable))
            return acc_refuse_clause(constructs->analysis, rule,
                                     "it is 'none', and no clause names '%s'",
                                     (*variable)->name->text);
    return true;
}

static bool check_private_entries(const Analysis *analysis, const AccConstruct *construct)
{
    FOR_EACH(const AccClause, clause, construct->directive->clauses)
        FOR_EACH(const AccVariable, entry, clause->variables)
            FOR_EACH(const AccStep, step, entry->steps)
                if ((clause->kind == ACC_PRIVATE || clause->kind == ACC_FIRSTPRIVATE) &&
                    (step->member ||
                     (step != entry->steps.items && step->base_type->kind == TYPE_POINTER)))
                    return acc_refuse_clause(analysis, clause,
                                             "a copy of '%s' is not supported; name a variable, or "
                                             "a section that is in one piece",
                                             entry->text);
    return true;
}

bool check_contents(const AccConstructs *constructs, const AccConstruct *construct)
{
    const Analysis *analysis = constructs->analysis;
    const AccDirective *directive = construct->directive;
    if (acc_is(directive, ON_ATOMIC)) {
        const AccAtomic atomic = read_atomic(construct);
        return atomic.target ||
               acc_refuse(analysis, construct, "its statement has none of the forms of '%s'",
                          atomic.form);
    }
    /* In `kernels` the levels are hints, and compilers take them in any order. */
    const bool has_levels =
        acc_is(directive, ON_LOOP) &&
        !(construct->compute && acc_is(construct->compute->directive, ON_KERNELS));
    return check_private_entries(analysis, construct) &&
           (!acc_is(directive, ON_REGION | ON_HOST_DATA) || check_jumps(analysis, construct)) &&
           (!has_levels || check_levels(analysis, construct)) &&
           (!acc_is(directive, ON_COMPUTE) || check_default_none(constructs, construct));
}
