/* Follows a call into a helper, whose parameters are then temporaries. */
#include "analysis/normal/normalizer.h"

#include "analysis/expression.h"
#include "analysis/normal/build.h"

const Notes *helper_notes(const Normalizer *n, const Node *call)
{
    return callee_of(call) ? map_get(&n->notes->notes_of_call, call) : NULL;
}

/* All arguments are read first, since one may call the same helper. Gives the body's statements. */
static const Node *enter_helper(Normalizer *n, const Node *call)
{
    const Notes *notes = helper_notes(n, call);
    const Function *helper = notes->callee;
    Node **values = ARENA_ARRAY(n->arena, Node *, helper->parameters.count);
    size_t count = 0;
    FOR_EACH_ITEM(argument, call->call.arguments) {
        const Symbol *parameter = helper->parameters.items[count];
        values[count++] = optional_value(n, argument, parameter ? parameter->type : argument->type);
    }
    n->notes = notes;
    skip_code(n, helper->node->function.declarator);
    for (size_t i = 0; i < count; i++)
        if (helper->parameters.items[i])
            set_temporary(n, helper->parameters.items[i], values[i]);
    return helper->node->function.body->block.items;
}

void visit_call(Normalizer *n, const Node *call)
{
    const Notes *caller = n->notes;
    for (const Node *item = enter_helper(n, call); item; item = item->next)
        if (item->kind == NODE_RETURN && !item->next)
            visit_expression(n, item->return_statement.value);
        else
            visit_statement(n, item);
    n->notes = caller;
}

static Node *returned_value(Normalizer *n, const Node *statements, const Type *type);

/* if (c) return a; else return b;   with or without the `else` */
static Node *chosen_result(Normalizer *n, const Node *branch, const Type *type)
{
    const Node *arm = NULL, *rest = branch->branch.otherwise;
    if (take_decided_arm(n, branch, &arm))
        return returned_value(n, arm ? arm : branch->next, type);
    Node *condition = normal_value(n, branch->branch.condition);
    n->failed |= modifies_anything(branch->branch.then); /* the other arm would see that */
    Node *then = returned_value(n, branch->branch.then, type);
    Node *otherwise = returned_value(n, rest ? rest : branch->next, type);
    return choice_of(n, condition, then, otherwise, type);
}

/* Before its conversion to the type. */
static Node *returned_value(Normalizer *n, const Node *statements, const Type *type)
{
    for (const Node *item = statements; item && !n->failed; item = item->next) {
        if (item->kind == NODE_RETURN && item->return_statement.value)
            return normal_value(n, item->return_statement.value);
        if (item->kind == NODE_BLOCK && holds_kind(item, NODE_RETURN))
            return returned_value(n, item->block.items, type);
        if (item->kind == NODE_IF && holds_kind(item, NODE_RETURN))
            return chosen_result(n, item, type);
        visit_statement(n, item);
    }
    n->failed = true;
    return build_number(n->context, 0);
}

Node *inlined_value(Normalizer *n, const Node *call)
{
    const Notes *caller = n->notes;
    const Type *type = helper_notes(n, call)->callee->symbol->type->base;
    const size_t statements_before = n->nest->statements.count;
    Node *value = converted(n, returned_value(n, enter_helper(n, call), type), type);
    n->notes = caller;
    /* The rest of the expression has been read as if nothing were stored meanwhile. */
    if (n->nest->statements.count != statements_before)
        give_up(n, "the call '%s' has a side effect", excerpt(n, call));
    return converted(n, value, call->type);
}
