/* sharing.h - How threads must share each scalar of a loop. */
#ifndef ANALYSIS_SCALARS_SHARING_H
#define ANALYSIS_SCALARS_SHARING_H

#include "analysis/copies/copy.h"

/* Fills `proof->scalars`, or refutes the proof. A scalar that the loop also reaches through a
 * pointer or a callee is left to be treated as memory. `settled` may be a variable that the caller
 * will give a value in each thread. */
void share_scalars(Prover *prover, const Symbol *settled);

/* For a scalar that the loop only reads: can `firstprivate` take it? */
bool is_worth_copying(const Analysis *analysis, const Loop *loop, const ScalarUse *use);

#endif
