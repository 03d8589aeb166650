#include "analysis/scalars/reduction.h"

#include "analysis/expression.h"
#include "analysis/library.h"
#include "analysis/scalars/update.h"

bool is_target(const Node *node, const Node *target)
{
    return node && node_equal(node, target);
}

static int count_targets(const Node *node, const Node *target)
{
    if (node->kind == target->kind && is_target(node, target))
        return 1;
    int count = 0;
    FOR_EACH_CHILD(child, node)
        count += count_targets(child, target);
    return count;
}

bool calls_user_code(const Node *node)
{
    FOR_EACH_CHILD(child, node)
        if (calls_user_code(child))
            return true;
    return node->kind == NODE_CALL && call_kind(node) != CALL_CHEAP && call_kind(node) != CALL_MATH;
}

bool is_repeatable(Scene scene, const Node *node)
{
    return scene.loop ? !has_effects(scene.body, node)
                      : !modifies_anything(node) && !calls_user_code(node);
}

bool is_plain_statement(const Node *node)
{
    return node->kind == NODE_EXPRESSION_STATEMENT &&
           (node->next || node->parent->parent->kind != NODE_STATEMENT_EXPRESSION);
}

const char *reduction_operator(Reduction reduction)
{
    static const char *const operators[] = {"",   "+",  "*",   "&",   "|",    "^",
                                            "&&", "||", "min", "max", "fmin", "fmax"};
    return operators[reduction];
}

static Reduction reduction_of(TokenKind op)
{
    switch (op) {
    case TOKEN_PLUS:
    case TOKEN_MINUS:
    case TOKEN_INCREMENT:
    case TOKEN_DECREMENT:
        return REDUCE_SUM;
    case TOKEN_STAR:
        return REDUCE_PRODUCT;
    case TOKEN_AMPERSAND:
        return REDUCE_BIT_AND;
    case TOKEN_BAR:
        return REDUCE_BIT_OR;
    case TOKEN_CARET:
        return REDUCE_BIT_XOR;
    case TOKEN_AND:
        return REDUCE_ALL;
    case TOKEN_OR:
        return REDUCE_ANY;
    default:
        return REDUCE_NONE;
    }
}

/* Is the variable an operand of a chain of one operator, and not one that is subtracted? */
static bool is_in_chain(const Node *node, const Node *target, Reduction reduction)
{
    node = node_strip(node);
    if (node->kind != NODE_BINARY || reduction_of(node->op) != reduction)
        return is_target(node, target);
    /* A partial result of another width or sign would be extended differently in each thread. */
    const Type *own = type_promoted(target->type);
    if (type_is_integer(own) && reduction != REDUCE_ALL && reduction != REDUCE_ANY &&
        !(type_is_integer(node->type) && node->type->bits >= own->bits))
        return false;
    return is_in_chain(node->binary.left, target, reduction) ||
           (node->op != TOKEN_MINUS && is_in_chain(node->binary.right, target, reduction));
}

/* Once `ok && test` is false, the serial loop stops evaluating the test, while other threads go on.
 * So the test must be harmless: it may read only variables and the elements of declared arrays. */
static bool is_always_harmless(const Node *node, const Body *body)
{
    const Place *place = map_get(&body->notes.place_of_node, node);
    if (place && (!place->base.object || place->is_vague))
        return false;
    for (; place && place->outer; place = place->outer) {
        Arena scratch = {0};
        const Assumption *needed = NULL;
        const Poly *room = poly_offset(&scratch, poly_scale(&scratch, place->index, -1),
                                       place->outer->type->length - 1);
        const bool is_inside = place->field || (assume(&scratch, place->index, &needed) &&
                                                assume(&scratch, room, &needed) && !needed);
        arena_free(&scratch);
        if (!is_inside)
            return false;
    }
    if (node->kind == NODE_CALL && calls_user_code(node))
        return false;
    const bool divides = (is_binary(node, TOKEN_SLASH) || is_binary(node, TOKEN_PERCENT)) &&
                         type_is_integer(node->type);
    if (divides && node_strip(node->binary.right)->kind != NODE_NUMBER)
        return false;
    FOR_EACH_CHILD(child, node)
        if (!is_always_harmless(child, body))
            return false;
    return true;
}

/* The result is 0 or 1 only if some iteration surely computes it. */
static bool is_sound_logical(const Node *statement, const Node *value, const Loop *loop)
{
    const Node *body = loop ? loop_statement(loop) : NULL;
    return body && (statement == body || statement->parent == body) && !loop->has_continue &&
           !modifies_anything(value) && is_always_harmless(value, loop->body);
}

static Update read_assignment(Scene scene, const Node *statement, const Node *value,
                              const Node *target)
{
    const Reduction chained = value->kind == NODE_BINARY ? reduction_of(value->op) : REDUCE_NONE;
    if (chained && is_in_chain(value, target, chained)) {
        const bool is_logical = chained == REDUCE_ALL || chained == REDUCE_ANY;
        return (Update){!is_logical || is_sound_logical(statement, value,
                                                        variable_of(target) ? scene.loop : NULL)
                            ? chained
                            : REDUCE_NONE,
                        .mentions = 2};
    }
    if (!count_targets(value, target))
        return read_if_update(scene, statement, value, target);
    if (value->kind == NODE_CALL)
        return call_kind(value) ? read_call_update(value, target)
                                : read_helper_update(scene, value, target);
    return value->kind == NODE_CONDITIONAL ? read_conditional_update(scene, value, target)
                                           : (Update){0};
}

static Update read_update(Scene scene, const Node *target)
{
    const Node *change = consumer_of(target);
    const Node *statement = consumer_of(change);
    if (!is_plain_statement(statement))
        return (Update){0};
    Update update = {reduction_of(change->op), .mentions = 1};
    if (is_plain_assignment(change))
        update = read_assignment(scene, statement, node_strip(change->assign.value), target);
    else if (change->kind == NODE_ASSIGN &&
             (!type_is_integer(target->type) || type_is_integer(change->assign.value->type)))
        update.reduction =
            reduction_of(token_without_assign(change->op)); /* `int += double` rounds each time */
    if (!update.statement)
        update.statement = statement;
    return count_targets(update.statement, target) == update.mentions &&
                   (update.mentions == 1 || is_repeatable(scene, target))
               ? update
               : (Update){0};
}

static bool suits_type(Reduction reduction, const Type *type)
{
    const bool is_logical = reduction == REDUCE_ALL || reduction == REDUCE_ANY;
    if (type->kind == TYPE_BOOL)
        return is_logical || reduction == REDUCE_BIT_OR;
    if (type->kind == TYPE_INTEGER)
        return !type->is_enum && type->bits <= 64;
    return !is_logical && type->kind == TYPE_FLOATING &&
           is_one_of(type->name + (starts_with(type->name, "long ") ? 5 : 0), "float double");
}

static bool lies_in_any(const Node *node, const Map *statements, const Node *code)
{
    while (node != code && !map_get(statements, node))
        node = node->parent;
    return node != code;
}

static ScalarReduction read_updates(Arena *arena, Scene scene, const Node *code,
                                    const NodeVec *uses)
{
    ScalarReduction found = {0};
    Map updates = {0};
    FOR_EACH(const Node *const, name, *uses) {
        if (node_strip(modified_operand(consumer_of(*name))) != *name)
            continue;
        const Update update = read_update(scene, *name);
        const bool is_second = found.reduction && !map_get(&updates, update.statement);
        if (!update.reduction ||
            (is_second && (update.reduction != found.reduction || update.has_companions ||
                           found.selection || update.restarts_at_nan || found.restarting)))
            return (ScalarReduction){0};
        found = (ScalarReduction){update.reduction, update.has_companions ? update.statement : NULL,
                                  !is_second && update.is_selection, update.keeps_last_tie,
                                  update.restarts_at_nan ? consumer_of(*name) : NULL};
        map_set(arena, &updates, update.statement, update.statement);
    }
    FOR_EACH(const Node *const, name, *uses)
        if (!lies_in_any(*name, &updates, code))
            return (ScalarReduction){0};
    return found.reduction && suits_type(found.reduction, variable_of(uses->items[0])->type)
               ? found
               : (ScalarReduction){0};
}

ScalarReduction find_reduction(const Analysis *analysis, const Loop *loop, const ScalarUse *use)
{
    const NodeVec uses = {use->uses.items, .count = use->uses.count};
    return read_updates(analysis->arena, (Scene){analysis->world, loop->body, loop}, loop->node,
                        &uses);
}

Reduction find_reduction_by_text(const Analysis *analysis, const Node *code, const NodeVec *uses)
{
    return read_updates(analysis->arena, (Scene){.world = analysis->world}, code, uses).reduction;
}

static void mark_targets(Arena *arena, Map *marks, const Node *node, const Node *target)
{
    if (node->kind == target->kind && is_target(node, target))
        map_set(arena, marks, node, node);
    else
        FOR_EACH_CHILD(child, node)
            mark_targets(arena, marks, child, target);
}

Reduction read_memory_update(const Analysis *analysis, const Loop *loop, Mention write, Map *marks)
{
    const Update update =
        read_update((Scene){analysis->world, loop->body, write.callee ? NULL : loop}, write.node);
    if (!update.reduction || update.has_companions || update.restarts_at_nan ||
        update.reduction == REDUCE_ALL || update.reduction == REDUCE_ANY ||
        !suits_type(update.reduction, write.node->type))
        return REDUCE_NONE;
    mark_targets(analysis->arena, marks, update.statement, write.node);
    return update.reduction;
}

const char *reduction_advice(const ScalarUse *use)
{
    const Node *change = consumer_of(use->first_write);
    const Node *value = is_plain_assignment(change) ? node_strip(change->assign.value) : NULL;
    if (value && value->kind == NODE_CONDITIONAL && use->variable->type->kind == TYPE_FLOATING &&
        variable_of(value->conditional.then) == use->variable)
        return "; a NaN would restart this minimum or maximum, but not one kept by fmax(), fmin() "
               "or 'if (x > m) m = x'";
    return "";
}
