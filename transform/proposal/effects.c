#include "transform/proposal/effects.h"

#include "analysis/assertions/assertion.h"
#include "analysis/expression.h"
#include "analysis/library.h"

typedef struct {
    const World *world;
    Arena arena;
    Map is_listed;
    FunctionVec pending; /* callees whose bodies are still to be read */
} Survey;

const Symbol *root_variable(const Node *lvalue)
{
    const Node *node = node_strip(lvalue);
    while (node->kind == NODE_INDEX || node->kind == NODE_MEMBER ||
           node->kind == NODE_DEREFERENCE || is_binary(node, TOKEN_PLUS))
        node = node_strip(node->kids[0]);
    return variable_of(node);
}

bool names_object(const Node *code)
{
    code = node_strip(code);
    return code && (variable_of(code) || code->kind == NODE_INDEX || code->kind == NODE_MEMBER ||
                    code->kind == NODE_DEREFERENCE);
}

static bool is_own_storage(const Node *lvalue)
{
    const Node *node = node_strip(lvalue);
    while ((node->kind == NODE_MEMBER && node->op == TOKEN_DOT) ||
           (node->kind == NODE_INDEX && node->index.base->type->kind == TYPE_ARRAY))
        node = node_strip(node->kids[0]);
    return variable_of(node) && variable_of(node)->storage <= STORAGE_PARAMETER;
}

static bool is_pure_library_call(const Node *call)
{
    const LibraryEffect *effect = library_effect(call);
    for (int i = 0; effect && i < effect->count; i++)
        if (effect->arguments[i] > ARGUMENT_BLOCK_READ && effect->arguments[i] != ARGUMENT_STRING)
            return false;
    return effect || call_kind(call) == CALL_CHEAP || call_kind(call) == CALL_MATH;
}

/* False if there is no body to read. */
static bool add_callee(Survey *survey, const Symbol *callee)
{
    if (!callee || purity_assertion(survey->world, callee))
        return callee != NULL;
    const Function *function = function_of(survey->world, callee);
    if (function && !map_get(&survey->is_listed, function)) {
        map_set(&survey->arena, &survey->is_listed, function, function);
        VEC_PUSH(&survey->arena, survey->pending, function);
    }
    return function != NULL;
}

static bool shows_effect(Survey *survey, const Node *node, bool is_in_callee)
{
    const Node *target = modified_operand(node);
    if (node->kind == NODE_CALL)
        return !is_pure_library_call(node) && !add_callee(survey, callee_of(node));
    return (target && !(is_in_callee && is_own_storage(target))) || node->kind == NODE_ASM ||
           node->kind == NODE_VA_ARG || node->kind == NODE_UNPARSED ||
           (node_is_expression(node) && node->type &&
            (node->type->qualifiers & (QUALIFIER_VOLATILE | QUALIFIER_ATOMIC)));
}

static bool body_shows_effect(Survey *survey, const Node *node)
{
    FOR_EACH_CHILD(child, node)
        if (body_shows_effect(survey, child))
            return true;
    return shows_effect(survey, node, true);
}

/* Also ends the survey. */
static bool callees_have_effects(Survey *survey)
{
    bool found = false;
    while (!found && survey->pending.count)
        found = body_shows_effect(
            survey, survey->pending.items[--survey->pending.count]->node->function.body);
    arena_free(&survey->arena);
    return found;
}

bool is_effect(const Analysis *analysis, const Node *node)
{
    Survey survey = {.world = analysis->world};
    const bool is_plain = shows_effect(&survey, node, false);
    return callees_have_effects(&survey) || is_plain;
}

bool is_pure_function(const Analysis *analysis, const Symbol *function)
{
    Survey survey = {.world = analysis->world};
    const bool is_seen = add_callee(&survey, function);
    return !callees_have_effects(&survey) && is_seen;
}

const Node *find_effect(const Analysis *analysis, const Node *code)
{
    if (node_is_unevaluated_sizeof(code))
        return NULL;
    FOR_EACH_CHILD(child, code) {
        const Node *effect = find_effect(analysis, child);
        if (effect)
            return effect;
    }
    return is_effect(analysis, code) ? code : NULL;
}
