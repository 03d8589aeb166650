/* Walks statements, in the order in which they run. */
#include "analysis/normal/normalizer.h"

#include "analysis/assertions/syntax.h"
#include "analysis/expression.h"
#include "analysis/library.h"

void check_library_call(Normalizer *n, const Node *call)
{
    if (call_kind(call) != CALL_CHEAP && call_kind(call) != CALL_MATH)
        give_up(n, "the call '%s' cannot be written as assignments", excerpt(n, call));
}

static void skip_call(Normalizer *n, const Node *call)
{
    const Notes *caller = n->notes, *callee = helper_notes(n, call);
    if (!callee) {
        check_library_call(n, call);
        return;
    }
    n->notes = callee;
    skip_code(n, callee->callee->node->function.body);
    n->notes = caller;
}

void skip_code(Normalizer *n, const Node *node)
{
    if (!node || n->failed)
        return;
    if (node->kind == NODE_BREAK || node->kind == NODE_CONTINUE)
        give_up(n, "it holds a '%s'", node->kind == NODE_BREAK ? "break" : "continue");
    n->failed |=
        node_is_loop(node) || node->kind == NODE_STATEMENT_EXPRESSION || node->kind == NODE_PRAGMA;
    FOR_EACH_CHILD(child, node)
        skip_code(n, child);
    const Node *changed = modified_operand(node);
    if (node->kind == NODE_CALL)
        skip_call(n, node);
    else if (changed && variable_of(changed))
        set_temporary(n, variable_at(n, changed), NULL);
    else if (changed)
        n->failed = true;
}

bool take_decided_arm(Normalizer *n, const Node *choice, const Node **arm)
{
    const bool is_if = choice->kind == NODE_IF;
    const Node *condition = is_if ? choice->branch.condition : choice->conditional.condition;
    const bool *truth = map_get(&n->notes->truth_of_condition, condition);
    if (!truth)
        return false;
    skip_code(n, condition);
    *arm = is_if ? (*truth ? choice->branch.then : choice->branch.otherwise)
                 : (*truth ? choice->conditional.then : choice->conditional.otherwise);
    return true;
}

void visit_expression(Normalizer *n, const Node *node)
{
    node = node_strip(node);
    if (!node || n->failed)
        return;
    if (is_binary(node, TOKEN_COMMA)) {
        visit_expression(n, node->binary.left);
        visit_expression(n, node->binary.right);
    } else if (node->kind == NODE_CAST && node->type->kind == TYPE_VOID) {
        visit_expression(n, node->cast.operand);
    } else if (modified_operand(node)) {
        visit_change(n, node);
    } else if (node->kind == NODE_CALL && helper_notes(n, node)) {
        visit_call(n, node);
    } else {
        skip_code(n, node);
    }
    blame(n, node);
}

static void visit_declaration(Normalizer *n, const Node *declaration)
{
    FOR_EACH_ITEM(specifier, declaration->declaration.specifiers)
        skip_code(n, specifier);
    FOR_EACH_ITEM(declarator, declaration->declaration.declarators) {
        const Symbol *variable = declarator->symbol;
        skip_code(n, declarator->init_declarator.declarator);
        if (!variable || variable->kind != SYMBOL_VARIABLE ||
            variable->storage != STORAGE_AUTOMATIC)
            continue;
        set_temporary(n, variable, NULL);
        set_temporary(n, variable,
                      optional_value(n, declarator->init_declarator.initializer, variable->type));
    }
}

void visit_statement(Normalizer *n, const Node *node)
{
    const Node *arm = NULL;
    if (!node || n->failed)
        return;
    if (node->kind == NODE_EXPRESSION_STATEMENT) {
        visit_expression(n, node->expression_statement.expression);
    } else if (node->kind == NODE_DECLARATION) {
        visit_declaration(n, node);
    } else if (node_is_loop(node)) {
        visit_loop(n, analysis_loop(current_file(n), node));
    } else if (node->kind == NODE_BLOCK || node->kind == NODE_PREFIXED) {
        FOR_EACH_CHILD(child, node)
            visit_statement(n, child);
    } else if (node->kind == NODE_IF && take_decided_arm(n, node, &arm)) {
        visit_statement(n, arm);
    } else if (node->kind == NODE_IF && !holds_kind(node, NODE_RETURN)) {
        visit_change(n, node);
    } else if (!is_assertion_pragma(current_file(n)->unit, node)) {
        give_up(n, "'%s' is not an assignment", excerpt(n, node));
    }
    blame(n, node);
}
