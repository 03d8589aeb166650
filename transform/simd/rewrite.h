/* rewrite.h - The small changes to the user's text that let a compiler vectorize it. */
#ifndef TRANSFORM_SIMD_REWRITE_H
#define TRANSFORM_SIMD_REWRITE_H

#include "analysis/body/body.h"
#include "transform/simd/lanes.h"

/* NULL unless there is a statement, and that is one expression. */
const Node *sole_expression(const Node *statement);

/* If the `if` only adds a term to a floating-point sum, lists it in `lanes` and gives the term.
 * Neither compiler sees a reduction in the addition that it would select from. */
const Node *admit_conditional_sum(const Analysis *analysis, const Loop *loop, const Node *branch,
                                  Lanes *lanes);

/* Has a local variable stand in for the read; false if a macro is in the way. */
bool admit_invariant(const Unit *unit, const Node *read, Lanes *lanes);

/* Is it a function of numbers, above which a directive can stand? */
bool can_declare_simd(const Function *function);

#endif
