#include "transform/simd/survey.h"

#include "analysis/expression.h"
#include "analysis/library.h"
#include "analysis/scalars/usage.h"
#include "ast/fold.h"
#include "transform/simd/math.h"
#include "transform/simd/rewrite.h"

enum {
    MAX_NODES = 1000,
    MAX_CALL_DEPTH = 3,
    INLINED_OPERATIONS = 10, /* gcc -O2 inlines a function of no more */
    WIDEST_LANE = 8,
};

typedef struct {
    const Analysis *analysis;
    const Loop *loop;
    Survey *survey;
    Lanes *lanes;
    VEC(const Node *) computed; /* by every iteration, so that an arm has them for nothing */
    int nodes, operations;
    int memory_uses;
    bool has_returned; /* the callee may have, so the rest of it is conditional */
} Surveyor;

/* Where a node stands. */
typedef struct {
    bool is_conditional;
    const Function *callee;
    int depth;               /* of calls */
    const Node *sure_target; /* that both arms assign */
} Standing;

static bool walk(Surveyor *surveyor, const Node *node, Standing standing);

static bool is_floating(const Node *node)
{
    return node->type->kind == TYPE_FLOATING;
}

static bool fits_lane(const Type *type)
{
    return type->kind == TYPE_POINTER || (type_is_real(type) && type_size(type) <= WIDEST_LANE);
}

static bool is_written(const Loop *loop, const Symbol *variable)
{
    const ScalarUse *use = scalar_use(loop->body, variable);
    return (use && use->first_write) || variable == loop->header.index ||
           is_declared_in(variable, loop->node->tokens);
}

/* For the loop's own text. What an independent loop reads in each iteration, it does not write. */
static bool varies(const Loop *loop, const Node *node)
{
    if (node->kind == NODE_CALL || modified_operand(node) ||
        (node->symbol && is_written(loop, node->symbol)))
        return true;
    FOR_EACH_CHILD(child, node)
        if (varies(loop, child))
            return true;
    return false;
}

static bool is_invariant(const Surveyor *surveyor, const Node *node, Standing standing)
{
    return !standing.callee && !varies(surveyor->loop, node);
}

static bool walk_children(Surveyor *surveyor, const Node *node, Standing standing)
{
    FOR_EACH_CHILD(child, node)
        if (!walk(surveyor, child, standing))
            return false;
    return true;
}

static bool walk_arm(Surveyor *surveyor, const Node *arm, Standing standing)
{
    surveyor->survey->branches = standing.is_conditional = true;
    return !arm || walk(surveyor, arm, standing);
}

static bool walk_converted(Surveyor *surveyor, const Node *value, const Type *type,
                           Standing standing)
{
    if (!node_is_expression(value))
        return false;
    surveyor->survey->discretizes |= is_floating(value) && type_is_integer(type);
    return walk(surveyor, value, standing);
}

/* The parts of an lvalue, but not the access itself. */
static bool walk_address(Surveyor *surveyor, const Node *lvalue, Standing standing)
{
    const Node *node = node_strip(lvalue);
    switch (node->kind) {
    case NODE_IDENTIFIER:
        surveyor->memory_uses += node->symbol && node->symbol->storage >= STORAGE_STATIC;
        return node->symbol != NULL;
    case NODE_MEMBER:
        if (!node->field || node->field->is_bit_field)
            return false;
        return node->op == TOKEN_DOT ? walk_address(surveyor, node->member.base, standing)
                                     : walk(surveyor, node->member.base, standing);
    case NODE_INDEX:
    case NODE_DEREFERENCE:
        return walk_children(surveyor, node, standing);
    default:
        return false;
    }
}

static bool is_in_memory(const Node *lvalue)
{
    return lvalue->kind != NODE_IDENTIFIER ||
           (lvalue->symbol && lvalue->symbol->kind == SYMBOL_VARIABLE &&
            lvalue->symbol->storage >= STORAGE_STATIC);
}

static bool walk_read(Surveyor *surveyor, const Node *node, Standing standing)
{
    Survey *survey = surveyor->survey;
    const size_t earlier = survey->invariant_reads.count;
    if (!walk_address(surveyor, node, standing))
        return false;
    if (node->type->kind == TYPE_ARRAY || !is_in_memory(node))
        return true;
    surveyor->memory_uses++;
    survey->masks_memory |= standing.is_conditional && node->kind != NODE_IDENTIFIER;
    if (!standing.is_conditional && is_invariant(surveyor, node, standing)) {
        survey->invariant_reads.count = earlier; /* it holds the reads within it */
        VEC_PUSH(surveyor->analysis->arena, survey->invariant_reads, node);
    }
    return true;
}

static bool walk_target(Surveyor *surveyor, const Node *target, Standing standing)
{
    const bool is_sure = standing.sure_target && node_equal(standing.sure_target, target);
    standing.is_conditional &= !is_sure;
    if (!variable_of(target)) {
        surveyor->memory_uses++;
        surveyor->survey->masks_memory |= standing.is_conditional;
    }
    return walk_address(surveyor, target, standing);
}

/* A division in an arm that is seldom taken would cost more than vectors gain. */
static bool admit_operation(Surveyor *surveyor, const Node *node, const Node *right,
                            Standing standing)
{
    const bool is_remainder = node->op == TOKEN_PERCENT || node->op == TOKEN_PERCENT_ASSIGN;
    const bool divides = is_remainder || node->op == TOKEN_SLASH || node->op == TOKEN_SLASH_ASSIGN;
    int64_t divisor = 0;
    surveyor->operations++;
    if (is_floating(node) || is_floating(right)) {
        surveyor->survey->masks_arithmetic |= standing.is_conditional;
        return !divides || !standing.is_conditional;
    }
    return !divides || is_invariant(surveyor, node, standing) ||
           (fold_integer(right, &divisor) && divisor > 0 && type_size(node->type) < WIDEST_LANE &&
            (!is_remainder || (divisor & (divisor - 1)) == 0));
}

static bool walk_binary(Surveyor *surveyor, const Node *node, Standing standing)
{
    const Node *left = node->binary.left, *right = node->binary.right;
    if (node->op == TOKEN_COMMA)
        return walk_children(surveyor, node, standing);
    surveyor->survey->discretizes |=
        (is_floating(left) || is_floating(right)) && !is_floating(node);
    if (node->op == TOKEN_AND || node->op == TOKEN_OR)
        return walk(surveyor, left, standing) && walk_arm(surveyor, right, standing);
    const bool compares = node->op == TOKEN_EQUAL || mirrored_relation(node->op) != TOKEN_NONE;
    return (compares || admit_operation(surveyor, node, right, standing)) &&
           walk_children(surveyor, node, standing);
}

static bool walk_assignment(Surveyor *surveyor, const Node *node, Standing standing)
{
    return (is_plain_assignment(node) ||
            admit_operation(surveyor, node, node->assign.value, standing)) &&
           walk_converted(surveyor, node->assign.value, node->type, standing) &&
           walk_target(surveyor, node->assign.target, standing);
}

static const Node *assigned_target(const Node *arm)
{
    const Node *expression = sole_expression(arm);
    return is_plain_assignment(expression) ? expression->assign.target : NULL;
}

static bool compares_index(const Surveyor *surveyor, const Node *condition, TokenKind relation)
{
    const Node *test = node_strip(condition);
    const Loop *loop = surveyor->loop;
    return is_binary(test, relation) && ((variable_of(test->binary.left) == loop->header.index &&
                                          !varies(loop, test->binary.right)) ||
                                         (variable_of(test->binary.right) == loop->header.index &&
                                          !varies(loop, test->binary.left)));
}

static bool walk_if(Surveyor *surveyor, const Node *node, Standing standing)
{
    const Node *condition = node->branch.condition, *then = node->branch.then,
               *otherwise = node->branch.otherwise;
    if (!walk(surveyor, condition, standing))
        return false;
    if (!otherwise && !standing.callee && !standing.is_conditional) {
        const bool continues = sole_statement(then)->kind == NODE_CONTINUE;
        if (compares_index(surveyor, condition, continues ? TOKEN_EQUAL : TOKEN_NOT_EQUAL)) {
            surveyor->survey->branches = surveyor->survey->skips_one = true;
            return continues || walk(surveyor, then, standing);
        }
        const Node *term =
            admit_conditional_sum(surveyor->analysis, surveyor->loop, node, surveyor->lanes);
        if (term)
            return walk_arm(surveyor, term, standing);
    }
    const Node *target = assigned_target(then), *other = assigned_target(otherwise);
    if (target && other && node_equal(target, other) && !standing.is_conditional)
        standing.sure_target = target;
    return walk_arm(surveyor, then, standing) && walk_arm(surveyor, otherwise, standing);
}

static bool walk_declaration(Surveyor *surveyor, const Node *node, Standing standing)
{
    FOR_EACH_ITEM(declarator, node->declaration.declarators) {
        const Symbol *variable = declarator->symbol;
        const Node *value = declarator->init_declarator.initializer;
        if (!variable || variable->kind != SYMBOL_VARIABLE ||
            variable->storage != STORAGE_AUTOMATIC || !fits_lane(variable->type) ||
            (value && !walk_converted(surveyor, value, variable->type, standing)))
            return false;
    }
    return true;
}

static bool walk_callee(Surveyor *surveyor, const Function *function, Standing standing)
{
    const int operations = surveyor->operations, memory_uses = surveyor->memory_uses;
    const size_t computed = surveyor->computed.count;
    const bool had_returned = surveyor->has_returned;
    standing = (Standing){standing.is_conditional, function, standing.depth + 1, NULL};
    if (standing.depth > MAX_CALL_DEPTH || function->file != surveyor->analysis ||
        !walk(surveyor, function->node->function.body, standing))
        return false;
    surveyor->computed.count = computed;
    surveyor->has_returned = had_returned;
    if (surveyor->operations - operations > INLINED_OPERATIONS &&
        surveyor->memory_uses == memory_uses && can_declare_simd(function))
        VEC_PUSH(surveyor->analysis->arena, surveyor->lanes->declared, function->node);
    return true;
}

static bool walk_call(Surveyor *surveyor, const Node *call, Standing standing)
{
    const Symbol *callee = callee_of(call);
    if (!callee || callee->type->kind != TYPE_FUNCTION)
        return false;
    size_t position = 0;
    FOR_EACH_ITEM(argument, call->call.arguments) {
        const Type *type = position < callee->type->parameters.count
                               ? callee->type->parameters.items[position++]
                               : argument->type;
        if (!walk_converted(surveyor, argument, type, standing))
            return false;
    }
    const Function *function = function_of(surveyor->analysis->world, callee);
    if (function)
        return walk_callee(surveyor, function, standing);
    surveyor->operations++;
    if (call_kind(call) == CALL_CHEAP)
        return calls_family(call, "fabs abs");
    return call_kind(call) == CALL_MATH && !standing.is_conditional &&
           admit_math_call(surveyor->analysis, call, standing.callee, surveyor->lanes);
}

static bool walk_return(Surveyor *surveyor, const Node *node, Standing standing)
{
    const Node *value = node->return_statement.value;
    if (!standing.callee ||
        (value && !walk_converted(surveyor, value, standing.callee->symbol->type->base, standing)))
        return false;
    surveyor->has_returned = true;
    return true;
}

static bool walk_by_kind(Surveyor *surveyor, const Node *node, Standing standing)
{
    switch (node->kind) {
    case NODE_NUMBER:
    case NODE_CHARACTER:
        return true;
    case NODE_SIZEOF:
        return node_is_unevaluated_sizeof(node);
    case NODE_UNARY:
        surveyor->survey->discretizes |= is_floating(node->unary.operand) && !is_floating(node);
        return walk_children(surveyor, node, standing);
    case NODE_BLOCK:
    case NODE_EXPRESSION_STATEMENT:
        return walk_children(surveyor, node, standing);
    case NODE_IDENTIFIER:
    case NODE_INDEX:
    case NODE_MEMBER:
    case NODE_DEREFERENCE:
        return walk_read(surveyor, node, standing);
    case NODE_ADDRESS:
        return !variable_of(node->address.operand) &&
               walk_address(surveyor, node->address.operand, standing);
    case NODE_PREFIX:
    case NODE_POSTFIX:
        return walk_target(surveyor, modified_operand(node), standing);
    case NODE_CAST:
        return walk_converted(surveyor, node->cast.operand, node->type, standing);
    case NODE_BINARY:
        return walk_binary(surveyor, node, standing);
    case NODE_ASSIGN:
        return walk_assignment(surveyor, node, standing);
    case NODE_CONDITIONAL:
        return walk(surveyor, node->conditional.condition, standing) &&
               walk_arm(surveyor, node->conditional.then, standing) &&
               walk_arm(surveyor, node->conditional.otherwise, standing);
    case NODE_IF:
        return walk_if(surveyor, node, standing);
    case NODE_DECLARATION:
        return walk_declaration(surveyor, node, standing);
    case NODE_CALL:
        return walk_call(surveyor, node, standing);
    case NODE_RETURN:
        return walk_return(surveyor, node, standing);
    default:
        return false;
    }
}

static bool is_computed_anyway(const Surveyor *surveyor, const Node *node)
{
    FOR_EACH(const Node *const, earlier, surveyor->computed)
        if (node_equal(*earlier, node))
            return true;
    return false;
}

static bool walk(Surveyor *surveyor, const Node *node, Standing standing)
{
    if (++surveyor->nodes > MAX_NODES)
        return false;
    standing.is_conditional |= surveyor->has_returned;
    if (!node_is_expression(node))
        return walk_by_kind(surveyor, node, standing);
    node = node_strip(node);
    if (!fits_lane(node->type) && node->type->kind != TYPE_ARRAY && node->type->kind != TYPE_VOID)
        return false;
    if (modifies_anything(node))
        return walk_by_kind(surveyor, node, standing);
    if (!standing.is_conditional)
        VEC_PUSH(surveyor->analysis->arena, surveyor->computed, node);
    else if (is_computed_anyway(surveyor, node))
        standing.is_conditional = false;
    return walk_by_kind(surveyor, node, standing);
}

bool survey_loop(const Analysis *analysis, const Loop *loop, Survey *survey, Lanes *lanes)
{
    Surveyor surveyor = {analysis, loop, survey, .lanes = lanes};
    return walk(&surveyor, loop_statement(loop), (Standing){0});
}
