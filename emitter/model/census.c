#include "emitter/model/census.h"

#include "analysis/expression.h"
#include "analysis/library.h"
#include "analysis/proof.h"

#include <math.h>

/* Calls may branch out without bound, or be recursive. */
enum { MOST_CALLS_READ = 64 };

/* In additions: how long the next operation must wait. */
enum { PRODUCT_DELAY = 2, DIVISION_DELAY = 6, CALL_DELAY = 20 };

typedef struct {
    const World *world;
    const Loop *loop;
    double *counts;
    int calls_read;
} Census;

typedef struct {
    double weight; /* the share of the iterations that get here */
    bool is_in_subscript;
} Setting;

static bool is_floating(const Node *node)
{
    return node->type && (node->type->kind == TYPE_FLOATING || node->type->kind == TYPE_COMPLEX);
}

/* A compiler divides integers by a constant by multiplying. */
static Feature feature_of_operator(const Node *node, TokenKind op, const Node *right)
{
    const bool is_float = is_floating(node);
    switch (op) {
    case TOKEN_PLUS:
    case TOKEN_MINUS:
        return is_float ? FEATURE_FLOAT_ADDITIONS : FEATURE_INTEGER_ADDITIONS;
    case TOKEN_STAR:
        return is_float ? FEATURE_FLOAT_PRODUCTS : FEATURE_INTEGER_PRODUCTS;
    case TOKEN_SLASH:
    case TOKEN_PERCENT:
        return is_float                                 ? FEATURE_FLOAT_DIVISIONS
               : node_strip(right)->kind == NODE_NUMBER ? FEATURE_INTEGER_PRODUCTS
                                                        : FEATURE_INTEGER_DIVISIONS;
    default:
        return FEATURE_OTHER_OPERATIONS;
    }
}

static Feature feature_of_library_call(const Node *call)
{
    if (call_kind(call) == CALL_CHEAP)
        return FEATURE_OTHER_OPERATIONS;
    return calls_family(call, "sqrt") ? FEATURE_ROOTS : FEATURE_LIBRARY_CALLS;
}

/* What the node itself computes; FEATURE_COUNT if nothing. */
static Feature operation_of(const Node *node)
{
    switch (node->kind) {
    case NODE_BINARY:
        return node->op == TOKEN_COMMA ? FEATURE_COUNT
                                       : feature_of_operator(node, node->op, node->binary.right);
    case NODE_ASSIGN:
        return node->op == TOKEN_ASSIGN
                   ? FEATURE_COUNT
                   : feature_of_operator(node, token_without_assign(node->op), node->assign.value);
    case NODE_PREFIX:
    case NODE_POSTFIX:
        return feature_of_operator(node, TOKEN_PLUS, NULL);
    case NODE_UNARY:
        return node_strip(node->unary.operand)->kind == NODE_NUMBER ? FEATURE_COUNT
                                                                    : FEATURE_OTHER_OPERATIONS;
    case NODE_CALL:
        return feature_of_library_call(node);
    default:
        return FEATURE_COUNT;
    }
}

static double delay_of(Feature operation)
{
    switch (operation) {
    case FEATURE_COUNT:
        return 0;
    case FEATURE_INTEGER_ADDITIONS:
    case FEATURE_OTHER_OPERATIONS:
        return 0.5;
    case FEATURE_INTEGER_PRODUCTS:
    case FEATURE_FLOAT_PRODUCTS:
        return PRODUCT_DELAY;
    case FEATURE_INTEGER_DIVISIONS:
    case FEATURE_FLOAT_DIVISIONS:
    case FEATURE_ROOTS:
        return DIVISION_DELAY;
    case FEATURE_LIBRARY_CALLS:
        return CALL_DELAY;
    default:
        return 1;
    }
}

static const Symbol *root_variable(const Node *node)
{
    node = node_strip(node);
    while (node->kind == NODE_INDEX || node->kind == NODE_MEMBER || node->kind == NODE_DEREFERENCE)
        node = node_strip(node->kids[0]);
    return variable_of(node);
}

/* The longest wait from a use of the variable to the expression's value; negative if none. */
static double delay_from(const Node *node, const Symbol *variable)
{
    if (node->kind == NODE_IDENTIFIER)
        return node->symbol == variable ? 0 : -1;
    double longest = -1;
    FOR_EACH_CHILD(child, node)
        longest = fmax(longest, delay_from(child, variable));
    return longest < 0 ? -1 : longest + delay_of(operation_of(node));
}

/* An update of one place in every iteration, or of any in a recurrence, waits for the last one. */
static double chain_of(const Census *census, const Node *assignment)
{
    const Loop *loop = census->loop;
    const Node *target = assignment->assign.target;
    const Symbol *variable = root_variable(target);
    const bool moves = loop->header.index && count_mentions(target, loop->header.index);
    if (!variable || loop->children.count || (moves && loop->proof && is_parallel(loop->proof)))
        return 0;
    return fmax(delay_from(assignment, variable) * (assignment->op != TOKEN_ASSIGN),
                delay_from(assignment->assign.value, variable));
}

static void count_node(Census *census, const Node *node, Setting setting);

static bool count_callee(Census *census, const Node *call, Setting setting)
{
    const Symbol *name = callee_of(call);
    const Function *callee = name ? function_of(census->world, name) : NULL;
    if (!callee || census->calls_read++ >= MOST_CALLS_READ)
        return false;
    count_node(census, callee->node->function.body, setting);
    return true;
}

static void count_operation(Census *census, const Node *node, Setting setting)
{
    if (node->kind == NODE_CALL && count_callee(census, node, setting))
        return;
    const Feature operation = operation_of(node);
    if (operation == FEATURE_COUNT ||
        (setting.is_in_subscript &&
         (operation == FEATURE_INTEGER_ADDITIONS || operation == FEATURE_INTEGER_PRODUCTS)))
        return;
    census->counts[operation] += setting.weight;
    if (is_floating(node) && type_size(node->type) == (int64_t)sizeof(float))
        census->counts[FEATURE_SINGLE_PRECISION] += setting.weight;
}

static void count_mention(Census *census, const Node *node, Setting setting)
{
    double *counts = census->counts;
    const bool is_float = is_floating(node);
    if (node->kind == NODE_INIT_DECLARATOR)
        counts[FEATURE_DECLARATIONS] += setting.weight;
    if (node->kind == NODE_IDENTIFIER && !setting.is_in_subscript)
        counts[FEATURE_REFERENCES] += setting.weight;
    if (node->kind == NODE_NUMBER && !setting.is_in_subscript)
        counts[is_float ? FEATURE_FLOAT_LITERALS : FEATURE_INTEGER_LITERALS] += setting.weight;
    if (modified_operand(node))
        counts[is_float ? FEATURE_FLOAT_ASSIGNMENTS : FEATURE_INTEGER_ASSIGNMENTS] +=
            setting.weight;
    if (node->kind == NODE_ASSIGN)
        counts[FEATURE_CHAINED] =
            fmax(counts[FEATURE_CHAINED], setting.weight * chain_of(census, node));
}

static void count_node(Census *census, const Node *node, Setting setting)
{
    if (node_is_loop(node) || node->kind == NODE_SIZEOF)
        return;
    count_mention(census, node, setting);
    count_operation(census, node, setting);
    const bool chooses =
        node->kind == NODE_IF || node->kind == NODE_CONDITIONAL || node->kind == NODE_SWITCH;
    census->counts[FEATURE_BRANCHES] += chooses ? setting.weight : 0;
    FOR_EACH_CHILD(child, node) {
        const bool is_first = child == node->kids[0];
        count_node(census, child,
                   (Setting){chooses && !is_first ? setting.weight / 2 : setting.weight,
                             setting.is_in_subscript || (node->kind == NODE_INDEX && !is_first)});
    }
}

void take_census(const World *world, const Loop *loop, FeatureValues *counts)
{
    Census census = {world, loop, counts->of, 0};
    count_node(&census, loop_statement(loop), (Setting){1, false});
}
