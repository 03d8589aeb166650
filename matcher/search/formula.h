/* formula.h - Evaluates the operators of a rule.
 * Under `patterns` the order in the file is irrelevant: first the positives are intersected, then
 * the negatives are subtracted, then the conditions are tested, and last the focus narrows. */
#ifndef MATCHER_SEARCH_FORMULA_H
#define MATCHER_SEARCH_FORMULA_H

#include "matcher/catalogue.h"
#include "matcher/search/tree/pattern.h"

/* At the work limit some matches may be missing, but none is false. */
Matches formula_evaluate(Searcher *searcher, const CompiledFormula *formula,
                         const SearchScope *scope);

#define FOR_EACH_OPERAND(operand, compiled)                                              \
    for (const CompiledFormula *operand = (compiled)->operands;                          \
         operand && operand < (compiled)->operands + (compiled)->formula->operand_count; \
         operand++)

#endif
