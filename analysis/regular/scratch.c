/* A small array that each iteration of a loop has to itself can be a temporary, like a scalar. Its
 * subscripts then count for nothing, so all its uses in an iteration keep their order. That loses
 * little if the loops that fill it are recurrences anyway, as in a tridiagonal solver. */
#include "analysis/expression.h"
#include "analysis/regular/steps.h"
#include "analysis/scalars/usage.h"
#include "ast/print.h"

enum { MAX_SCRATCH_BYTES = 16 * 1024 };

/* The innermost loop round the node, or NULL. */
static const Loop *loop_round(const RegularNest *nest, const Node *node)
{
    while (node && !node_is_loop(node))
        node = node->parent;
    return node ? analysis_loop(nest->analysis, node) : NULL;
}

static bool is_plain_subscript(const Node *node)
{
    FOR_EACH_CHILD(child, node)
        if (!is_plain_subscript(child))
            return false;
    return node->kind == NODE_BINARY || node->kind == NODE_PAREN || node->kind == NODE_NUMBER ||
           node->kind == NODE_IDENTIFIER;
}

static bool is_plain_use(const RegularNest *nest, const Node *name, const Loop *home)
{
    const Node *element = name->parent;
    if (element->kind != NODE_INDEX || element->index.base != name ||
        !is_plain_subscript(element->index.subscript) || consumer_of(element)->kind == NODE_ADDRESS)
        return false;
    const Loop *loop = loop_round(nest, name);
    return node_strip(modified_operand(consumer_of(element))) != element || loop == home ||
           !is_parallel(loop->proof);
}

/* Of an array from outside: has the proof of the outermost loop found that no value in it comes
 * into an iteration, or is read after one? */
static bool is_proved_private(const RegularNest *nest, const Symbol *variable)
{
    const Loop *loop = nest->loop;
    if (loop->is_stretch || !is_parallel(loop->proof) || loop->proof->assertions.count ||
        is_exposed(nest->analysis, variable))
        return false;
    FOR_EACH(const Copy, copy, loop->proof->copies) {
        if (copy->place->base.object != variable)
            continue;
        FOR_EACH(const Mention, mention, copy->mentions)
            if (mention->callee)
                return false;
        return !copy->reduction && !copy->needs_old_values && !copy->is_wanted_afterwards;
    }
    return false;
}

const Node *declared_length(const Symbol *array)
{
    FOR_EACH_ITEM(item, array->declarations.items[0]->declaration.declarators) {
        const Node *declarator = item->init_declarator.declarator;
        if (item->symbol == array && declarator->kind == NODE_ARRAY_DECLARATOR)
            return declarator->array_declarator.length;
    }
    return NULL;
}

/* Its length must be one that can be written before the nest. */
static const Loop *declaring_loop(const RegularNest *nest, const Symbol *variable)
{
    const Node *declaration = variable->declarations.items[0], *length = declared_length(variable);
    return variable->storage == STORAGE_AUTOMATIC && declaration->parent->kind == NODE_BLOCK &&
                   length && is_plain_subscript(length) && can_print(nest->analysis->unit, length)
               ? loop_round(nest, declaration)
               : NULL;
}

const Loop *home_of_scratch(const RegularNest *nest, const Symbol *variable)
{
    const Type *type = variable->type;
    const TokenRange whole = nest->loop->node->tokens;
    if (type->kind != TYPE_ARRAY || type_size(type) <= 0 || type_size(type) > MAX_SCRATCH_BYTES ||
        !can_declare(type->base) || variable->initializer)
        return NULL;
    const Loop *home = is_declared_in(variable, whole)     ? declaring_loop(nest, variable)
                       : is_proved_private(nest, variable) ? nest->loop
                                                           : NULL;
    if (!home || !home->children.count)
        return NULL;
    FOR_EACH(const Node *const, name, *uses_of(nest->analysis, variable))
        if (lies_within(*name, whole) && !is_plain_use(nest, *name, home))
            return NULL;
    return home;
}

void guard_scratch(RegularNest *nest)
{
    bool rests_on_proof = false;
    FOR_EACH(Statement *const, statement, nest->statements)
        FOR_EACH(const Touch, touch, (*statement)->touches)
            rests_on_proof |= is_scratch(touch) &&
                              !is_declared_in(touch->temporary->variable, nest->loop->node->tokens);
    if (rests_on_proof)
        FOR_EACH(const Check, check, nest->loop->proof->guard.checks)
            VEC_PUSH(nest->guard.arena, nest->guard.checks, *check);
}
