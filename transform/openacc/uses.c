#include "transform/openacc/uses.h"

#include "analysis/expression.h"
#include "analysis/program/world.h"

bool acc_binds(const AccConstruct *loop, const Symbol *variable)
{
    FOR_EACH(Loop *const, each, loop->loops)
        if ((*each)->header.index == variable && (*each)->header.start)
            return true;
    return acc_listed(loop->directive, ACC_PRIVATE, variable) != NULL;
}

const AccVariable *gang_section(const AccConstruct *compute, const Symbol *variable)
{
    const AccVariable *entry = acc_listed(compute->directive, ACC_FIRSTPRIVATE, variable);
    if (!entry && !compute->loops.count)
        entry = acc_listed(compute->directive, ACC_PRIVATE, variable);
    return entry && acc_is_indirect(entry) ? entry : NULL;
}

static bool is_bound(const AccConstructs *constructs, const Node *use, const Node *statement)
{
    for (const Node *node = use; node != statement->parent; node = node->parent) {
        const Loop *loop = analysis_loop(constructs->analysis, node);
        const AccConstruct *construct = loop ? acc_construct_of(constructs, loop) : NULL;
        if (construct && acc_binds(construct, use->symbol))
            return true;
    }
    return false;
}

NodeVec free_uses(const AccConstructs *constructs, const Node *statement, const Symbol *variable)
{
    NodeVec found = {0};
    FOR_EACH(const Node *const, use, *uses_of(constructs->analysis, variable))
        if (lies_in(*use, statement) && !is_bound(constructs, *use, statement))
            VEC_PUSH(constructs->analysis->arena, found, *use);
    return found;
}

bool use_follows(const Node *use)
{
    const Node *user = consumer_of(use);
    return user->kind == NODE_INDEX || user->kind == NODE_DEREFERENCE ||
           (user->kind == NODE_MEMBER && user->op == TOKEN_ARROW);
}

bool use_changes_contents(const Node *use)
{
    return use_may_change(use, use->type->kind == TYPE_POINTER);
}

bool uses_change(const NodeVec *uses)
{
    FOR_EACH(const Node *const, use, *uses)
        if (use_may_change(*use, false))
            return true;
    return false;
}

/* Does the clause put a variable that it names whole on the device, and not what that leads to? */
static bool is_about_itself(const AccClause *clause, const Symbol *variable)
{
    return acc_is_data_clause(clause->kind) && clause->kind != ACC_DEVICEPTR &&
           (clause->kind != ACC_PRESENT || variable->type->kind != TYPE_POINTER);
}

static bool is_in_a_data_clause(const AccConstructs *constructs, const Symbol *variable)
{
    FOR_EACH(AccConstruct *const, construct, constructs->all)
        FOR_EACH(const AccClause, clause, (*construct)->directive->clauses)
            FOR_EACH(const AccVariable, entry, clause->variables)
                if (entry->symbol == variable && !entry->steps.count &&
                    is_about_itself(clause, variable))
                    return true;
    return false;
}

/* Another file might put a global on the device. That matters only if the region changes it. */
bool is_host_scalar(const AccConstructs *constructs, const AccConstruct *compute,
                    const Symbol *variable)
{
    if (!is_scalar_type(variable->type) || is_in_a_data_clause(constructs, variable))
        return false;
    FOR_EACH(const Node *const, use, *uses_of(constructs->analysis, variable))
        if (gives_address(*use, false))
            return false;
    return variable->storage != STORAGE_EXTERNAL ||
           !count_writes(constructs->analysis, variable, compute->statement->tokens);
}

bool is_host_code(const AccConstructs *constructs, const AccConstruct *compute, const Node *node)
{
    switch (node->kind) {
    case NODE_IDENTIFIER:
    case NODE_INIT_DECLARATOR:
        if (!node->symbol || (node->symbol->kind == SYMBOL_VARIABLE &&
                              !(type_is_real(node->symbol->type) &&
                                is_host_scalar(constructs, compute, node->symbol))))
            return false;
        break;
    case NODE_CALL:
    case NODE_DEREFERENCE:
    case NODE_ASM:
    case NODE_PRAGMA:
    case NODE_UNPARSED:
        return false;
    default:
        break;
    }
    FOR_EACH_CHILD(child, node)
        if (!is_host_code(constructs, compute, child))
            return false;
    return true;
}

bool is_host_atom(const AccConstructs *constructs, const AccConstruct *compute, const Atom *atom)
{
    const Analysis *analysis = constructs->analysis;
    if (atom->may_trap || !atom->node || file_of(analysis->world, atom->node) != analysis)
        return false;
    const Symbol *variable = variable_of(atom->node);
    return variable ? is_host_scalar(constructs, compute, variable)
                    : is_host_code(constructs, compute, atom->node);
}

static bool has_label(const Node *node, const Name *name)
{
    FOR_EACH_CHILD(child, node)
        if (has_label(child, name))
            return true;
    return node->kind == NODE_LABEL && node->name == name;
}

static bool is_goto_into(const Node *node, const Node *statement)
{
    if (node == statement)
        return false;
    FOR_EACH_CHILD(child, node)
        if (is_goto_into(child, statement))
            return true;
    return node->kind == NODE_GOTO && has_label(statement, node->name);
}

static bool leaves(const Node *node, const Node *statement, bool is_in_switch)
{
    if (node->kind == NODE_RETURN || (node->kind == NODE_CASE && !is_in_switch) ||
        (node->kind == NODE_GOTO && !has_label(statement, node->name)))
        return true;
    if (node->kind == NODE_BREAK || node->kind == NODE_CONTINUE)
        return !jump_target(node) || !lies_in(jump_target(node), statement);
    FOR_EACH_CHILD(child, node)
        if (leaves(child, statement, is_in_switch || node->kind == NODE_SWITCH))
            return true;
    return false;
}

bool has_open_jumps(const Node *statement)
{
    const Node *function = statement;
    while (function->parent && function->kind != NODE_FUNCTION)
        function = function->parent;
    return leaves(statement, statement, false) ||
           (holds_kind(statement, NODE_LABEL) && is_goto_into(function, statement));
}
