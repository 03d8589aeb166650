/* Tells from its text that an expression does nothing but give a value. */
#include "analysis/expression.h"
#include "analysis/library.h"
#include "analysis/stencil/finder.h"

static bool has_no_effects(Finder *finder, const Node *node, bool is_in_callee);

static bool is_pure_call(Finder *finder, const Node *call)
{
    const Function *callee =
        callee_of(call) ? function_of(finder->analysis->world, callee_of(call)) : NULL;
    if (!callee)
        return call_kind(call) == CALL_CHEAP ||
               (call_kind(call) == CALL_MATH && !finder->analysis->hazards.errno_read);
    FOR_EACH(const Function *const, known, finder->omitted_callees)
        if (*known == callee)
            return true;
    if (callee->is_recursive || callee->symbol->function ||
        !has_no_effects(finder, callee->node, true))
        return false;
    VEC_PUSH(finder->arena, finder->omitted_callees, callee);
    return true;
}

static bool has_no_effects(Finder *finder, const Node *node, bool is_in_callee)
{
    FOR_EACH_CHILD(child, node)
        if (!has_no_effects(finder, child, is_in_callee))
            return false;
    if (modified_operand(node)) {
        const Symbol *variable = is_in_callee ? whole_variable(modified_operand(node)) : NULL;
        return variable && variable->storage <= STORAGE_PARAMETER;
    }
    switch (node->kind) {
    case NODE_CALL:
        return is_pure_call(finder, node);
    case NODE_INIT_DECLARATOR:
        return !node->symbol || !node->symbol->has_cleanup;
    case NODE_ASM:
    case NODE_PRAGMA:
    case NODE_STATEMENT_EXPRESSION:
    case NODE_UNPARSED:
    case NODE_VA_ARG:
        return false;
    default:
        return !node->type || !(node->type->qualifiers & (QUALIFIER_VOLATILE | QUALIFIER_ATOMIC));
    }
}

bool is_pure(Finder *finder, const Node *expression)
{
    return !expression || has_no_effects(finder, expression, false);
}
