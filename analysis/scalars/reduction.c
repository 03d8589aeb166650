#include "analysis/scalars/reduction.h"

#include "analysis/expression.h"
#include "analysis/library.h"

/* A statement that accumulates, and how many times it may name the variable. */
typedef struct {
    Reduction reduction;
    const Node *statement;
    int mentions;
} Update;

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
static bool is_in_chain(const Node *node, const Symbol *variable, Reduction reduction)
{
    node = node_strip(node);
    if (node->kind != NODE_BINARY || reduction_of(node->op) != reduction)
        return variable_of(node) == variable;
    /* A partial result of another width or sign would be extended differently in each thread. */
    const Type *own = type_promoted(variable->type);
    if (type_is_integer(own) && reduction != REDUCE_ALL && reduction != REDUCE_ANY &&
        !(type_is_integer(node->type) && node->type->bits >= own->bits))
        return false;
    return is_in_chain(node->binary.left, variable, reduction) ||
           (node->op != TOKEN_MINUS && is_in_chain(node->binary.right, variable, reduction));
}

/* Once `ok && test` is false, the serial loop stops evaluating the test, while other threads go on.
 * So the test must be harmless: it may read only variables and the elements of declared arrays. */
static bool is_always_harmless(const Node *node, const Body *body)
{
    const Place *place = map_get(&body->place_of_node, node);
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
    const bool divides = (is_binary(node, TOKEN_SLASH) || is_binary(node, TOKEN_PERCENT)) &&
                         type_is_integer(node->type);
    if (divides && node_strip(node->binary.right)->kind != NODE_NUMBER)
        return false;
    FOR_EACH_CHILD(child, node)
        if (!is_always_harmless(child, body))
            return false;
    return true;
}

/* Does converting to the variable's type keep both the value and the result of the comparison? */
static bool fits(const Type *type, const Symbol *variable)
{
    const Type *own = variable->type;
    if (type->kind != own->kind || !type_is_real(own))
        return false;
    if (own->kind == TYPE_FLOATING)
        return type_size(type) < type_size(own) || type_same(type, own);
    return type->is_unsigned == own->is_unsigned ? type->bits <= own->bits
                                                 : type->is_unsigned && type->bits < own->bits;
}

/* The variable takes `candidate` when `condition` has the truth value `when`. A comparison with a
 * NaN is false, so for floating types only "when true" skips NaNs, as a reduction does. */
static Reduction read_selection(const Node *condition, bool when, const Node *candidate,
                                const Symbol *variable)
{
    const Node *lesser = NULL, *greater = NULL;
    if (!read_ordering(node_strip(condition), &lesser, &greater) ||
        !fits(candidate->type, variable) || (!when && !type_is_integer(variable->type)) ||
        modifies_anything(candidate))
        return REDUCE_NONE;
    if (variable_of(lesser) == variable && node_equal(greater, candidate))
        return when ? REDUCE_MAX : REDUCE_MIN;
    if (variable_of(greater) == variable && node_equal(lesser, candidate))
        return when ? REDUCE_MIN : REDUCE_MAX;
    return REDUCE_NONE;
}

static Update read_call_update(const Node *call, const Symbol *variable)
{
    const bool is_max = calls_family(call, "fmax");
    if (!(is_max || calls_family(call, "fmin")) || !type_same(call->type, variable->type))
        return (Update){0};
    FOR_EACH_ITEM(argument, call->call.arguments)
        if (variable_of(argument) == variable)
            return (Update){is_max ? REDUCE_FMAX : REDUCE_FMIN, .mentions = 2};
    return (Update){0};
}

static Update read_conditional_update(const Node *choice, const Symbol *variable)
{
    const Node *then = choice->conditional.then, *otherwise = choice->conditional.otherwise;
    const bool when = variable_of(otherwise) == variable;
    if (!then || (!when && variable_of(then) != variable))
        return (Update){0};
    return (Update){
        read_selection(choice->conditional.condition, when, when ? then : otherwise, variable),
        .mentions = 3};
}

/* if (a[i] > m) m = a[i]; */
static Update read_if_update(const Node *statement, const Node *candidate, const Symbol *variable)
{
    const Node *branch = statement->parent;
    if (branch->kind == NODE_BLOCK && branch->block.items == statement && !statement->next)
        branch = branch->parent;
    if (branch->kind != NODE_IF || branch->branch.otherwise)
        return (Update){0};
    return (Update){read_selection(branch->branch.condition, true, candidate, variable), branch, 2};
}

/* The result is 0 or 1 only if some iteration surely computes it. */
static bool is_sound_logical(const Node *statement, const Node *value, const Loop *loop)
{
    const Node *body = loop_statement(loop);
    return (statement == body || statement->parent == body) && !loop->has_continue &&
           !modifies_anything(value) && is_always_harmless(value, loop->body);
}

static Update read_assignment(const Node *statement, const Node *value, const Symbol *variable,
                              const Loop *loop)
{
    const Reduction chained = value->kind == NODE_BINARY ? reduction_of(value->op) : REDUCE_NONE;
    if (chained && is_in_chain(value, variable, chained)) {
        const bool is_logical = chained == REDUCE_ALL || chained == REDUCE_ANY;
        return (Update){!is_logical || is_sound_logical(statement, value, loop) ? chained
                                                                                : REDUCE_NONE,
                        .mentions = 2};
    }
    if (!count_mentions(value, variable))
        return read_if_update(statement, value, variable);
    if (value->kind == NODE_CALL)
        return read_call_update(value, variable);
    return value->kind == NODE_CONDITIONAL ? read_conditional_update(value, variable) : (Update){0};
}

/* The value of an update must not be used: it would be only a partial result. */
static bool is_plain_statement(const Node *node)
{
    return node->kind == NODE_EXPRESSION_STATEMENT &&
           (node->next || node->parent->parent->kind != NODE_STATEMENT_EXPRESSION);
}

static Update read_update(const Node *change, const Symbol *variable, const Loop *loop)
{
    const Node *statement = consumer_of(change);
    if (!is_plain_statement(statement))
        return (Update){0};
    Update update = {reduction_of(change->op), .mentions = 1};
    if (is_plain_assignment(change))
        update = read_assignment(statement, node_strip(change->assign.value), variable, loop);
    else if (change->kind == NODE_ASSIGN &&
             (!type_is_integer(variable->type) || type_is_integer(change->assign.value->type)))
        update.reduction =
            reduction_of(token_without_assign(change->op)); /* `int += double` rounds each time */
    if (!update.statement)
        update.statement = statement;
    return count_mentions(update.statement, variable) == update.mentions ? update : (Update){0};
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

static bool lies_in_any(const Node *node, const Map *statements, const Loop *loop)
{
    while (node != loop->node && !map_get(statements, node))
        node = node->parent;
    return node != loop->node;
}

Reduction find_reduction(Arena *arena, const Loop *loop, const ScalarUse *use)
{
    Reduction found = REDUCE_NONE;
    Map updates = {0};
    FOR_EACH(const Node *const, name, use->uses) {
        const Node *change = consumer_of(*name);
        if (node_strip(modified_operand(change)) != *name)
            continue;
        const Update update = read_update(change, use->variable, loop);
        if (!update.reduction || (found && update.reduction != found))
            return REDUCE_NONE;
        found = update.reduction;
        map_set(arena, &updates, update.statement, update.statement);
    }
    FOR_EACH(const Node *const, name, use->uses)
        if (!lies_in_any(*name, &updates, loop))
            return REDUCE_NONE;
    return suits_type(found, use->variable->type) ? found : REDUCE_NONE;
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
