/* What the text alone tells: row operations, sums, ways out, and which names are in scope. */
#include "analysis/elimination/steps.h"

#include "analysis/calls/call.h"
#include "analysis/expression.h"
#include "analysis/scalars/usage.h"

static bool is_plain(const Node *node)
{
    return !modifies_anything(node) && !holds_kind(node, NODE_CALL);
}

typedef struct {
    const Node *target, *product;
    bool adds;
} Update;

/* `t -= f * p`, `t = t + p * f` and so on, in the type of `t`. Else it has no product. */
static Update read_update(const Node *statement)
{
    const Node *assignment = statement->kind == NODE_EXPRESSION_STATEMENT
                                 ? node_strip(statement->expression_statement.expression)
                                 : NULL;
    if (!assignment || assignment->kind != NODE_ASSIGN || !is_plain(assignment->assign.target) ||
        !is_plain(assignment->assign.value))
        return (Update){0};
    const Node *target = node_strip(assignment->assign.target), *product = NULL;
    const Node *value = node_strip(assignment->assign.value);
    const bool is_spelt_out = is_plain_assignment(assignment);
    const bool adds =
        is_spelt_out ? is_binary(value, TOKEN_PLUS) : assignment->op == TOKEN_PLUS_ASSIGN;
    if (!adds &&
        !(is_spelt_out ? is_binary(value, TOKEN_MINUS) : assignment->op == TOKEN_MINUS_ASSIGN))
        return (Update){0};
    if (!is_spelt_out)
        product = value;
    else if (node_equal(value->binary.left, target))
        product = node_strip(value->binary.right);
    else if (adds && node_equal(value->binary.right, target))
        product = node_strip(value->binary.left);
    return product && is_binary(product, TOKEN_STAR) && target->type->kind == TYPE_FLOATING &&
                   type_same(type_unqualified(target->type), product->type)
               ? (Update){target, product, adds}
               : (Update){0};
}

static bool read_operation(Update update, RowOperation *operation)
{
    if (!update.product)
        return false;
    const Symbol *index = operation->columns->header.index;
    const Node *left = update.product->binary.left, *right = update.product->binary.right;
    const bool factor_leads = !count_mentions(left, index);
    operation->target = update.target;
    operation->adds = update.adds;
    operation->factor = factor_leads ? left : right;
    operation->pivot = node_strip(factor_leads ? right : left);
    return count_mentions(update.target, index) && !count_mentions(operation->factor, index);
}

/* Then nothing is lost if the loop is not run. */
static bool has_plain_header(const Loop *loop)
{
    const Header *header = &loop->header;
    return header->index && header->start && !header->has_more_conditions &&
           !header->has_more_steps && is_plain(header->start) && is_plain(header->bound) &&
           (!header->step || is_plain(header->step));
}

/* Adds an operation for each statement of the loop, or none. */
static bool read_column_loop(Arena *arena, RowOperation operation, RowOperations *found)
{
    const Node *body = loop_statement(operation.columns);
    const size_t mark = found->count;
    if (!has_plain_header(operation.columns))
        return false;
    for (const Node *item = body->kind == NODE_BLOCK ? body->block.items : body; item;
         item = item == body ? NULL : item->next) {
        if (!read_operation(read_update(item), &operation)) {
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

bool read_factors(Arena *arena, const Node *product, const Type *type, Factors *factors)
{
    product = node_strip(product);
    if (is_binary(product, TOKEN_STAR))
        return read_factors(arena, product->binary.left, type, factors) &&
               read_factors(arena, product->binary.right, type, factors);
    VEC_PUSH(arena, *factors, product);
    return is_plain(product) && type_same(type_unqualified(product->type), type_unqualified(type));
}

static void add_sum(Arena *arena, const Loop *terms, SumSpellings *found)
{
    const Node *body = loop_statement(terms);
    if (body->kind == NODE_BLOCK && body->block.items && !body->block.items->next)
        body = body->block.items;
    const Update update = read_update(body);
    SumSpelling sum = {terms, update.target, .adds = update.adds};
    if (update.product && has_plain_header(terms) &&
        !count_mentions(update.target, terms->header.index) &&
        read_factors(arena, update.product, update.target->type, &sum.factors))
        VEC_PUSH(arena, *found, sum);
}

SumSpellings find_sum_loops(const Analysis *analysis, const Loop *steps)
{
    SumSpellings found = {0};
    FOR_EACH(Loop *const, lines, steps->children)
        FOR_EACH(Loop *const, terms, (*lines)->children)
            add_sum(analysis->arena, *terms, &found);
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
