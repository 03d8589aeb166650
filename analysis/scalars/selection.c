/* Updates that keep the least or the greatest of the values that they see, in their many spellings.
 */
#include "analysis/scalars/update.h"

#include "analysis/expression.h"
#include "analysis/library.h"
#include "analysis/scalars/usage.h"

/* Does converting to the variable's type keep both the value and the result of the comparison? */
static bool fits(const Type *type, const Node *target)
{
    const Type *own = target->type;
    if (type->kind != own->kind || !type_is_real(own))
        return false;
    if (own->kind == TYPE_FLOATING)
        return type_size(type) < type_size(own) || type_same(type, own);
    return type->is_unsigned == own->is_unsigned ? type->bits <= own->bits
                                                 : type->is_unsigned && type->bits < own->bits;
}

/* The target takes `candidate` when `condition` has the truth value `when`. A comparison with a NaN
 * is false, so for floating types only "when true" skips NaNs. */
static Update read_selection(Scene scene, const Node *condition, bool when, const Node *candidate,
                             const Node *target, int mentions)
{
    const Node *lesser = NULL, *greater = NULL;
    condition = node_strip(condition);
    if (!read_ordering(condition, &lesser, &greater) || !fits(candidate->type, target) ||
        !is_repeatable(scene, candidate))
        return (Update){0};
    const bool is_strict = condition->op == TOKEN_LESS || condition->op == TOKEN_GREATER;
    Update update = {.mentions = mentions,
                     .is_selection = true,
                     .keeps_last_tie = is_strict != when,
                     .restarts_at_nan = !when && !type_is_integer(target->type)};
    if (is_target(lesser, target) && node_equal(greater, candidate))
        update.reduction = when ? REDUCE_MAX : REDUCE_MIN;
    else if (is_target(greater, target) && node_equal(lesser, candidate))
        update.reduction = when ? REDUCE_MIN : REDUCE_MAX;
    return update;
}

Update read_call_update(const Node *call, const Node *target)
{
    const bool is_max = calls_family(call, "fmax");
    if (!(is_max || calls_family(call, "fmin")) || !type_same(call->type, target->type))
        return (Update){0};
    FOR_EACH_ITEM(argument, call->call.arguments)
        if (is_target(argument, target))
            return (Update){is_max ? REDUCE_FMAX : REDUCE_FMIN, .mentions = 2};
    return (Update){0};
}

static const Node *returned_value(const Node *node)
{
    node = sole_statement(node);
    return node && node->kind == NODE_RETURN ? node_strip(node->return_statement.value) : NULL;
}

/* `return c ? a : b;` or `if (c) return a; return b;`, as the parts of that choice. */
static bool read_returned_choice(const Node *body, const Node *parts[3])
{
    const Node *first = body->block.items, *choice = returned_value(body);
    if (choice && choice->kind == NODE_CONDITIONAL) {
        parts[0] = choice->conditional.condition;
        parts[1] = node_strip(choice->conditional.then);
        parts[2] = node_strip(choice->conditional.otherwise);
    } else if (first && first->kind == NODE_IF) {
        parts[0] = first->branch.condition;
        parts[1] = returned_value(first->branch.then);
        parts[2] = returned_value(first->branch.otherwise ? first->branch.otherwise : first->next);
    }
    return parts[1] && parts[2] && variable_of(parts[1]) && variable_of(parts[2]);
}

/* m = larger(m, a[i]), for a function of the user's that only picks one of its two arguments. */
Update read_helper_update(Scene scene, const Node *call, const Node *target)
{
    const Function *helper = callee_of(call) ? function_of(scene.world, callee_of(call)) : NULL;
    const Node *first = call->call.arguments, *parts[3] = {NULL, NULL, NULL};
    if (!helper || helper->parameters.count != 2 || !first || !first->next ||
        !type_same(call->type, target->type) ||
        !read_returned_choice(helper->node->function.body, parts))
        return (Update){0};
    const bool is_first = is_target(first, target);
    const Symbol *own = helper->parameters.items[!is_first],
                 *other = helper->parameters.items[is_first];
    const bool when = parts[1]->symbol == other;
    const Node *kept = parts[when ? 2 : 1], *candidate = parts[when ? 1 : 2];
    if ((!is_first && !is_target(first->next, target)) || kept->symbol != own ||
        candidate->symbol != other || !type_same(own->type, target->type) ||
        !type_same(other->type, target->type))
        return (Update){0};
    return read_selection((Scene){.world = scene.world}, parts[0], when, candidate, kept, 2);
}

Update read_conditional_update(Scene scene, const Node *choice, const Node *target)
{
    const Node *then = choice->conditional.then, *otherwise = choice->conditional.otherwise;
    const bool when = is_target(otherwise, target);
    if (!then || (!when && !is_target(then, target)))
        return (Update){0};
    return read_selection(scene, choice->conditional.condition, when, when ? then : otherwise,
                          target, 3);
}

/* `*names[i]` or `table[key[i]]` may be valid only for the records that the serial loop sets. */
static bool is_found_by_data(const Place *place)
{
    for (const Place *step = place; step->outer; step = step->outer)
        if (!step->field && !poly_follows_indices(step->index))
            return true;
    return place->is_vague || place->base.kind == BASE_UNKNOWN || place->base.kind == BASE_ROWS;
}

static bool may_fail(const Node *node, const Body *body)
{
    const Place *place = map_get(&body->notes.place_of_node, node);
    if (place && is_found_by_data(place))
        return true;
    FOR_EACH_CHILD(child, node)
        if (may_fail(child, body))
            return true;
    return (is_binary(node, TOKEN_SLASH) || is_binary(node, TOKEN_PERCENT)) &&
           type_is_integer(node->type) && node_strip(node->binary.right)->kind != NODE_NUMBER;
}

/* `at = i;`, where the loop does nothing else with `at`. A thread runs it for each of its own
 * records, which the serial loop need not do. */
static bool is_companion(Scene scene, const Node *statement)
{
    const Node *set = statement->kind == NODE_EXPRESSION_STATEMENT
                          ? node_strip(statement->expression_statement.expression)
                          : NULL;
    const ScalarUse *use = set && is_plain_assignment(set)
                               ? scalar_use(scene.body, variable_of(set->assign.target))
                               : NULL;
    return use && use->uses.count == 1 && !use->is_named_by_callee &&
           !modifies_anything(set->assign.value) && !calls_user_code(set->assign.value) &&
           !may_fail(set->assign.value, scene.body);
}

/* if (a[i] > m) m = a[i]; */
Update read_if_update(Scene scene, const Node *statement, const Node *candidate, const Node *target)
{
    const Node *branch = statement->parent;
    bool has_companions = false;
    if (branch->kind == NODE_BLOCK) {
        FOR_EACH_ITEM(item, branch->block.items) {
            if (item != statement &&
                !(scene.loop && variable_of(target) && is_companion(scene, item)))
                return (Update){0};
            has_companions |= item != statement;
        }
        branch = branch->parent;
    }
    if (branch->kind != NODE_IF || branch->branch.otherwise)
        return (Update){0};
    Update update = read_selection(scene, branch->branch.condition, true, candidate, target, 2);
    update.statement = branch;
    update.has_companions = has_companions;
    return update;
}

/* Is `held` what `challenger` is, with `best` for the index, and all else the same throughout? */
static bool is_same_measure(const Loop *loop, const Node *challenger, const Node *held,
                            const Symbol *best)
{
    challenger = node_strip(challenger);
    held = node_strip(held);
    const Symbol *variable = variable_of(challenger);
    if (variable == loop->header.index)
        return variable_of(held) == best;
    if (!count_mentions(challenger, loop->header.index) && !node_equal(challenger, held))
        return false;
    const ScalarUse *use = variable ? scalar_use(loop->body, variable) : NULL;
    if (challenger->kind != held->kind || challenger->op != held->op ||
        challenger->name != held->name ||
        (variable && is_declared_in(variable, loop->node->tokens)) ||
        (use && (use->first_write || use->address || use->is_named_by_callee)))
        return false;
    for (int slot = 0; slot < MAX_KIDS; slot++) {
        const Node *a = challenger->kids[slot], *b = held->kids[slot];
        for (; a && b; a = a->next, b = b->next)
            if (!is_same_measure(loop, a, b, best))
                return false;
        if (a || b)
            return false;
    }
    return true;
}

const Node *find_contest(const Loop *loop, const ScalarUse *use)
{
    const Node *set = consumer_of(use->first_write), *statement = consumer_of(set),
               *branch = statement->parent;
    const Symbol *index = loop->body->has_own_counter ? NULL : loop->header.index;
    if (branch->kind == NODE_BLOCK && sole_statement(branch) == statement)
        branch = branch->parent;
    if (!index || !is_plain_assignment(set) || variable_of(set->assign.value) != index ||
        !type_same(index->type, use->variable->type) || !is_plain_statement(statement) ||
        branch->kind != NODE_IF || branch->branch.otherwise)
        return NULL;
    const Node *condition = node_strip(branch->branch.condition);
    if ((!is_binary(condition, TOKEN_LESS) && !is_binary(condition, TOKEN_GREATER)) ||
        modifies_anything(condition) || calls_user_code(condition) ||
        (size_t)count_mentions(branch, use->variable) != use->uses.count)
        return NULL;
    const Node *left = condition->binary.left, *right = condition->binary.right;
    return is_same_measure(loop, left, right, use->variable) ||
                   is_same_measure(loop, right, left, use->variable)
               ? condition
               : NULL;
}
