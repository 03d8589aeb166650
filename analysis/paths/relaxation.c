#include "analysis/paths/relaxation.h"

#include "analysis/expression.h"
#include "analysis/scalars/usage.h"

enum { MAX_TESTS = 4 };

typedef enum {
    VALUE_OTHER,
    VALUE_ELEMENT, /* `element` */
    VALUE_SUM,     /* of `legs` */
    VALUE_LESSER,  /* of `element` and that sum */
    VALUE_LIMIT,   /* `node`, which is invariant */
    VALUE_STEP,    /* the outermost index */
} ValueKind;

typedef struct {
    ValueKind kind;
    const Place *element, *legs[LEG_COUNT];
    const Node *node;
} Value;

/* It is TOKEN_LESS, TOKEN_LESS_EQUAL or TOKEN_NOT_EQUAL. Elements are taken not to be NaNs. */
typedef struct {
    Value left, right;
    TokenKind relation;
} Test;

/* All that hold at some point. */
typedef struct {
    Test items[MAX_TESTS];
    int count;
} Tests;

typedef struct {
    const Access *access;
    Value value;
    Tests tests;
} Store;

typedef struct {
    const Analysis *analysis;
    const Loop *loop;
    const Notes *notes; /* of the text at this point */
    Map values;         /* of temporaries */
    Tests tests;
    VEC(Store) stores;
    bool failed;
} Runner;

static Value evaluate(Runner *runner, const Node *node);
static void run(Runner *runner, const Node *statement);

static const Analysis *current_file(const Runner *runner)
{
    return runner->notes->callee ? runner->notes->callee->file : runner->analysis;
}

static Value fail(Runner *runner)
{
    runner->failed = true;
    return (Value){VALUE_OTHER, .node = NULL};
}

static bool have_same_legs(Value a, Value b)
{
    return (place_equal(a.legs[0], b.legs[0]) && place_equal(a.legs[1], b.legs[1])) ||
           (place_equal(a.legs[0], b.legs[1]) && place_equal(a.legs[1], b.legs[0]));
}

static bool is_element(Value value, const Place *place)
{
    return value.kind == VALUE_ELEMENT && place_equal(value.element, place);
}

static bool is_same(Value a, Value b)
{
    return a.kind == VALUE_SUM ? b.kind == VALUE_SUM && have_same_legs(a, b)
                               : a.kind == VALUE_ELEMENT && is_element(b, a.element);
}

static Value lesser_of(Value a, Value b)
{
    const Value sum = a.kind == VALUE_SUM ? a : b, element = a.kind == VALUE_SUM ? b : a;
    const bool fits = sum.kind == VALUE_SUM && element.kind == VALUE_ELEMENT;
    return (Value){
        fits ? VALUE_LESSER : VALUE_OTHER, element.element, {sum.legs[0], sum.legs[1]}, NULL};
}

static const Type *type_of(Value value)
{
    return value.element ? value.element->type : value.legs[0]->type;
}

/* A limit keeps its own type, which the tests check, so it must not be converted on the way. */
static Value converted(Value value, const Type *type)
{
    const bool is_kept = value.kind == VALUE_OTHER   ? true
                         : value.kind == VALUE_STEP  ? type_is_integer(type) && type->bits >= 32
                         : value.kind == VALUE_LIMIT ? type_same(value.node->type, type)
                                                     : type_same(type_of(value), type);
    value.kind = is_kept ? value.kind : VALUE_OTHER;
    return value;
}

/* Can it be evaluated before the nest, with no risk? */
static bool is_limit(const Runner *runner, const Node *node)
{
    static const char infinities[] =
        "__builtin_inf __builtin_inff __builtin_huge_val __builtin_huge_valf";
    const TokenRange tokens = runner->loop->node->tokens;
    const Symbol *variable = variable_of(node);
    if (node->kind == NODE_CALL)
        return node->call.callee->name && is_one_of(node->call.callee->name->text, infinities);
    if (variable)
        return type_is_real(variable->type) && !is_declared_in(variable, tokens) &&
               !count_writes(runner->analysis, variable, tokens);
    if (node->kind == NODE_CAST)
        return is_limit(runner, node->cast.operand);
    if (node->kind == NODE_BINARY && (node->op == TOKEN_SLASH || node->op == TOKEN_PERCENT) &&
        node_strip(node->binary.right)->kind != NODE_NUMBER)
        return false;
    FOR_EACH_CHILD(child, node)
        if (!is_limit(runner, child))
            return false;
    if (node->kind == NODE_IDENTIFIER)
        return node->symbol && !is_declared_in(node->symbol, tokens);
    return node->kind == NODE_NUMBER || node->kind == NODE_PAREN || node->kind == NODE_UNARY ||
           node->kind == NODE_BINARY;
}

static void set(Runner *runner, const Symbol *variable, Value value)
{
    Arena *arena = runner->analysis->arena;
    value = converted(value, variable->type);
    map_set(arena, &runner->values, variable, arena_copy(arena, &value, sizeof value));
}

static void forget_written(Runner *runner, const Node *node)
{
    const Writes writes = writes_in(current_file(runner), node->tokens);
    for (size_t i = 0; i < writes.count; i++)
        set(runner, writes.items[i].variable, (Value){VALUE_OTHER, .node = NULL});
}

static void assume_that(Runner *runner, const Node *condition, bool holds, Tests *tests)
{
    const Node *lesser = NULL, *greater = NULL;
    condition = node_strip(condition);
    if (condition->kind == NODE_UNARY && condition->op == TOKEN_NOT) {
        assume_that(runner, condition->unary.operand, !holds, tests);
    } else if (is_binary(condition, holds ? TOKEN_AND : TOKEN_OR)) {
        assume_that(runner, condition->binary.left, holds, tests);
        assume_that(runner, condition->binary.right, holds, tests);
    } else if (tests->count < MAX_TESTS &&
               is_binary(condition, holds ? TOKEN_NOT_EQUAL : TOKEN_EQUAL)) {
        const Value left = evaluate(runner, condition->binary.left),
                    right = evaluate(runner, condition->binary.right);
        const bool is_turned = left.kind == VALUE_LIMIT;
        tests->items[tests->count++] =
            (Test){is_turned ? right : left, is_turned ? left : right, TOKEN_NOT_EQUAL};
    } else if (tests->count < MAX_TESTS && read_ordering(condition, &lesser, &greater)) {
        const bool is_strict = condition->op == TOKEN_LESS || condition->op == TOKEN_GREATER;
        const Value left = evaluate(runner, holds ? lesser : greater),
                    right = evaluate(runner, holds ? greater : lesser);
        tests->items[tests->count++] =
            (Test){left, right, is_strict == holds ? TOKEN_LESS : TOKEN_LESS_EQUAL};
    } else {
        fail(runner);
    }
}

static Value choose(Runner *runner, const Node *condition, Value then, Value otherwise)
{
    Tests tests = {0};
    assume_that(runner, condition, true, &tests);
    const Test *test = &tests.items[0];
    if (tests.count != 1 || test->relation == TOKEN_NOT_EQUAL || !is_same(test->left, then) ||
        !is_same(test->right, otherwise))
        return fail(runner);
    return lesser_of(then, otherwise);
}

/* Gives the statements of the helper's body; NULL if the call was not read in place. */
static const Node *enter_helper(Runner *runner, const Node *call)
{
    const Notes *notes = map_get(&runner->notes->notes_of_call, call);
    if (!notes || !callee_of(call))
        return NULL;
    const Function *helper = notes->callee;
    Value *values = ARENA_ARRAY(runner->analysis->arena, Value, helper->parameters.count);
    size_t count = 0;
    FOR_EACH_ITEM(argument, call->call.arguments)
        if (count < helper->parameters.count)
            values[count++] = evaluate(runner, argument);
    runner->notes = notes;
    for (size_t i = 0; i < count; i++)
        if (helper->parameters.items[i])
            set(runner, helper->parameters.items[i], values[i]);
    return helper->node->function.body->block.items;
}

static Value returned_value(Runner *runner, const Node *item)
{
    for (; item && !holds_kind(item, NODE_RETURN); item = item->next)
        run(runner, item);
    const Node *last = sole_statement(item);
    if (last && last->kind == NODE_RETURN && last->return_statement.value)
        return evaluate(runner, last->return_statement.value);
    if (!last || last->kind != NODE_IF || writes_in(current_file(runner), last->tokens).count)
        return fail(runner);
    const Value then = returned_value(runner, last->branch.then);
    return choose(
        runner, last->branch.condition, then,
        returned_value(runner, last->branch.otherwise ? last->branch.otherwise : last->next));
}

static Value evaluate_call(Runner *runner, const Node *call)
{
    const Notes *caller = runner->notes;
    const size_t stores = runner->stores.count;
    const Node *items = enter_helper(runner, call), *first = call->call.arguments;
    const Symbol *callee = callee_of(call);
    if (items) {
        const Value value = converted(returned_value(runner, items), call->type);
        runner->notes = caller;
        return runner->stores.count == stores ? value : fail(runner);
    }
    if (!callee || callee->definition || callee->is_defined_elsewhere || !first || !first->next ||
        !is_one_of(callee->name->text, "fmin fminf"))
        return fail(runner);
    /* fmin() of two floats is one of them. */
    const Value value = lesser_of(evaluate(runner, first), evaluate(runner, first->next));
    return value.kind && type_of(value)->kind == TYPE_FLOATING &&
                   type_size(type_of(value)) <= type_size(call->type)
               ? value
               : fail(runner);
}

static Value evaluate_element(Runner *runner, const Node *node, const Place *place)
{
    FOR_EACH(const Store, store, runner->stores)
        if (place_equal(store->access->place, place))
            return fail(runner);
    const bool is_known = place->type && type_same(place->type, node->type);
    return (Value){is_known ? VALUE_ELEMENT : VALUE_OTHER, .element = place};
}

static Value evaluate(Runner *runner, const Node *node)
{
    const Node *written = node;
    node = node_strip(node);
    const Symbol *variable = variable_of(node);
    const Value *known = variable ? map_get(&runner->values, variable) : NULL;
    const Place *place = map_get(&runner->notes->place_of_node, node);
    if (runner->failed || modifies_anything(node))
        return fail(runner);
    if (variable && variable == runner->loop->header.index)
        return (Value){VALUE_STEP, .node = node};
    if (known)
        return *known;
    if (!runner->notes->callee && type_is_real(node->type) && is_limit(runner, node))
        return (Value){VALUE_LIMIT, .node = written};
    if (place && !variable)
        return evaluate_element(runner, node, place);
    if (node->kind == NODE_CALL)
        return evaluate_call(runner, node);
    if (node->kind == NODE_CAST)
        return converted(evaluate(runner, node->cast.operand), node->type);
    if (node->kind == NODE_CONDITIONAL && node->conditional.then) {
        const Value then = evaluate(runner, node->conditional.then);
        return choose(runner, node->conditional.condition, then,
                      evaluate(runner, node->conditional.otherwise));
    }
    if (!is_binary(node, TOKEN_PLUS))
        return (Value){VALUE_OTHER, .node = NULL};
    const Value left = converted(evaluate(runner, node->binary.left), node->type);
    const Value right = converted(evaluate(runner, node->binary.right), node->type);
    const bool fits = left.kind == VALUE_ELEMENT && right.kind == VALUE_ELEMENT;
    return (Value){fits ? VALUE_SUM : VALUE_OTHER, .legs = {left.element, right.element}};
}

static const Access *write_of(const Runner *runner, const Node *target)
{
    const Place *place = map_get(&runner->notes->place_of_node, node_strip(target));
    FOR_EACH(const Access, access, runner->loop->body->accesses)
        if (place && access->writes && place_equal(access->place, place) && place->type &&
            type_same(place->type, target->type))
            return access;
    return NULL;
}

/* `d = c ? s : d` is `if (c) d = s`. */
static void store(Runner *runner, const Node *target, const Node *value)
{
    Store made = {write_of(runner, target), .tests = runner->tests};
    value = node_strip(value);
    if (!made.access || modifies_anything(target)) {
        fail(runner);
        return;
    }
    if (value->kind == NODE_CONDITIONAL && value->conditional.then) {
        const Place *own = made.access->place;
        const bool keeps_if_so = is_element(evaluate(runner, value->conditional.then), own);
        runner->failed |=
            !keeps_if_so && !is_element(evaluate(runner, value->conditional.otherwise), own);
        assume_that(runner, value->conditional.condition, !keeps_if_so, &made.tests);
        value = keeps_if_so ? value->conditional.otherwise : value->conditional.then;
    }
    made.value = converted(evaluate(runner, value), target->type);
    VEC_PUSH(runner->analysis->arena, runner->stores, made);
}

static void run_list(Runner *runner, const Node *items, NodeKind exit);

static void run_expression(Runner *runner, const Node *node)
{
    const Notes *caller = runner->notes;
    const Node *items = node->kind == NODE_CALL ? enter_helper(runner, node) : NULL;
    if (items)
        run_list(runner, items, NODE_RETURN);
    else if (!is_plain_assignment(node))
        fail(runner);
    else if (variable_of(node->assign.target))
        set(runner, variable_of(node->assign.target), evaluate(runner, node->assign.value));
    else
        store(runner, node->assign.target, node->assign.value);
    runner->notes = caller;
}

static void run_branch(Runner *runner, const Node *branch)
{
    const Node *arm = sole_statement(branch->branch.then);
    const Node *change = arm->kind == NODE_EXPRESSION_STATEMENT
                             ? node_strip(arm->expression_statement.expression)
                             : NULL;
    const Symbol *least =
        change && is_plain_assignment(change) ? variable_of(change->assign.target) : NULL;
    const Tests before = runner->tests;
    runner->failed |= branch->branch.otherwise != NULL;
    if (least) {
        const Value then = evaluate(runner, change->assign.value);
        set(runner, least,
            choose(runner, branch->branch.condition, then,
                   evaluate(runner, change->assign.target)));
        return;
    }
    assume_that(runner, branch->branch.condition, true, &runner->tests);
    run(runner, arm);
    forget_written(runner, arm);
    runner->tests = before;
}

/* The body of a loop or a helper, which `if (c) continue;` or `if (c) return;` may leave. */
static void run_list(Runner *runner, const Node *items, NodeKind exit)
{
    const Tests before = runner->tests;
    for (const Node *item = items; item; item = item->next)
        if (item->kind == NODE_IF && !item->branch.otherwise &&
            sole_statement(item->branch.then)->kind == exit &&
            !sole_statement(item->branch.then)->kids[0])
            assume_that(runner, item->branch.condition, false, &runner->tests);
        else
            run(runner, item);
    runner->tests = before;
}

static void run(Runner *runner, const Node *statement)
{
    if (runner->failed)
        return;
    if (statement->kind == NODE_FOR) {
        const Node *body = statement->for_loop.body;
        forget_written(runner, statement);
        run_list(runner, body->kind == NODE_BLOCK ? body->block.items : body, NODE_CONTINUE);
        forget_written(runner, statement);
    } else if (statement->kind == NODE_BLOCK) {
        FOR_EACH_ITEM(item, statement->block.items)
            run(runner, item);
    } else if (statement->kind == NODE_DECLARATION) {
        forget_written(runner, statement);
        FOR_EACH_ITEM(declarator, statement->declaration.declarators) {
            const Node *value = declarator->init_declarator.initializer;
            if (!declarator->symbol || declarator->symbol->storage != STORAGE_AUTOMATIC)
                fail(runner);
            else if (value)
                set(runner, declarator->symbol, evaluate(runner, value));
        }
    } else if (statement->kind == NODE_IF) {
        run_branch(runner, statement);
    } else if (statement->kind != NODE_EXPRESSION_STATEMENT) {
        fail(runner);
    } else if (statement->expression_statement.expression) {
        run_expression(runner, node_strip(statement->expression_statement.expression));
    }
}

static bool read_leg_test(const Test *test, Relaxation *found)
{
    const Type *type = found->length->place->type;
    const bool is_below = test->relation == TOKEN_LESS;
    const int leg = is_element(test->left, found->legs[1]);
    if (test->relation == TOKEN_LESS_EQUAL || !is_element(test->left, found->legs[leg]) ||
        test->right.kind != VALUE_LIMIT ||
        !type_same(type_common(type, test->right.node->type), type) ||
        (found->limit &&
         (found->tests_below != is_below || !node_equal(found->limit, test->right.node))))
        return false;
    found->limit = test->right.node;
    found->tests_below = is_below;
    found->tests_leg[leg] = true;
    return true;
}

/* Gives the relation under which the sum replaces the length; TOKEN_NONE if a test is of another
 * kind. */
static TokenKind read_tests(const Tests *tests, Value sum, Relaxation *found)
{
    TokenKind relation = sum.kind == VALUE_LESSER ? TOKEN_LESS_EQUAL : TOKEN_NONE;
    sum.kind = VALUE_SUM;
    for (const Test *test = tests->items; test < tests->items + tests->count; test++)
        if (test->relation != TOKEN_NOT_EQUAL && is_same(sum, test->left) &&
            is_element(test->right, found->length->place))
            relation = relation == TOKEN_LESS ? relation : test->relation;
        else if (!read_leg_test(test, found))
            return TOKEN_NONE;
    return relation;
}

/* A hop must change just when the path gets strictly shorter. */
static bool read_hop(const Store *hop, Value sum, Relaxation *found)
{
    Relaxation own = *found;
    own.tests_leg[0] = own.tests_leg[1] = false;
    sum.kind = VALUE_SUM;
    if (read_tests(&hop->tests, sum, &own) != TOKEN_LESS ||
        own.tests_leg[0] != found->tests_leg[0] || own.tests_leg[1] != found->tests_leg[1])
        return false;
    found->hop = hop->access;
    found->hop_source = hop->value.kind == VALUE_ELEMENT ? hop->value.element : NULL;
    return found->hop_source || hop->value.kind == VALUE_STEP;
}

static size_t count_stores(const Body *body)
{
    size_t count = 0;
    FOR_EACH(const Event, event, body->events)
        if (event->kind == EVENT_ACCESS) {
            const Access *access = &body->accesses.items[event->access];
            count += access->writes && !access->names_scalar;
        }
    return count;
}

bool read_relaxation(const Analysis *analysis, const Loop *loop, Relaxation *relaxation)
{
    const size_t count = count_stores(loop->body);
    if (count < 1 || count > 2)
        return false;
    Runner runner = {analysis, loop, .notes = &loop->body->notes};
    run(&runner, loop->node);
    if (runner.failed || runner.stores.count != count)
        return false;
    const Store *stores = runner.stores.items;
    const bool is_second =
        count > 1 && stores[0].value.kind != VALUE_SUM && stores[0].value.kind != VALUE_LESSER;
    const Store *length = &stores[is_second];
    const Value sum = length->value;
    *relaxation = (Relaxation){length->access, .legs = {sum.legs[0], sum.legs[1]}};
    return (sum.kind == VALUE_SUM ||
            (sum.kind == VALUE_LESSER && place_equal(sum.element, length->access->place))) &&
           read_tests(&length->tests, sum, relaxation) != TOKEN_NONE &&
           (count == 1 || read_hop(&stores[!is_second], sum, relaxation));
}
