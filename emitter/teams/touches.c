#include "emitter/teams/touches.h"

#include "analysis/expression.h"
#include "analysis/scalars/usage.h"

/* Beyond this many, a loop is taken to write anything. */
enum { MAX_TOUCHES = 200 };

typedef struct {
    const Analysis *analysis;
    const Loop *loop;
    const Option *option;
    Map callees;
    bool is_in_callee;
    Touches touches;
} Walk;

static void add_touch(Walk *walk, TeamTouch touch)
{
    FOR_EACH(const TeamTouch, old, walk->touches)
        if (old->targets == touch.targets && old->indexed == touch.indexed &&
            old->writes >= touch.writes)
            return;
    if (walk->touches.count >= MAX_TOUCHES) {
        walk->touches.count = 0;
        touch = (TeamTouch){.writes = true};
    }
    VEC_PUSH(walk->analysis->arena, walk->touches, touch);
}

/* The array or struct that the lvalue is part of; NULL if it is reached through a pointer. */
static const Node *whole_of(const Node *lvalue)
{
    if (lvalue->kind == NODE_MEMBER && lvalue->op == TOKEN_DOT)
        return node_strip(lvalue->member.base);
    if (lvalue->kind == NODE_INDEX && lvalue->index.base->type->kind == TYPE_ARRAY)
        return node_strip(lvalue->index.base);
    return NULL;
}

static const SharedScalar *clause_for(const Walk *walk, const Symbol *variable)
{
    FOR_EACH(const SharedScalar, clause, walk->option->clauses)
        if (clause->variable == variable)
            return clause;
    return NULL;
}

static bool is_private(const Walk *walk, const Symbol *variable)
{
    if (walk->is_in_callee || is_declared_in(variable, walk->loop->node->tokens))
        return variable->storage <= STORAGE_PARAMETER;
    const SharedScalar *clause = clause_for(walk, variable);
    /* OpenMP stores the last index of a SIMD loop in the shared variable. */
    return clause &&
           (clause->sharing == SHARE_PRIVATE ||
            (clause->sharing == SHARE_INDEX && walk->option->kind != OPTION_THREADS_SIMD));
}

static const Symbol *indexed_variable(const Walk *walk, const Node *element)
{
    if (walk->is_in_callee || element->kind != NODE_INDEX ||
        variable_of(element->index.subscript) != walk->loop->header.index)
        return NULL;
    const Symbol *variable = variable_of(element->index.base);
    const SharedScalar *clause = variable ? clause_for(walk, variable) : NULL;
    const bool is_steady =
        variable && !count_writes(walk->analysis, variable, walk->loop->node->tokens) &&
        (!clause || (clause->sharing == SHARE_COPY && variable->type->kind == TYPE_POINTER));
    return is_steady ? variable : NULL;
}

static void visit_lvalue(Walk *walk, const Node *lvalue)
{
    const World *world = walk->analysis->world;
    const Node *user = consumer_of(lvalue);
    if (lvalue->type->kind == TYPE_ARRAY || lvalue->type->kind == TYPE_FUNCTION ||
        user->kind == NODE_ADDRESS || whole_of(user) == lvalue)
        return;
    TeamTouch touch = {targets_of_lvalue(world, lvalue),
                       .writes = node_strip(modified_operand(user)) == lvalue ||
                                 user->kind == NODE_COMPLEX_PART};
    for (const Node *part = lvalue; part; part = whole_of(part)) {
        if (variable_of(part) && is_private(walk, variable_of(part)))
            return;
        if (!touch.indexed)
            touch.indexed = indexed_variable(walk, part);
    }
    if (!targets_are_locals_of(world, touch.targets, &walk->callees))
        add_touch(walk, touch);
}

/* The library may write through any pointer that it is given. */
static void visit_call(Walk *walk, const Node *node)
{
    const World *world = walk->analysis->world;
    const Call *call = call_at(world, node);
    if (call && !call->has_unseen_target)
        return;
    FOR_EACH_ITEM(argument, node->call.arguments)
        if ((argument->type->kind == TYPE_POINTER || argument->type->kind == TYPE_ARRAY) &&
            node_strip(argument)->kind != NODE_STRING)
            add_touch(walk, (TeamTouch){targets_of_pointer(world, argument), .writes = true});
}

static void visit(Walk *walk, const Node *node)
{
    if (node_is_unevaluated_sizeof(node))
        return;
    if (node->kind == NODE_CALL)
        visit_call(walk, node);
    else if (node->kind == NODE_INDEX || node->kind == NODE_MEMBER ||
             node->kind == NODE_DEREFERENCE || (node->kind == NODE_IDENTIFIER && variable_of(node)))
        visit_lvalue(walk, node);
    FOR_EACH_CHILD(child, node)
        visit(walk, child);
}

Touches find_touches(const Analysis *analysis, const Loop *loop, const Option *option)
{
    Walk walk = {.analysis = analysis, .loop = loop, .option = option};
    /* A recursive callee's locals may be those of a call that is still waiting for this loop. */
    FOR_EACH(const Function *const, callee, loop->body->callees)
        if (!(*callee)->is_recursive)
            map_set(analysis->arena, &walk.callees, *callee, *callee);
    visit(&walk, loop->node);
    walk.is_in_callee = true;
    FOR_EACH(const Function *const, callee, loop->body->callees)
        visit(&walk, (*callee)->node->function.body);
    return walk.touches;
}

bool touches_conflict(const World *world, const Touches *a, const Touches *b, bool are_aligned)
{
    FOR_EACH(const TeamTouch, first, *a)
        FOR_EACH(const TeamTouch, second, *b)
            if ((first->writes || second->writes) &&
                !(are_aligned && first->indexed && first->indexed == second->indexed) &&
                targets_may_meet(world, first->targets, second->targets))
                return true;
    return false;
}

bool touches_change(const World *world, const Touches *touches, const Symbol *variable)
{
    TeamTouch read = {.targets = targets_of_variable(world, variable)};
    return touches_conflict(world, touches, &(Touches){&read, 1, 1}, false);
}
