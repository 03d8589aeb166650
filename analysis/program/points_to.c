#include "analysis/program/points_to.h"

#include "analysis/expression.h"
#include "analysis/program/closure.h"

PointsTo *find_points_to(World *world)
{
    FOR_EACH(Function *, function, world->functions) {
        (*function)->has_unseen_callers = true;
        FOR_EACH(Call *, each, (*function)->calls) {
            Call *call = *each;
            const Symbol *callee = callee_of(call->node);
            if (callee)
                call->targets = bodies_of(world, callee);
            call->has_unseen_target = !function_of(world, callee);
            call->may_call_back = call->has_unseen_target &&
                                  !(callee && is_libc_symbol(world, (*function)->file, callee));
        }
    }
    return NULL;
}

const Targets *targets_of_pointer(const World *world, const Node *expression)
{
    (void)world, (void)expression;
    return NULL;
}

const Targets *targets_of_lvalue(const World *world, const Node *lvalue)
{
    (void)world, (void)lvalue;
    return NULL;
}

const Targets *targets_of_variable(const World *world, const Symbol *variable)
{
    (void)world, (void)variable;
    return NULL;
}

bool targets_may_meet(const World *world, const Targets *a, const Targets *b)
{
    (void)world, (void)a, (void)b;
    return true;
}

bool targets_are_starts(const Targets *targets)
{
    (void)targets;
    return false;
}

bool targets_are_locals_of(const World *world, const Targets *targets, const Map *functions)
{
    (void)world, (void)targets, (void)functions;
    return false;
}
