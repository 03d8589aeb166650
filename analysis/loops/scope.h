/* scope.h - Would a name that a callee uses mean the same just before a loop that calls it? */
#ifndef ANALYSIS_LOOPS_SCOPE_H
#define ANALYSIS_LOOPS_SCOPE_H

#include "analysis/loops/loop.h"

/* Of a variable, function or enumerator. */
bool is_visible_at(Analysis *analysis, const Loop *loop, const Symbol *symbol);

/* Of the macro that `use`, a node of `file`, comes from. */
bool is_defined_at(const Analysis *analysis, const Loop *loop, const Analysis *file,
                   const Node *use);

#endif
