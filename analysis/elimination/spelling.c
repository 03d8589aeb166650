/* What the text alone tells: row operations, sums, projections, ways out, and which names are in
 * scope. */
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

/* `x = value;` or `T x = value;` */
typedef struct {
    const Symbol *variable; /* or else: */
    const Node *element;
    const Node *value;
} Setting;

static Setting read_setting(const Node *item)
{
    if (item && item->kind == NODE_DECLARATION) {
        const Node *only = item->declaration.declarators;
        return only && !only->next && only->symbol && only->symbol->storage == STORAGE_AUTOMATIC
                   ? (Setting){only->symbol, NULL, node_strip(only->init_declarator.initializer)}
                   : (Setting){0};
    }
    const Node *assignment = item && item->kind == NODE_EXPRESSION_STATEMENT
                                 ? node_strip(item->expression_statement.expression)
                                 : NULL;
    if (!assignment || !is_plain_assignment(assignment) || !is_plain(assignment->assign.target))
        return (Setting){0};
    const Node *target = node_strip(assignment->assign.target);
    return (Setting){variable_of(target), variable_of(target) ? NULL : target,
                     node_strip(assignment->assign.value)};
}

static bool is_set_by(Setting setting, const Node *node)
{
    return setting.variable ? variable_of(node) == setting.variable
                            : setting.element && node_equal(node_strip(node), setting.element);
}

static const Node *skip_bare_declarations(const Node *item)
{
    for (; item && item->kind == NODE_DECLARATION && is_plain(item); item = item->next)
        FOR_EACH_ITEM(declarator, item->declaration.declarators)
            if (declarator->init_declarator.initializer)
                return item;
    return item;
}

/* `s = 0;` and a loop that adds the products of two factors to it. Gives that loop, or NULL. */
static const Node *read_dot_loop(const Analysis *file, const Node *item, SumSpelling *dot)
{
    const Setting start = read_setting(item);
    const Node *next = start.value ? skip_bare_declarations(item->next) : NULL;
    const Loop *loop = next ? analysis_loop(file, next) : NULL;
    SumSpellings sums = {0};
    if (loop && is_zero_in_every_build(start.value))
        add_sum(file->arena, loop, &sums);
    if (!sums.count)
        return NULL;
    *dot = sums.items[0];
    return dot->adds && dot->factors.count == 2 && is_set_by(start, dot->target) ? next : NULL;
}

static bool is_automatic(const Symbol *variable)
{
    return variable && variable->storage == STORAGE_AUTOMATIC;
}

/* A call of a function that has just such a loop, and returns its sum. */
static bool read_dot_call(const Analysis *analysis, const Node *call, SumSpelling *dot)
{
    const Function *helper = call->kind == NODE_CALL && callee_of(call)
                                 ? function_of(analysis->world, callee_of(call))
                                 : NULL;
    if (!helper)
        return false;
    FOR_EACH_ITEM(argument, call->call.arguments)
        if (!is_plain(argument))
            return false;
    const Node *first = skip_bare_declarations(helper->node->function.body->block.items);
    const Node *loop = read_dot_loop(helper->file, first, dot), *last = loop ? loop->next : NULL;
    return last && last->kind == NODE_RETURN && last->return_statement.value &&
           is_automatic(variable_of(dot->target)) && is_automatic(dot->terms->header.index) &&
           variable_of(last->return_statement.value) == variable_of(dot->target) &&
           type_same(type_unqualified(call->type), type_unqualified(dot->target->type));
}

/* Takes `r[k][j] = share;`, if that comes next. */
static const Node *skip_store(const Node *item, ProjectionSpelling *spelling)
{
    const Setting store = read_setting(item);
    if (!store.element || spelling->element || variable_of(store.value) != spelling->variable)
        return item;
    spelling->element = store.element;
    return item->next;
}

static bool subtracts_share(const ProjectionSpelling *spelling, const Node *stored)
{
    const Node *factor = node_strip(spelling->operation.factor);
    const bool is_negated = factor->kind == NODE_UNARY && factor->op == TOKEN_MINUS;
    factor = is_negated ? factor->unary.operand : factor;
    return is_negated == spelling->operation.adds &&
           (is_set_by((Setting){.variable = spelling->variable}, factor) ||
            is_set_by((Setting){.element = stored}, factor));
}

static bool read_projection_loop(const Analysis *analysis, const Loop *others,
                                 ProjectionSpelling *spelling)
{
    const Node *body = loop_statement(others);
    const Node *item = body->kind == NODE_BLOCK ? skip_bare_declarations(body->block.items) : NULL;
    const Setting share = read_setting(item);
    if (!share.value || !has_plain_header(others))
        return false;
    *spelling = (ProjectionSpelling){.variable = share.variable, .element = share.element};
    item = spelling->dot_statement = read_dot_call(analysis, share.value, &spelling->dot)
                                         ? item
                                         : read_dot_loop(analysis, item, &spelling->dot);
    item = item ? skip_store(item->next, spelling) : NULL;
    const Node *stored = spelling->element;
    RowOperations operations = {0};
    if (item && item->kind != NODE_BLOCK && item->kind != NODE_IF)
        search_rows(analysis, others, item, &operations);
    if (operations.count != 1)
        return false;
    spelling->operation = operations.items[0];
    return !skip_store(item->next, spelling) && subtracts_share(spelling, stored);
}

bool find_projection(const Analysis *analysis, const Loop *steps, ProjectionSpelling *found)
{
    FOR_EACH(Loop *const, others, steps->children)
        if (read_projection_loop(analysis, *others, found))
            return true;
    return false;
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
           node_lies_in(local->declarations.items[0], node->symbol->declarations.items[0]->parent);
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
