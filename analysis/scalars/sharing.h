/* sharing.h - How threads must share each scalar of a loop. */
#ifndef ANALYSIS_SCALARS_SHARING_H
#define ANALYSIS_SCALARS_SHARING_H

#include "analysis/proof.h"

/* Fills `proof->scalars`, or refutes the proof. */
void share_scalars(Analysis *analysis, const Loop *loop, Proof *proof);

#endif
