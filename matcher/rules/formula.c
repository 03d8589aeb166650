#include "matcher/rules/formula.h"

#include "parser/parse.h"

const Unit *parse_rule_text(Context *context, const RuleText *text)
{
    const Preprocessed *tokens = tokenize(context, rule_text_source(context, text));
    return tokens ? parse_pattern(context, tokens) : NULL;
}

static const Unit *parse_type(Context *context, const RuleText *text)
{
    const Preprocessed *tokens = tokenize(context, rule_text_source(context, text));
    return tokens ? parse_type_pattern(context, tokens) : NULL;
}

static bool keep_pattern(const Unit *unit, CompiledFormula *compiled)
{
    compiled->unit = unit;
    compiled->pattern = unit ? unit->root : NULL;
    return unit != NULL;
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
        return keep_pattern(parse_rule_text(context, &formula->text), compiled);
    case FORMULA_METAVARIABLE_TYPE:
        return keep_pattern(parse_type(context, &formula->text), compiled);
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
