/* Gives a temporary its new value, or adds a statement. */
#include "analysis/normal/normalizer.h"

#include "analysis/expression.h"
#include "analysis/normal/build.h"
#include "analysis/normal/statements/update.h"

static const char WIDE_BRANCH[] = "an 'if' does more than choose the value of one assignment";

typedef struct {
    const Node *lvalue;     /* as it is first written */
    const Symbol *variable; /* that it is, if it is one */
    Node *element;          /* or else its normal form */
} Target;

typedef struct {
    TokenKind op;
    Node *value;
} Change;

/* The assignment converts anyway. Towards an integer, that could draw a warning. */
static Node *without_idle_cast(NormalStatement statement)
{
    const Node *cast = node_strip(statement.value);
    const bool is_idle = statement.op == TOKEN_ASSIGN && cast->kind == NODE_CAST &&
                         type_same(cast->type, statement.target->type) &&
                         (cast->type->kind == TYPE_FLOATING || is_zero_in_every_build(cast));
    return is_idle ? cast->cast.operand : statement.value;
}

void add_normal_statement(Normalizer *n, NormalStatement statement)
{
    statement.value = without_idle_cast(statement);
    n->failed |= !statement.range || !normal_place(n->nest, statement.target) ||
                 accumulator_in(n, statement.target) || accumulator_in(n, statement.value);
    if (n->failed || (statement.op == TOKEN_ASSIGN &&
                      is_same_lvalue(n->nest, statement.target, statement.value)))
        return;
    statement.target = copy_tree(n, statement.target);
    VEC_PUSH(n->arena, n->nest->statements, canonical_statement(n->arena, n->nest, statement));
}

/* `?:` converts its arms to a common type, and two conversions may round where one would not. */
Node *choice_of(Normalizer *n, Node *condition, Node *then, Node *otherwise, const Type *type)
{
    n->failed |= !type_is_real(then->type) || !type_is_real(otherwise->type);
    if (n->failed)
        return then;
    if (!type_same(then->type, otherwise->type) &&
        !type_same(type_common(then->type, otherwise->type), type)) {
        then = converted(n, then, type);
        otherwise = converted(n, otherwise, type);
    }
    return build_conditional(n->arena, condition, then, otherwise);
}

static Node *old_value(Normalizer *n, const Target *target)
{
    return target->variable ? normal_value(n, target->lvalue) : copy_tree(n, target->element);
}

/* But for its conversion to the target's type. */
static Node *new_value(Normalizer *n, const Target *target, Change change)
{
    if (change.op == TOKEN_ASSIGN)
        return change.value;
    n->failed |= !target->lvalue->type->name || !change.value->type->name;
    Node *old = old_value(n, target);
    return n->failed ? old
                     : build_binary(n->arena, old, token_without_assign(change.op), change.value);
}

/* The expression or `if` that is all of an arm; else the arm. */
static const Node *sole_action(const Node *arm)
{
    arm = sole_statement(arm);
    return arm->kind == NODE_EXPRESSION_STATEMENT && arm->expression_statement.expression
               ? node_strip(arm->expression_statement.expression)
               : arm;
}

static const Node *first_lvalue(const Node *action)
{
    return action->kind == NODE_IF ? first_lvalue(sole_action(action->branch.then))
                                   : modified_operand(action);
}

static bool is_target(Normalizer *n, const Target *target, const Node *lvalue)
{
    if (!lvalue || lvalue == target->lvalue)
        return lvalue != NULL;
    return target->variable ? variable_of(lvalue) && variable_at(n, lvalue) == target->variable
                            : is_same_lvalue(n->nest, target->element, normal_value(n, lvalue));
}

static Change read_change(Normalizer *n, const Target *target, const Node *action);

static Change read_branches(Normalizer *n, const Target *target, const Node *branch)
{
    Node *condition = normal_value(n, branch->branch.condition);
    const Change then = read_change(n, target, sole_action(branch->branch.then));
    /* Memory that the nest does not write may not be there to be written. */
    if (!branch->branch.otherwise && !target->variable)
        give_up(n, "'%s' is assigned only if '%s'", excerpt(n, target->lvalue),
                excerpt(n, branch->branch.condition));
    const Change otherwise = branch->branch.otherwise
                                 ? read_change(n, target, sole_action(branch->branch.otherwise))
                                 : (Change){TOKEN_ASSIGN, old_value(n, target)};
    if (then.op == otherwise.op && type_same(then.value->type, otherwise.value->type))
        return (Change){then.op,
                        choice_of(n, condition, then.value, otherwise.value, then.value->type)};
    Node *first = new_value(n, target, then), *second = new_value(n, target, otherwise);
    return (Change){TOKEN_ASSIGN, choice_of(n, condition, first, second, target->lvalue->type)};
}

static Change read_change(Normalizer *n, const Target *target, const Node *action)
{
    if (action->kind == NODE_IF)
        return read_branches(n, target, action);
    if (!is_target(n, target, modified_operand(action)))
        give_up(n, "%s", WIDE_BRANCH);
    if (action->kind == NODE_ASSIGN)
        return (Change){action->op, normal_value(n, action->assign.value)};
    return (Change){action->op == TOKEN_INCREMENT ? TOKEN_PLUS_ASSIGN : TOKEN_MINUS_ASSIGN,
                    build_number(n->context, 1)};
}

static void store(Normalizer *n, Node *target, Change change)
{
    n->failed |= !normal_place(n->nest, target);
    if (n->failed)
        return;
    const NormalStatement statement = {n->range, target, change.op, change.value};
    Accumulator *sum = accumulator_in(n, change.value);
    if (sum)
        store_accumulator(n, sum, canonical_statement(n->arena, n->nest, statement));
    else
        add_normal_statement(n, statement);
}

/* What kind of variable it is shows only once its old value has been read. */
static void change_variable(Normalizer *n, const Target *target, const Node *action)
{
    const Symbol *variable = target->variable, *outer_variable = n->assigned;
    Accumulator *outer_started = n->started;
    n->assigned = variable;
    n->started = NULL;
    const Change change = read_change(n, target, action);
    Node *value = new_value(n, target, change);
    if (map_get(&n->nest->place_of_variable, variable))
        store(n, rebuild_name(n, variable), change);
    else if (!variable_of(target->lvalue))
        n->failed = true; /* the proof sees only the temporaries that are assigned by name */
    else if (n->started)
        update_accumulator(n, variable, change.op, change.value);
    else
        set_temporary(n, variable, converted(n, value, variable->type));
    n->assigned = outer_variable;
    n->started = outer_started;
}

/* A change that we cannot follow does no harm, unless the new values are read. */
static void skip_change(Normalizer *n, const Node *node)
{
    const char *reason = n->reason;
    recover(n);
    skip_code(n, node);
    if (n->failed && reason)
        n->reason = reason;
}

void visit_change(Normalizer *n, const Node *node)
{
    /* a = b = e   is   b = e; a = b; */
    if (node->kind == NODE_ASSIGN && is_plain_assignment(node_strip(node->assign.value))) {
        const Node *inner = node_strip(node->assign.value);
        visit_change(n, inner);
        Node *outer = arena_copy(n->arena, node, sizeof *node);
        outer->assign.value = inner->assign.target;
        node = outer;
    }
    if (n->failed)
        return;
    Target target = {.lvalue = first_lvalue(node)};
    target.variable = target.lvalue ? variable_at(n, target.lvalue) : NULL;
    if (target.lvalue && !target.variable) {
        target.element = normal_value(n, target.lvalue);
        const Place *place = normal_place(n->nest, target.element);
        /* A cast may have taken the qualifier away, and the cast may be gone. */
        n->failed |= !place || (place->type->qualifiers & QUALIFIER_CONST);
        store(n, target.element, read_change(n, &target, node));
        return;
    }
    if (target.variable)
        change_variable(n, &target, node);
    else
        give_up(n, "%s", WIDE_BRANCH);
    if (n->failed)
        skip_change(n, node);
}
