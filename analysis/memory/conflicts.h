/* conflicts.h - Keeps all the accesses of a loop apart, base by base. */
#ifndef ANALYSIS_MEMORY_CONFLICTS_H
#define ANALYSIS_MEMORY_CONFLICTS_H

#include "analysis/copies/copy.h"

/* Adds checks and copies to the proof, or refutes it. The scalars must have been shared out. */
void resolve_conflicts(Prover *prover);

#endif
