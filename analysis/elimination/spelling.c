/* What the text alone tells: row operations, ways out, and which names are in scope. */
#include "analysis/elimination/steps.h"

#include "analysis/calls/call.h"
#include "analysis/expression.h"
#include "analysis/scalars/usage.h"

static bool is_plain(const Node *node)
{
    return !modifies_anything(node) && !holds_kind(node, NODE_CALL);
}

static bool read_product(const Node *product, RowOperation *operation)
{
    const Symbol *index = operation->columns->header.index;
    const Type *type = operation->target->type;
    if (!is_binary(product, TOKEN_STAR) || type->kind != TYPE_FLOATING ||
        !type_same(type_common(type, type), product->type))
        return false;
    const bool factor_leads = !count_mentions(product->binary.left, index);
    operation->factor = factor_leads ? product->binary.left : product->binary.right;
    operation->pivot = node_strip(factor_leads ? product->binary.right : product->binary.left);
    return !count_mentions(operation->factor, index);
}

/* `t -= f * p`, `t = t + p * f` and so on. */
static bool read_update(const Node *statement, RowOperation *operation)
{
    const Node *update = statement->kind == NODE_EXPRESSION_STATEMENT
                             ? node_strip(statement->expression_statement.expression)
                             : NULL;
    if (!update || update->kind != NODE_ASSIGN || !is_plain(update->assign.target) ||
        !is_plain(update->assign.value))
        return false;
    const Node *target = operation->target = node_strip(update->assign.target);
    const Node *value = node_strip(update->assign.value);
    operation->adds = update->op == TOKEN_PLUS_ASSIGN;
    if (operation->adds || update->op == TOKEN_MINUS_ASSIGN)
        return read_product(value, operation);
    operation->adds = is_binary(value, TOKEN_PLUS);
    if (!is_plain_assignment(update) || !(operation->adds || is_binary(value, TOKEN_MINUS)))
        return false;
    if (node_equal(value->binary.left, target))
        return read_product(node_strip(value->binary.right), operation);
    return operation->adds && node_equal(value->binary.right, target) &&
           read_product(node_strip(value->binary.left), operation);
}

/* Adds an operation for each statement of the loop, or none. */
static bool read_column_loop(Arena *arena, RowOperation operation, RowOperations *found)
{
    const Header *header = &operation.columns->header;
    const Node *body = loop_statement(operation.columns);
    const size_t mark = found->count;
    if (!header->index || !header->start || header->has_more_conditions || header->has_more_steps ||
        !is_plain(header->start) || !is_plain(header->bound) || header->step)
        return false;
    for (const Node *item = body->kind == NODE_BLOCK ? body->block.items : body; item;
         item = item == body ? NULL : item->next) {
        if (!read_update(item, &operation)) {
            found->count = mark;
            return false;
        }
        VEC_PUSH(arena, *found, operation);
    }
    return true;
}

/* The loop of a function that does nothing else. */
static const Loop *only_loop(const Function *function)
{
    const Node *item = function->node->function.body->block.items;
    for (; item && item->kind == NODE_DECLARATION; item = item->next)
        if (!is_plain(item))
            return NULL;
    const Loop *loop = item && !item->next ? analysis_loop(function->file, item) : NULL;
    const Symbol *index = loop ? loop->header.index : NULL;
    return index && index->storage == STORAGE_AUTOMATIC ? loop : NULL;
}

/* `axpy(n, -f, pivot_row, row);` The factor is an argument, which must not lose digits. */
static void read_helper(const Analysis *analysis, RowOperation operation, RowOperations *found)
{
    const Node *call = node_strip(operation.statement->expression_statement.expression);
    const Function *helper = call && call->kind == NODE_CALL && callee_of(call)
                                 ? function_of(analysis->world, callee_of(call))
                                 : NULL;
    RowOperations inside = {0};
    operation.columns = helper ? only_loop(helper) : NULL;
    if (!operation.columns || !read_column_loop(analysis->arena, operation, &inside) ||
        inside.count != 1)
        return;
    operation = inside.items[0];
    const Symbol *parameter = variable_of(operation.factor);
    operation.factor = NULL;
    size_t position = 0;
    FOR_EACH_ITEM(argument, call->call.arguments) {
        if (!is_plain(argument) || position == helper->parameters.count)
            return;
        if (parameter && helper->parameters.items[position] == parameter)
            operation.factor = argument;
        position++;
    }
    if (operation.factor && parameter->type->kind == TYPE_FLOATING &&
        type_size(parameter->type) == type_size(operation.target->type))
        VEC_PUSH(analysis->arena, *found, operation);
}

static void search_rows(const Analysis *analysis, const Loop *rows, const Node *node,
                        RowOperations *found)
{
    const RowOperation operation = {rows, analysis_loop(analysis, node), .statement = node};
    if (operation.columns)
        read_column_loop(analysis->arena, operation, found);
    else if (node->kind == NODE_EXPRESSION_STATEMENT)
        read_helper(analysis, operation, found);
    else if (node->kind == NODE_BLOCK || node->kind == NODE_IF)
        FOR_EACH_CHILD(child, node)
            search_rows(analysis, rows, child, found);
}

RowOperations find_row_operations(const Analysis *analysis, const Loop *steps)
{
    RowOperations found = {0};
    FOR_EACH(Loop *const, rows, steps->children)
        search_rows(analysis, *rows, loop_statement(*rows), &found);
    return found;
}

static bool leaves(const Elimination *elimination, const Node *arm)
{
    const Node *last = arm;
    if (arm->kind == NODE_BLOCK)
        FOR_EACH_ITEM(item, arm->block.items)
            last = item;
    return last->kind == NODE_RETURN || last->kind == NODE_GOTO ||
           (last->kind == NODE_BREAK && jump_target(last) == elimination->loop.node) ||
           (last->kind == NODE_EXPRESSION_STATEMENT &&
            always_stops(elimination->analysis->world, last));
}

void find_exits(Elimination *elimination, const Node *node)
{
    FOR_EACH_CHILD(child, node) {
        if (node->kind == NODE_IF && child != node->branch.condition && leaves(elimination, child))
            VEC_PUSH(elimination->analysis->arena, elimination->exits, child);
        else
            find_exits(elimination, child);
    }
}

/* Does the loop use the name for something else, which would be in scope but for this one? */
static bool hides(const Node *node, const Symbol *local, const Loop *steps)
{
    FOR_EACH_CHILD(child, node)
        if (hides(child, local, steps))
            return true;
    if (node->kind != NODE_IDENTIFIER || node->name != local->name || node->symbol == local ||
        !node->symbol)
        return false;
    return !is_declared_in(node->symbol, steps->node->tokens) ||
           lies_in(local->declarations.items[0], node->symbol->declarations.items[0]->parent);
}

bool names_hold_at(const Loop *steps, const Node *statement, const Symbol *variable)
{
    bool is_in_scope = !variable || !is_declared_in(variable, steps->node->tokens);
    for (const Node *part = statement; part != steps->node; part = part->parent)
        FOR_EACH_CHILD(item, part->parent) {
            if (item->kind != NODE_DECLARATION || item->tokens.begin >= part->tokens.begin)
                continue;
            FOR_EACH_ITEM(declarator, item->declaration.declarators) {
                if (!declarator->symbol || hides(steps->node, declarator->symbol, steps))
                    return false;
                is_in_scope |= declarator->symbol == variable;
            }
        }
    return is_in_scope;
}
