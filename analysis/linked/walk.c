#include "analysis/linked/walk.h"

#include "analysis/device/code.h"
#include "analysis/expression.h"
#include "analysis/linked/anchor.h"
#include "analysis/linked/marks.h"
#include "analysis/proof.h"
#include "analysis/scalars/usage.h"
#include "ast/print.h"

typedef struct {
    const Node *node;
    const Function *function; /* NULL in the loop's own text */
} Expression;

typedef struct {
    Analysis *analysis;
    const Loop *loop;
    PointerWalk *walk;
    VEC(Expression) expressions; /* all that the loop and its callees evaluate */
    Map is_read;                 /* by Function */
    bool has_node_pointers;
} Survey;

static void refuse(const Survey *survey, Expression at, const char *fault)
{
    if (!survey->walk->refusal)
        survey->walk->refusal =
            format_string(survey->analysis->arena, "'%s' %s",
                          print_excerpt(unit_of(survey->analysis, at.function), at.node), fault);
}

static const Function *called_function(const Survey *survey, const Node *node)
{
    const Symbol *callee = node->kind == NODE_CALL ? callee_of(node) : NULL;
    return callee ? function_of(survey->analysis->world, callee) : NULL;
}

static void gather(Survey *survey, const Function *function, const Node *node)
{
    Arena *arena = survey->analysis->arena;
    if (node_is_unevaluated_sizeof(node))
        return;
    if (node_is_expression(node) && node->type && node_strip(node) == node) {
        VEC_PUSH(arena, survey->expressions, (Expression){node, function});
        survey->has_node_pointers |= is_node_pointer(node->type);
    }
    const Function *callee = called_function(survey, node);
    if (callee && !map_get(&survey->is_read, callee)) {
        map_set(arena, &survey->is_read, callee, callee);
        gather(survey, callee, callee->node->function.body);
    }
    FOR_EACH_CHILD(child, node)
        gather(survey, function, child);
}

/* Translating */

static bool is_in_outer_header(const Loop *loop, const Node *node)
{
    const TokenIndex at = node->tokens.begin;
    const Loop *inner = loop->children.count ? loop->children.items[0] : loop;
    return at < loop_statement(loop)->tokens.begin ||
           (at >= inner->node->tokens.begin && at < loop_statement(inner)->tokens.begin);
}

static void plan_change(const Survey *survey, Expression change)
{
    PointerWalk *walk = survey->walk;
    const Analysis *analysis = survey->analysis;
    const Function *function = change.function;
    Span bytes;
    if (function &&
        (function->file != analysis ||
         !unit_editable(analysis->unit, function->node->tokens, &bytes) ||
         !unit_editable(analysis->unit,
                        declarator_name(function->node->function.declarator)->tokens, &bytes)))
        refuse(survey, change, "is in a function of another file, or in one that a macro defines");
    else if (!anchor_of(analysis->unit, change.node))
        refuse(survey, change, "is in a macro that cannot be written out");
    else if (!function)
        walk->is_entangled |= anchor_of(analysis->unit, change.node) != change.node ||
                              is_in_outer_header(survey->loop, change.node);
    if (function && !map_get(&walk->has_twin, function)) {
        map_set(analysis->arena, &walk->has_twin, function, function);
        VEC_PUSH(analysis->arena, walk->twins, function);
    }
}

static void translate(const Survey *survey, Expression pointer)
{
    PointerWalk *walk = survey->walk;
    map_set(survey->analysis->arena, &walk->translated, pointer.node, walk);
    plan_change(survey, pointer);
    if (!walk->refusal)
        walk->refusal = pool_admit(&walk->pool, pointer.node);
}

/* The pointer to a node that the expression follows, or NULL. */
static const Node *followed_pointer(const Node *node)
{
    if (node->kind == NODE_DEREFERENCE || node->kind == NODE_INDEX ||
        (node->kind == NODE_MEMBER && node->op == TOKEN_ARROW))
        FOR_EACH_CHILD(operand, node)
            if (is_node_pointer(operand->type))
                return operand;
    return NULL;
}

/* As in `&nodes[i]`, which follows nothing. */
static bool is_node_arithmetic(const Node *node)
{
    const Node *operand = node->kind == NODE_ADDRESS ? node_strip(node->address.operand) : NULL;
    return operand && operand->kind != NODE_MEMBER && followed_pointer(operand);
}

static bool is_other_pointer(const Node *node)
{
    return node->type->kind == TYPE_POINTER && !is_node_pointer(node->type);
}

static bool is_other_pointer_in_memory(const Node *node)
{
    return is_other_pointer(node) && (node->kind == NODE_MEMBER || node->kind == NODE_INDEX ||
                                      node->kind == NODE_DEREFERENCE);
}

static PoolSide side_of_lvalue(const PointerWalk *walk, const Node *lvalue)
{
    return pool_side(&walk->pool, targets_of_lvalue(walk->pool.file->world, lvalue));
}

static bool needs_translation(const PointerWalk *walk, const Node *node)
{
    const Node *user = consumer_of(node);
    return is_other_pointer_in_memory(node) && user->kind != NODE_ADDRESS &&
           node_strip(modified_operand(user)) != node && side_of_lvalue(walk, node) == POOL_INSIDE;
}

/* What a loaded pointer leads to joins the pool, and may hold further pointers. */
static void find_translations(const Survey *survey)
{
    const PointerWalk *walk = survey->walk;
    FOR_EACH(const Expression, each, survey->expressions)
        if (followed_pointer(each->node) && !is_node_arithmetic(consumer_of(each->node)))
            translate(survey, (Expression){followed_pointer(each->node), each->function});
    for (size_t known = 0; known < walk->translated.count && !walk->refusal;) {
        known = walk->translated.count;
        FOR_EACH(const Expression, each, survey->expressions)
            if (!map_get(&walk->translated, each->node) && needs_translation(walk, each->node))
                translate(survey, *each);
    }
}

static bool is_declared_above(const Symbol *function, const Node *user)
{
    FOR_EACH(const Node *const, declaration, function->declarations)
        if ((*declaration)->parent->kind == NODE_UNIT &&
            (*declaration)->tokens.begin <= user->tokens.begin)
            return true;
    return false;
}

/* Whoever calls a function that has a twin needs one too. */
static void find_callers_of_twins(const Survey *survey)
{
    const PointerWalk *walk = survey->walk;
    for (size_t i = 0; i < walk->twins.count && !walk->refusal; i++)
        FOR_EACH(const Expression, call, survey->expressions) {
            if (called_function(survey, call->node) != walk->twins.items[i])
                continue;
            const Expression name = {node_strip(call->node->call.callee), call->function};
            plan_change(survey, name);
            if (!is_declared_above(name.node->symbol,
                                   call->function ? call->function->node : survey->loop->function))
                refuse(survey, name, "is not declared at file scope before it is called");
        }
}

/* Checking */

static bool converts_pointer(const Node *node)
{
    if (node->kind != NODE_CAST)
        return node->type->kind == TYPE_POINTER && node->type->base->kind == TYPE_VOID;
    const Type *to = node->type, *from = node->cast.operand->type;
    if (to->kind == TYPE_VOID || to->kind == TYPE_BOOL)
        return false;
    const bool is_from_pointer = from->kind == TYPE_POINTER || from->kind == TYPE_ARRAY;
    return to->kind == TYPE_POINTER ? !is_from_pointer || !type_same(to->base, from->base)
                                    : is_from_pointer;
}

static bool takes_address_of_node(const Node *node)
{
    if (node->type->kind == TYPE_ARRAY)
        return is_node_type(node->type->base) && consumer_of(node)->kind != NODE_INDEX;
    return node->kind == NODE_ADDRESS && is_node_pointer(node->type) && !is_node_arithmetic(node);
}

static bool is_handed_over(const Survey *survey, const Node *node)
{
    const Node *user = consumer_of(node);
    return is_node_pointer(node->type) && user->kind == NODE_CALL && !called_function(survey, user);
}

/* Does the variable hold a value that the host gave it? */
static bool comes_from_host(const Survey *survey, Expression name)
{
    const Symbol *variable = name.node->symbol;
    if (variable->storage > STORAGE_PARAMETER && name.function)
        return true;
    FOR_EACH(const SharedScalar, scalar, survey->loop->proof->scalars)
        if (scalar->variable == variable && scalar->sharing == SHARE_PRIVATE)
            return false;
    return !name.function && !is_declared_in(variable, survey->loop->node->tokens);
}

static bool enters_untranslated(const Survey *survey, Expression at)
{
    const PointerWalk *walk = survey->walk;
    const bool is_loaded =
        variable_of(at.node)
            ? is_other_pointer(at.node) && comes_from_host(survey, at)
            : is_other_pointer_in_memory(at.node) && side_of_lvalue(walk, at.node) != POOL_INSIDE;
    return is_loaded && pool_side(&walk->pool, targets_of_pointer(survey->analysis->world,
                                                                  at.node)) != POOL_OUTSIDE;
}

static void check_expression(const Survey *survey, Expression at)
{
    if (is_null_constant(at.node))
        return;
    if (converts_pointer(at.node))
        refuse(survey, at, "may give a pointer to a node another type");
    else if (takes_address_of_node(at.node))
        refuse(survey, at, "is the address of a node that was not allocated as one");
    else if (is_handed_over(survey, at.node))
        refuse(survey, at, "points to a node, and is handed to a function that is not seen");
    else if (enters_untranslated(survey, at))
        refuse(survey, at, "may lead into the region, but is neither a node's pointer nor in one");
}

static PoolSide side_of_access(const PointerWalk *walk, const Access *access)
{
    const BaseKind kind = access->place->base.kind;
    const World *world = walk->pool.file->world;
    if (kind == BASE_OBJECT || kind == BASE_PRIVATE || access->names_scalar)
        return POOL_OUTSIDE;
    return pool_side(&walk->pool, access->is_untyped ? targets_of_pointer(world, access->node)
                                                     : targets_of_lvalue(world, access->node));
}

static void check_access(const Survey *survey, const Access *access)
{
    const Expression at = {access->node, access->callee};
    const PoolSide side = side_of_access(survey->walk, access);
    if (side == POOL_EITHER)
        refuse(survey, at, "may lie in the region or outside it");
    if (side != POOL_INSIDE || !access->writes)
        return;
    survey->walk->writes = true;
    survey->walk->writes_node_pointers |= holds_node_pointer(access->node->type);
    if (access->is_untyped || holds_pointer(access->node->type))
        refuse(survey, at, "may store an address of the device in a node");
}

static PointerWalk *survey_loop(Analysis *analysis, const Loop *loop)
{
    Survey survey = {analysis, loop, .walk = ARENA_NEW(analysis->arena, PointerWalk)};
    gather(&survey, NULL, loop->node);
    if (!survey.has_node_pointers)
        return NULL;
    survey.walk->loop = loop;
    survey.walk->pool.file = analysis;
    find_translations(&survey);
    find_callers_of_twins(&survey);
    FOR_EACH(const Expression, each, survey.expressions)
        check_expression(&survey, *each);
    FOR_EACH(const Access, access, loop->body->accesses)
        check_access(&survey, access);
    return survey.walk;
}

const PointerWalk *pointer_walk_of(Analysis *analysis, const Loop *loop)
{
    const PointerWalk **known = map_get(&analysis->pointer_walks, loop);
    if (!known) {
        known = ARENA_NEW(analysis->arena, const PointerWalk *);
        *known = survey_loop(analysis, loop);
        map_set(analysis->arena, &analysis->pointer_walks, loop, known);
    }
    return *known;
}

bool walk_makes_access(const PointerWalk *walk, const Access *access)
{
    return walk && side_of_access(walk, access) == POOL_INSIDE;
}

bool walk_keeps_address(const PointerWalk *walk, const Node *pointer)
{
    return walk && pointer &&
           (is_node_pointer(pointer->type) ||
            pool_side(&walk->pool, targets_of_pointer(walk->pool.file->world, pointer)) ==
                POOL_INSIDE);
}

bool may_be_pooled(const World *world, const Targets *targets)
{
    FOR_EACH(Analysis *const, file, world->files)
        FOR_EACH(Loop *const, loop, (*file)->loops) {
            const PointerWalk *walk = (*loop)->proof && is_parallel((*loop)->proof)
                                          ? pointer_walk_of(*file, *loop)
                                          : NULL;
            if (walk && !walk->refusal && walk->pool.calls.count &&
                targets_may_meet(world, targets, pool_targets(&walk->pool)))
                return true;
        }
    return false;
}
