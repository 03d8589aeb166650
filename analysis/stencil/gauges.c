/* Finds the scalars on which no grid and no state depends, and the statements that only serve them.
 * Each scalar of a text starts as a gauge, and stops being one when other code is found to name it.
 */
#include "analysis/expression.h"
#include "analysis/scalars/flow.h"
#include "analysis/scalars/usage.h"
#include "analysis/stencil/finder.h"

typedef struct {
    Finder *finder;
    Map *omissions_of_helper;
    Omissions *omissions;
    const Node *result; /* the `return` at the end of a helper */
    bool has_lost_one;
    bool is_settled; /* then the walk notes what it finds */
} Gauger;

const Node *call_in(const Node *statement, const Symbol **result)
{
    const Node *value = NULL;
    *result = NULL;
    if (statement->kind == NODE_EXPRESSION_STATEMENT) {
        value = node_strip(statement->expression_statement.expression);
        if (is_plain_assignment(value) && (*result = variable_of(value->assign.target)))
            value = value->assign.value;
    } else if (statement->kind == NODE_DECLARATION && statement->declaration.declarators &&
               !statement->declaration.declarators->next) {
        *result = statement->declaration.declarators->symbol;
        value = *result ? statement->declaration.declarators->init_declarator.initializer : NULL;
    }
    value = node_strip(value);
    return value && value->kind == NODE_CALL ? value : NULL;
}

static bool is_gauge(const Gauger *gauger, const Symbol *variable)
{
    return variable && map_get(&gauger->finder->gauges, variable);
}

static bool is_plain_local(const Analysis *analysis, const Symbol *variable)
{
    return variable->storage == STORAGE_AUTOMATIC && type_is_real(variable->type) &&
           !(variable->type->qualifiers & (QUALIFIER_VOLATILE | QUALIFIER_ATOMIC)) &&
           !is_exposed(analysis, variable);
}

static bool only_counts_itself(Finder *finder, const Node *node)
{
    const Loop *loop = analysis_loop(finder->analysis, node);
    const Header *header = &loop->header;
    return header->index && header->start && !header->has_more_steps &&
           is_plain_local(finder->analysis, header->index) &&
           !is_live_after(finder->analysis, header->index, loop) &&
           is_pure(finder, header->start) && is_pure(finder, header->step) &&
           is_pure(finder, loop_condition(node));
}

static bool declares_constant_gauge(const Gauger *gauger, const Node *node)
{
    const Node *first = node->declaration.declarators;
    const Symbol *variable = first && !first->next ? first->symbol : NULL;
    return variable && is_gauge(gauger, variable) && !variable->type->is_enum &&
           first->init_declarator.initializer &&
           count_writes(gauger->finder->analysis, variable, node->parent->tokens) == 1 &&
           is_pure(gauger->finder, node);
}

static bool is_idle(const Gauger *gauger, const Node *node)
{
    Finder *finder = gauger->finder;
    if (!node)
        return true;
    switch (node->kind) {
    case NODE_EXPRESSION_STATEMENT: {
        const Node *change = node_strip(node->expression_statement.expression);
        return change && modified_operand(change) &&
               is_gauge(gauger, variable_of(modified_operand(change))) &&
               (change->kind != NODE_ASSIGN || is_pure(finder, change->assign.value));
    }
    case NODE_BLOCK:
        FOR_EACH_ITEM(item, node->block.items)
            if (item->kind == NODE_DECLARATION ? !is_pure(finder, item) : !is_idle(gauger, item))
                return false;
        return true;
    case NODE_DECLARATION:
        return declares_constant_gauge(gauger, node);
    case NODE_IF:
        return is_idle(gauger, node->branch.then) && is_idle(gauger, node->branch.otherwise) &&
               is_pure(finder, node->branch.condition);
    case NODE_FOR:
        return is_idle(gauger, node->for_loop.body) && only_counts_itself(finder, node);
    default:
        return node == gauger->result && is_pure(finder, node->return_statement.value);
    }
}

static void need_all_in(Gauger *gauger, const Node *node)
{
    if (!node)
        return;
    FOR_EACH_CHILD(child, node)
        need_all_in(gauger, child);
    if (node->kind == NODE_IDENTIFIER && is_gauge(gauger, node->symbol)) {
        map_set(gauger->finder->arena, &gauger->finder->gauges, node->symbol, NULL);
        gauger->has_lost_one = true;
    }
}

static void walk(Gauger *gauger, const Node *node);

static void settle(Gauger *gauger, const Node *text)
{
    do {
        gauger->has_lost_one = false;
        walk(gauger, text);
    } while (gauger->has_lost_one);
    gauger->is_settled = true;
    walk(gauger, text);
}

/* For a call whose result is not wanted. NULL if there is nothing to leave out. */
static const Omissions *omissions_of(const Gauger *caller, const Node *call)
{
    Finder *finder = caller->finder;
    const Function *helper =
        callee_of(call) ? function_of(finder->analysis->world, callee_of(call)) : NULL;
    if (!helper || helper->file != finder->analysis || helper->is_recursive)
        return NULL;
    Omissions *own = map_get(caller->omissions_of_helper, helper);
    if (!own) {
        const Node *text = helper->node->function.body, *last = text->block.items;
        while (last && last->next)
            last = last->next;
        const Writes writes = writes_in(finder->analysis, text->tokens);
        for (size_t i = 0; i < writes.count; i++)
            if (is_plain_local(finder->analysis, writes.items[i].variable) &&
                is_declared_in(writes.items[i].variable, text->tokens))
                map_set(finder->arena, &finder->gauges, writes.items[i].variable, text);
        own = ARENA_NEW(finder->arena, Omissions);
        map_set(finder->arena, caller->omissions_of_helper, helper, own);
        Gauger gauger = {finder, caller->omissions_of_helper, own,
                         .result = last && last->kind == NODE_RETURN ? last : NULL};
        need_all_in(&gauger, helper->node->function.declarator);
        settle(&gauger, text);
    }
    return own->statements.count || own->of_call.count ? own : NULL;
}

/* It goes only where cuts.c does, since what is left out must also be taken out of the text. */
static void walk(Gauger *gauger, const Node *node)
{
    if (!node)
        return;
    Finder *finder = gauger->finder;
    const Node *test = map_get(&gauger->omissions->test_of_statement, node);
    const Symbol *result = NULL;
    const Node *call = call_in(node, &result);
    if (test) {
        need_all_in(gauger, test);
    } else if (node->parent->kind != NODE_FUNCTION && is_idle(gauger, node) &&
               can_omit(finder, node->tokens)) {
        if (gauger->is_settled)
            omit(finder, gauger->omissions, node, NULL);
    } else if (node->kind == NODE_BLOCK || node->kind == NODE_IF || node->kind == NODE_FOR) {
        FOR_EACH_CHILD(child, node) {
            const bool is_header =
                node->kind == NODE_FOR ? child != node->for_loop.body : node_is_expression(child);
            (is_header ? need_all_in : walk)(gauger, child);
        }
    } else if (call && (!result || is_gauge(gauger, result))) {
        need_all_in(gauger, node->kind == NODE_DECLARATION ? node : call);
        const Omissions *inner = gauger->is_settled ? omissions_of(gauger, call) : NULL;
        if (inner)
            map_set(finder->arena, &gauger->omissions->of_call, call, inner);
    } else {
        need_all_in(gauger, node);
    }
}

void find_gauges(Finder *finder)
{
    const Loop *loop = finder->stencil->loop;
    const Node *text = loop_statement(loop);
    const Writes writes = writes_in(finder->analysis, text->tokens);
    for (size_t i = 0; i < writes.count; i++) {
        const Symbol *variable = writes.items[i].variable;
        if (is_plain_local(finder->analysis, variable) &&
            (is_declared_in(variable, text->tokens) ||
             (is_surely_assigned(finder, variable) && !is_carried(finder, variable))))
            map_set(finder->arena, &finder->gauges, variable, text);
    }
    Gauger gauger = {finder, &(Map){0}, finder->omissions, .result = NULL};
    FOR_EACH_CHILD(child, loop->node)
        if (child != text)
            need_all_in(&gauger, child);
    settle(&gauger, text);
    for (size_t i = 0; i < writes.count; i++)
        finder->stencil->ends_unblocked |= is_gauge(&gauger, writes.items[i].variable) &&
                                           !is_declared_in(writes.items[i].variable, text->tokens);
}
