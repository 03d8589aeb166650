/* conditions.h - The operators that test a binding: metavariable-regex, -pattern, -type and
 * -comparison. */
#ifndef MATCHER_SEARCH_CONDITIONS_H
#define MATCHER_SEARCH_CONDITIONS_H

#include "matcher/search/formula.h"

/* Adds the match if the condition holds, once for each way in which the condition binds more. */
void condition_apply(Searcher *searcher, const CompiledFormula *condition, const Match *match,
                     Matches *passed);

/* Is its answer for a name the same wherever the name stands? */
bool condition_judges_spelling(const CompiledFormula *condition);

/* A Filter for such a condition. */
bool condition_admits(Searcher *searcher, const void *condition, const Binding *name);

#endif
