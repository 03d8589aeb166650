/* Which kind of running sum is an update, if any? */
#include "analysis/expression.h"
#include "analysis/running/finder.h"
#include "ast/fold.h"

enum { MAX_FIXED_NUMBER = 1 << 16 };

const Node *step_holding(const Node *node)
{
    while (node_is_expression(node))
        node = node->parent;
    return node;
}

bool read_fixed_number(const Node *node, int64_t *number)
{
    node = node_strip(node);
    return node->kind == NODE_NUMBER && !node->setting && type_is_integer(node->type) &&
           fold_integer(node, number) && *number >= 0 && *number < MAX_FIXED_NUMBER;
}

bool is_mentioned_sum(const RunningSum *sum, const Node *node)
{
    FOR_EACH_UPDATE(each, sum)
        FOR_EACH(const Node *const, mention, each->mentions)
            if (*mention == node)
                return true;
    return false;
}

const Node *without_fields(const Node *lvalue)
{
    lvalue = node_strip(lvalue);
    while (lvalue->kind == NODE_MEMBER && lvalue->op == TOKEN_DOT)
        lvalue = node_strip(lvalue->member.base);
    return lvalue;
}

const Symbol *variable_holding(const Node *lvalue)
{
    return variable_of(without_fields(lvalue));
}

bool is_unconditional(const Node *node)
{
    for (node = node->parent; node_is_expression(node); node = node->parent)
        if (node->kind == NODE_CONDITIONAL || node->kind == NODE_SIZEOF ||
            node->kind == NODE_GENERIC || is_binary(node, TOKEN_AND) || is_binary(node, TOKEN_OR))
            return false;
    return node->kind == NODE_EXPRESSION_STATEMENT || node->kind == NODE_INIT_DECLARATOR;
}

bool stays_the_same(const Finder *finder, const Node *node)
{
    const Symbol *variable = node->kind == NODE_IDENTIFIER ? variable_of(node) : NULL;
    const TokenRange tokens = finder->loop->node->tokens;
    if (node->kind == NODE_CALL || modified_operand(node) ||
        (variable &&
         (is_declared_in(variable, tokens) || count_writes(finder->analysis, variable, tokens))))
        return false;
    FOR_EACH_CHILD(child, node)
        if (!stays_the_same(finder, child))
            return false;
    return true;
}

/* Not in a header, nor in a statement expression. */
static bool is_in_own_step(const Loop *loop, const Node *update)
{
    for (const Node *node = step_holding(update); node != loop->node; node = node->parent)
        if (node_is_expression(node) ||
            (node->parent->kind == NODE_FOR && node != node->parent->for_loop.body))
            return false;
    return is_unconditional(update);
}

static bool is_summable(const Finder *finder, const Node *total)
{
    const Type *type = total->type;
    if (total->field && total->field->is_bit_field)
        return false;
    if (type->kind == TYPE_POINTER)
        return variable_of(total) && !type_has_variable_size(type->base);
    if (type->kind == TYPE_FLOATING)
        return finder->analysis->options.may_reorder_floats &&
               is_one_of(type->name, "float double");
    return type->kind == TYPE_INTEGER && !type->is_enum && type->bits <= 64 && type->name;
}

/* A sum of integers must not pass through floating point, which would round at each step. */
static bool is_term_of(const Node *term, const Node *value, const Type *type)
{
    value = node_strip(value);
    if (value == term)
        return true;
    if (value->type->kind != type->kind)
        return false;
    const bool adds = is_binary(value, TOKEN_PLUS);
    return (adds || is_binary(value, TOKEN_MINUS)) &&
           (is_term_of(term, value->binary.left, type) ||
            (adds && is_term_of(term, value->binary.right, type)));
}

static void list_equals(Arena *arena, const Node *node, const Node *model, NodeVec *equals)
{
    if (node->kind == model->kind && node_equal(node, model))
        VEC_PUSH(arena, *equals, node);
    else
        FOR_EACH_CHILD(child, node)
            list_equals(arena, child, model, equals);
}

static bool has_plain_operand(const Finder *finder)
{
    const Node *update = finder->sum->update, *value = update->assign.value;
    return !has_effects(finder->loop->body, value) &&
           (type_is_integer(value->type) ||
            (type_is_real(value->type) && update->type->kind == TYPE_FLOATING));
}

/* x++, x -= e or x = e + x, with no other x in e. */
static bool only_adds(const Finder *finder, NodeVec *mentions)
{
    const Node *update = finder->sum->update, *total = finder->sum->total;
    list_equals(finder->analysis->arena, update, total, mentions);
    if (update->kind != NODE_ASSIGN)
        return true;
    if (!has_plain_operand(finder))
        return false;
    if (is_plain_assignment(update))
        return mentions->count == 2 &&
               is_term_of(mentions->items[1], update->assign.value, total->type);
    const TokenKind op = token_without_assign(update->op);
    return mentions->count == 1 && (op == TOKEN_PLUS || op == TOKEN_MINUS);
}

/* Then a change in its last bits can change no more than the last bits of other numbers. */
static bool stays_floating(const Node *node)
{
    for (; node_is_expression(node); node = node->parent)
        if (node->type->kind != TYPE_FLOATING)
            return false;
    return node->kind == NODE_EXPRESSION_STATEMENT ||
           (node->kind == NODE_INIT_DECLARATOR && node->symbol->type->kind == TYPE_FLOATING);
}

static bool is_carried(const Finder *finder, const ScalarUse *use)
{
    const Loop *loop = finder->loop;
    const Symbol *variable = use->variable;
    if (use->address || use->is_named_by_callee || variable->has_other_name ||
        is_declared_in(variable, loop->node->tokens) ||
        count_writes(finder->analysis, variable, loop->node->tokens) != 1 ||
        count_mentions(loop->node, variable) != count_mentions(loop_statement(loop), variable))
        return false;
    FOR_EACH(const Induction, induction, loop->body->inductions)
        if (induction->variable == variable)
            return false;
    FOR_EACH(const Node *const, name, use->uses)
        if (variable->type->kind == TYPE_FLOATING && !stays_floating(*name))
            return false;
    return !find_reduction(finder->analysis, loop, use).reduction;
}

static bool has_inner_loops(const Finder *finder)
{
    return finder->loop->body->range->children.count;
}

static bool read_variable(const Finder *finder)
{
    RunningSum *sum = finder->sum;
    bool carries = false;
    FOR_EACH(ScalarUse *const, use, finder->loop->body->scalars)
        carries |= (*use)->variable == sum->variable && is_carried(finder, *use);
    if (!carries)
        return false;
    if (trace_cursor(finder) && sum->fills_slots) {
        sum->kind = RUNNING_FILTER;
        return true;
    }
    *sum = (RunningSum){RUNNING_SCAN, sum->update, sum->total, sum->variable,
                        .late_guard = sum->late_guard};
    NodeVec mentions = {0};
    return !is_pointer_cursor(sum) && !has_inner_loops(finder) && only_adds(finder, &mentions);
}

/* Each block will have a variable in its place, wherever the body mentions it. */
static bool read_cell(const Finder *finder)
{
    Arena *arena = finder->analysis->arena;
    RunningSum *sum = finder->sum;
    sum->kind = RUNNING_FILTER;
    sum->cell = sum->total;
    if (!stays_the_same(finder, sum->cell) || !trace_cursor(finder) || !sum->fills_slots)
        return false;
    NodeVec in_body = {0};
    list_equals(arena, loop_statement(finder->loop), sum->cell, &in_body);
    sum->is_read_elsewhere = in_body.count > sum->mentions.count;
    sum->mentions.count = 0;
    FOR_EACH(const Node *const, mention, in_body)
        VEC_PUSH(arena, sum->mentions, *mention);
    return are_mentions_plain(sum);
}

static bool read_entry(const Finder *finder)
{
    RunningSum *sum = finder->sum;
    sum->entry = without_fields(sum->total);
    if (sum->entry->kind != NODE_INDEX || !type_is_integer(sum->entry->index.subscript->type) ||
        sum->entry->index.subscript->type->bits > 64 ||
        !stays_the_same(finder, sum->entry->index.base) ||
        has_effects(finder->loop->body, sum->total))
        return false;
    NodeVec in_update = {0}, in_loop = {0};
    list_equals(finder->analysis->arena, finder->loop->node, sum->total, &in_loop);
    if (consumer_of(sum->update)->kind == NODE_EXPRESSION_STATEMENT &&
        only_adds(finder, &in_update) && in_update.count == in_loop.count) {
        sum->kind = RUNNING_HISTOGRAM;
        FOR_EACH(const Node *const, mention, in_update)
            VEC_PUSH(finder->analysis->arena, sum->mentions, *mention);
        return true;
    }
    sum->kind = RUNNING_SCATTER;
    return trace_cursor(finder);
}

/* b[i] = b[i - 1] + e, or b[i] += b[i - 1]. */
static bool read_recurrence(const Finder *finder, const Place *written)
{
    Arena *arena = finder->analysis->arena;
    RunningSum *sum = finder->sum;
    const Body *body = finder->loop->body;
    const Range *range = body->range;
    const Node *update = sum->update;
    if (update->kind != NODE_ASSIGN || update->parent->kind != NODE_EXPRESSION_STATEMENT ||
        !(is_plain_assignment(update) || token_without_assign(update->op) == TOKEN_PLUS) ||
        has_inner_loops(finder) || !has_plain_operand(finder) || has_effects(body, sum->total))
        return false;
    const Atom *index = range->index[FIRST];
    const Place *earlier = place_substitute(
        arena, written, index, poly_subtract(arena, poly_atom(arena, index), range->step));
    FOR_EACH(const Event, event, body->events) {
        const Access *read =
            event->kind == EVENT_ACCESS ? &body->accesses.items[event->access] : NULL;
        const Node *node = event->where.node;
        if (read && !event->where.callee && place_equal(read->place, earlier) &&
            !place_equal(earlier, written) && type_same(node->type, sum->total->type) &&
            is_term_of(node, update->assign.value, sum->total->type)) {
            sum->kind = RUNNING_SCAN;
            sum->previous = node;
            sum->first_previous = place_substitute(arena, earlier, index, range->start);
            return true;
        }
    }
    return false;
}

bool read_shape(const Finder *finder)
{
    RunningSum *sum = finder->sum;
    if (!is_in_own_step(finder->loop, sum->update) || !is_summable(finder, sum->total))
        return false;
    sum->variable = variable_of(sum->total);
    if (sum->variable)
        return read_variable(finder);
    const Place *place = map_get(&finder->loop->body->notes.place_of_node, sum->total);
    if (!place || place->is_vague)
        return false;
    if (place_is_invariant(place))
        return read_cell(finder);
    return place_follows_indices(place) ? read_recurrence(finder, place) : read_entry(finder);
}
