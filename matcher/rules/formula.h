/* formula.h - Parses the patterns, regular expressions and comparisons of a rule's formula. */
#ifndef MATCHER_FORMULA_H
#define MATCHER_FORMULA_H

#include "matcher/catalogue.h"

/* NULL after an error. */
const CompiledFormula *formula_compile(Context *context, const Formula *formula);

/* Parses C with metavariables. NULL after an error. */
const Unit *parse_rule_text(Context *context, const RuleText *text);

#endif
