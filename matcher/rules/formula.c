#include "matcher/rules/formula.h"

#include "parser/parse.h"

const Unit *parse_rule_text(Context *context, const RuleText *text)
{
    const Preprocessed *tokens = tokenize(context, rule_text_source(context, text));
    return tokens ? parse_pattern(context, tokens) : NULL;
}

const CompiledFormula *formula_compile(Context *context, const Formula *formula)
{
    CompiledFormula *compiled = ARENA_NEW(context->arena, CompiledFormula);
    compiled->formula = formula;
    compiled->unit = parse_rule_text(context, &formula->text);
    if (!compiled->unit)
        return NULL;
    compiled->pattern = compiled->unit->root;
    return compiled;
}
