/* All memory is allocated before the first line, while the original loop can still run instead. So
 * the size of an array that a callee makes must be traced back to the loop's own invariants. */
#include "analysis/expression.h"
#include "analysis/lockstep/steps.h"
#include "analysis/scalars/usage.h"
#include "ast/fold.h"

static const Size *size_new(Stepper *stepper, Size size)
{
    return arena_copy(stepper->arena, &size, sizeof size);
}

static const Size *converted_size(Stepper *stepper, const Visit *visit, const Node *node,
                                  const Type *type)
{
    return type_is_integer(type) && type_size(type) >= type_size(node->type)
               ? size_before_loop(stepper, visit, node)
               : NULL;
}

static const Size *size_in_variable(Stepper *stepper, const Visit *visit, const Symbol *symbol)
{
    const Function *function = visit->routine->function;
    const LaneVariable *variable = lane_variable(stepper->lockstep, visit->routine, symbol);
    if (!variable || variable->keeping == KEPT_IN_JOB)
        return variable ? size_new(stepper, (Size){.variable = variable}) : NULL;
    if (symbol->storage != STORAGE_PARAMETER)
        return symbol->type->qualifiers & QUALIFIER_CONST && symbol->initializer &&
                       !count_mentions(symbol->initializer, symbol)
                   ? converted_size(stepper, visit, symbol->initializer, symbol->type)
                   : NULL;
    if (!function || !is_unchanged_parameter(function->file, symbol))
        return NULL;
    const Node *argument = visit->call->call.arguments;
    for (size_t i = 0; function->parameters.items[i] != symbol; i++)
        argument = argument->next;
    return converted_size(stepper, visit->caller, argument, symbol->type);
}

const Size *size_before_loop(Stepper *stepper, const Visit *visit, const Node *node)
{
    int64_t number = 0;
    node = node_strip(node);
    if (!type_is_integer(node->type) || !take_step(stepper))
        return NULL;
    if (fold_integer(node, &number))
        return size_new(stepper, (Size){.number = number});
    if (variable_of(node))
        return size_in_variable(stepper, visit, variable_of(node));
    if (node->kind == NODE_CAST)
        return converted_size(stepper, visit, node->cast.operand, node->type);
    const bool may_wrap = node->type->is_unsigned && node->type->bits < 64;
    if (!is_binary(node, TOKEN_PLUS) && !is_binary(node, TOKEN_STAR) &&
        (!is_binary(node, TOKEN_MINUS) || may_wrap))
        return NULL;
    const Size *left = size_before_loop(stepper, visit, node->binary.left),
               *right = size_before_loop(stepper, visit, node->binary.right);
    return left && right ? size_new(stepper, (Size){node->op, left, right, NULL, 0}) : NULL;
}
