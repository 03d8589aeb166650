#include "transform/proposal/requires.h"

#include "analysis/expression.h"
#include "ast/fold.h"
#include "transform/kernel/conversion.h"
#include "transform/proposal/apart.h"
#include "transform/proposal/effects.h"
#include "transform/proposal/facts.h"

/* Each of these gives the reason why the requirement fails, or NULL. */

static const char *check_type(const LooseMatch *match, const Operand *operand, const char *list)
{
    const char *why = why_not_listed(match->scene->analysis->unit, operand->code->type, list);
    return why ? format_string(match->arena, "'%.40s' is %s", operand->text, why) : NULL;
}

static const char *check_in_loop(const LooseMatch *match, const Operand *operand,
                                 RequirementKind kind)
{
    const Analysis *analysis = match->scene->analysis;
    const Loop *loop = loop_in_question(analysis, match->replaced.code, operand->tokens);
    if (!loop)
        return NULL;
    if (kind == REQUIRE_INVARIANT)
        return is_invariant_in(analysis, loop, operand->code)
                   ? NULL
                   : format_string(match->arena, "'%.40s' may change in the loop", operand->text);
    return is_affine_in(analysis, loop, operand->code)
               ? NULL
               : format_string(match->arena, "'%.40s' is not affine in the loop's indices",
                               operand->text);
}

static bool is_pure(const Analysis *analysis, const Node *code)
{
    const Node *name = node_strip(code), *user = consumer_of(code);
    if (user->kind == NODE_CALL && node_strip(user->call.callee) == name)
        return !is_effect(analysis, user);
    if (name->kind == NODE_IDENTIFIER && name->symbol && name->symbol->kind == SYMBOL_FUNCTION)
        return is_pure_function(analysis, name->symbol);
    const Type *type = code->type->kind == TYPE_POINTER ? code->type->base : code->type;
    return type->kind != TYPE_FUNCTION && type->kind != TYPE_UNKNOWN &&
           !find_effect(analysis, code);
}

static const char *check_pure(const LooseMatch *match, const Operand *operand)
{
    return is_pure(match->scene->analysis, operand->code)
               ? NULL
               : format_string(match->arena, "'%.40s' may have side effects", operand->text);
}

static const char *check_dead(const LooseMatch *match, const Operand *operand)
{
    const Symbol *variable = variable_of(operand->code);
    return variable && is_dead_after(match->scene->analysis, match->replaced.code, variable)
               ? NULL
               : format_string(match->arena, "'%.40s' may be read later", operand->text);
}

static const char *check_condition(LooseMatch *match, const Node *pattern, LooseCall *call)
{
    /* That a condition mentions an operand does not make it an argument. */
    LooseMatch trial = *match;
    trial.operands.items = arena_copy(match->arena, match->operands.items,
                                      match->operands.count * sizeof *match->operands.items);
    const Filled condition = fill_expression(&trial, pattern);
    int64_t value = 0;
    if (trial.refusal)
        return trial.refusal;
    if (condition.has_effects)
        return format_string(match->arena, "'%.60s' has side effects", condition.text);
    if (!condition.operand && fold_integer(condition.code, &value))
        return value ? NULL : format_string(match->arena, "'%.60s' is false", condition.text);
    /* Clang warns of `if ((a == b))`. */
    VEC_PUSH(match->arena, call->conditions,
             is_binary(pattern, TOKEN_EQUAL) ? condition.text
                                             : filled_tightly(match->arena, condition));
    return NULL;
}

static const char *why_unexamined(const LooseMatch *match, const char *variable)
{
    const Operand *operand = operand_named(match, variable);
    return operand && operand->code
               ? NULL
               : format_string(match->arena, "%s is not bound to an expression", variable);
}

static const char *check_requirement(LooseMatch *match, size_t number, LooseCall *call)
{
    const Requirement *requirement = &match->rule->rule->kernel.requirements[number];
    if (requirement->kind == REQUIRE_HOLDS)
        return check_condition(match, match->rule->conditions[number], call);
    const char *reason = why_unexamined(match, requirement->subject.text);
    if (!reason && requirement->kind == REQUIRE_DISJOINT)
        reason = why_unexamined(match, requirement->other);
    if (reason)
        return reason;
    const Operand *operand = operand_named(match, requirement->subject.text);
    switch (requirement->kind) {
    case REQUIRE_TYPE:
        return check_type(match, operand, requirement->other);
    case REQUIRE_PURE:
        return check_pure(match, operand);
    case REQUIRE_DEAD_AFTER:
        return check_dead(match, operand);
    case REQUIRE_DISJOINT:
        return keep_apart(match, operand, operand_named(match, requirement->other), &call->guard);
    default:
        return check_in_loop(match, operand, requirement->kind);
    }
}

bool meets_requirements(LooseMatch *match, LooseCall *call)
{
    const RuleKernel *kernel = &match->rule->rule->kernel;
    for (size_t i = 0; i < kernel->requirement_count && !match->refusal; i++) {
        const char *reason = check_requirement(match, i, call);
        if (reason)
            refuse_match(match, "'%s' fails: %s",
                         requirement_text(match->arena, &kernel->requirements[i]), reason);
    }
    guard_simplify(&call->guard);
    return !match->refusal;
}
