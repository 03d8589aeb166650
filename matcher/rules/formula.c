#include "matcher/rules/formula.h"

#include "parser/parse.h"

#include <string.h>

const Unit *parse_rule_text(Context *context, const RuleText *text)
{
    const Preprocessed *tokens = tokenize(context, rule_text_source(context, text));
    return tokens ? parse_pattern(context, tokens) : NULL;
}

static bool compile_pattern(Context *context, const RuleText *text, CompiledFormula *compiled)
{
    compiled->unit = parse_rule_text(context, text);
    compiled->pattern = compiled->unit ? compiled->unit->root : NULL;
    return compiled->unit != NULL;
}

/* The grammar reads a type as part of a typed metavariable: "int" becomes "(int $T)". */
static RuleText as_typed_metavariable(Arena *arena, const RuleText *type)
{
    RuleText typed = *type;
    typed.text = format_string(arena, "(%s $T)", type->text);
    if (!type->origins)
        return typed;
    const size_t length = strlen(type->text), typed_length = strlen(typed.text);
    Position *origins = ARENA_ARRAY(arena, Position, typed_length + 1);
    origins[0] = type->origins[0];
    for (size_t i = 0; i < typed_length; i++)
        origins[i + 1] = type->origins[i < length ? i : length];
    typed.origins = origins;
    return typed;
}

static bool compile_type(Context *context, const RuleText *type, CompiledFormula *compiled)
{
    const RuleText typed = as_typed_metavariable(context->arena, type);
    if (!compile_pattern(context, &typed, compiled))
        return false;
    if (compiled->pattern->kind != NODE_TYPED_METAVARIABLE) {
        diag_error(&context->diags, rule_text_span(context, type, 0), "this is not a type");
        return false;
    }
    compiled->pattern = compiled->pattern->typed_metavariable.type_name;
    return true;
}

static bool compile_regex(Context *context, const RuleText *text, CompiledFormula *compiled)
{
    RegexProblem problem;
    compiled->regex = regex_compile(context->arena, text->text, &problem);
    if (!compiled->regex)
        diag_error(&context->diags, rule_text_span(context, text, problem.offset),
                   "bad regular expression: %s", problem.message);
    return compiled->regex != NULL;
}

static bool compile_text(Context *context, const Formula *formula, CompiledFormula *compiled)
{
    switch (formula->kind) {
    case FORMULA_PATTERN:
        return compile_pattern(context, &formula->text, compiled);
    case FORMULA_METAVARIABLE_TYPE:
        return compile_type(context, &formula->text, compiled);
    case FORMULA_REGEX:
    case FORMULA_METAVARIABLE_REGEX:
        return compile_regex(context, &formula->text, compiled);
    case FORMULA_COMPARISON:
        compiled->comparison = comparison_compile(context, formula);
        return compiled->comparison != NULL;
    default:
        return true;
    }
}

static bool compile(Context *context, const Formula *formula, CompiledFormula *compiled)
{
    CompiledFormula *operands =
        ARENA_ARRAY(context->arena, CompiledFormula, formula->operand_count);
    *compiled = (CompiledFormula){.formula = formula, .operands = operands};
    if (formula->metavariable)
        compiled->metavariable = intern_string(&context->names, formula->metavariable);
    bool is_good = compile_text(context, formula, compiled);
    for (size_t i = 0; is_good && i < formula->operand_count; i++)
        is_good = compile(context, &formula->operands[i], &operands[i]);
    return is_good;
}

const CompiledFormula *formula_compile(Context *context, const Formula *formula)
{
    CompiledFormula *compiled = ARENA_NEW(context->arena, CompiledFormula);
    return compile(context, formula, compiled) ? compiled : NULL;
}
