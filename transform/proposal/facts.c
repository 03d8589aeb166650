#include "transform/proposal/facts.h"

#include "analysis/copies/liveness.h"
#include "analysis/expression.h"
#include "analysis/library.h"
#include "analysis/memory/alias.h"
#include "analysis/scalars/flow.h"
#include "analysis/scalars/usage.h"
#include "transform/proposal/effects.h"

/* Each may be mentioned twice in the next, so a long chain would take too long. */
enum { MAX_TEMPORARIES = 6 };

static const Loop *first_loop(const Analysis *analysis, const Node *node, const TokenRange *held)
{
    if (held && !tokens_include(node->tokens, *held))
        return NULL;
    const Loop *loop = analysis_loop(analysis, node);
    FOR_EACH_CHILD(child, node)
        loop = loop ? loop : first_loop(analysis, child, held);
    return loop;
}

static const Loop *loop_around(const Analysis *analysis, const Node *node)
{
    do
        node = node->parent;
    while (node && !analysis_loop(analysis, node));
    return node ? analysis_loop(analysis, node) : NULL;
}

const Loop *loop_in_question(const Analysis *analysis, Stretch code, TokenRange expression)
{
    const Loop *loop = NULL;
    FOR_EACH_IN_STRETCH(item, code)
        loop = loop ? loop : first_loop(analysis, item, &expression);
    FOR_EACH_IN_STRETCH(item, code)
        loop = loop ? loop : first_loop(analysis, item, NULL);
    return loop ? loop : loop_around(analysis, code.first);
}

/* Invariance */

static bool is_fully_known(const Body *body)
{
    return !body->obstacle && !body->premises.count;
}

/* With no place, the question is whether the loop writes any memory. */
static bool may_write(const Analysis *analysis, const Body *body, const Place *place,
                      const Node *lvalue)
{
    const Access read = {.place = place, .node = lvalue};
    if (!is_fully_known(body))
        return true;
    FOR_EACH(const Access, access, body->accesses)
        if (access->writes && !(place && (base_equal(access->place->base, place->base)
                                              ? places_plainly_differ(access->place, place)
                                              : never_alias(analysis, &read, access))))
            return true;
    FOR_EACH(ScalarUse *const, use, body->scalars)
        if ((*use)->first_write && (place ? (*use)->variable == place->base.object
                                          : (*use)->variable->storage >= STORAGE_STATIC))
            return true;
    return false;
}

static bool is_invariant_variable(const Analysis *analysis, const Loop *loop, const Node *name)
{
    const Symbol *variable = name->symbol;
    if (is_declared_in(variable, loop->node->tokens) ||
        count_writes(analysis, variable, loop->node->tokens))
        return false;
    if (variable->type->kind == TYPE_ARRAY || (variable->type->qualifiers & QUALIFIER_CONST))
        return true;
    if (is_scalar_type(variable->type) && !is_exposed(analysis, variable) &&
        (variable->storage <= STORAGE_PARAMETER ||
         !count_writes(analysis, variable, analysis->unit->root->tokens)))
        return true;
    const Place *place =
        place_of_object(analysis->arena, linked_symbol(analysis->world, variable), false);
    return !may_write(analysis, loop->body, place, name);
}

/* Does evaluating it leave the memory that it stands for unread? */
static bool is_only_address(const Node *lvalue)
{
    const Node *user = consumer_of(lvalue);
    return lvalue->type->kind == TYPE_ARRAY || user->kind == NODE_ADDRESS ||
           (user->kind == NODE_MEMBER && user->op == TOKEN_DOT);
}

bool is_invariant_in(const Analysis *analysis, const Loop *loop, const Node *expression)
{
    if (node_is_unevaluated_sizeof(expression))
        return true;
    if (expression->type->kind == TYPE_UNKNOWN && node_is_expression(expression))
        return false;
    FOR_EACH_CHILD(child, expression)
        if (!is_invariant_in(analysis, loop, child))
            return false;
    if (is_effect(analysis, expression))
        return false;
    if (expression->kind == NODE_CALL)
        return call_kind(expression) != CALL_UNKNOWN ||
               !may_write(analysis, loop->body, NULL, NULL);
    if (expression != node_strip(expression) || !names_object(expression))
        return true;
    if (expression->kind == NODE_IDENTIFIER)
        return is_only_address(expression) ? !is_declared_in(expression->symbol, loop->node->tokens)
                                           : is_invariant_variable(analysis, loop, expression);
    return is_only_address(expression) ||
           !may_write(analysis, loop->body, map_get(&loop->body->notes.place_of_node, expression),
                      expression);
}

/* Affinity */

typedef struct {
    const Analysis *analysis;
    const Loop *loop;
    int temporaries;
} Linearity;

static bool is_affine(Linearity form, const Node *expression);

static bool is_index(Linearity form, const Node *name)
{
    for (const Loop *loop = loop_around(form.analysis, name);
         loop && tokens_include(form.loop->node->tokens, loop->node->tokens); loop = loop->parent)
        if (loop->header.index == name->symbol && !loop->why_not_counted)
            return !count_writes(form.analysis, name->symbol, loop_statement(loop)->tokens);
    return false;
}

static bool is_affine_temporary(Linearity form, const Symbol *variable)
{
    return ++form.temporaries <= MAX_TEMPORARIES && variable->initializer &&
           variable->storage == STORAGE_AUTOMATIC && !is_exposed(form.analysis, variable) &&
           is_declared_in(variable, form.loop->node->tokens) &&
           count_writes(form.analysis, variable, form.loop->node->tokens) == 1 &&
           is_affine(form, variable->initializer);
}

static bool is_affine(Linearity form, const Node *expression)
{
    const Node *node = node_strip(expression);
    if (is_invariant_in(form.analysis, form.loop, node))
        return true;
    if (!type_is_integer(node->type) && node->type->kind != TYPE_POINTER)
        return false;
    switch (node->kind) {
    case NODE_IDENTIFIER:
        return is_index(form, node) || is_affine_temporary(form, node->symbol);
    case NODE_UNARY:
        return (node->op == TOKEN_PLUS || node->op == TOKEN_MINUS) &&
               is_affine(form, node->unary.operand);
    case NODE_CAST:
        return type_size(node->type) >= type_size(node->cast.operand->type) &&
               is_affine(form, node->cast.operand);
    case NODE_BINARY:
        return (node->op == TOKEN_PLUS || node->op == TOKEN_MINUS ||
                (node->op == TOKEN_STAR &&
                 (is_invariant_in(form.analysis, form.loop, node->binary.left) ||
                  is_invariant_in(form.analysis, form.loop, node->binary.right)))) &&
               is_affine(form, node->binary.left) && is_affine(form, node->binary.right);
    default:
        return false;
    }
}

bool is_affine_in(const Analysis *analysis, const Loop *loop, const Node *expression)
{
    const Linearity form = {analysis, loop, 0};
    const Node *node = node_strip(expression);
    for (; node->kind == NODE_INDEX; node = node_strip(node->index.base))
        if (!is_affine(form, node->index.subscript))
            return false;
    return is_affine(form, node->kind == NODE_DEREFERENCE ? node->dereference.operand : node);
}

/* Liveness */

static bool is_never_reached_again(const Analysis *analysis, Stretch code, const Symbol *variable)
{
    const Loop *around = loop_around(analysis, code.first);
    if (variable->storage > STORAGE_PARAMETER || is_exposed(analysis, variable) ||
        holds_kind(enclosing(code.first, NODE_FUNCTION), NODE_LABEL) ||
        (around && !is_declared_in(variable, loop_statement(around)->tokens)))
        return false;
    FOR_EACH(const Node *const, use, *uses_of(analysis, variable))
        if ((*use)->tokens.begin >= code.last->tokens.end)
            return false;
    return true;
}

bool is_dead_after(Analysis *analysis, Stretch code, const Symbol *variable)
{
    const Loop *loop = analysis_loop(analysis, code.last);
    if (!declares(analysis, variable))
        return false;
    if ((variable->storage == STORAGE_AUTOMATIC &&
         is_declared_in(variable, stretch_tokens(code))) ||
        is_never_reached_again(analysis, code, variable))
        return true;
    if (!loop)
        return false;
    if (is_scalar_type(variable->type))
        return !is_live_after(analysis, variable, loop);
    return code.first == code.last && is_fully_known(loop->body) &&
           !is_needed_after(analysis, loop, linked_symbol(analysis->world, variable));
}
