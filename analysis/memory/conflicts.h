/* conflicts.h - Keeps all the accesses of a loop apart, base by base. */
#ifndef ANALYSIS_MEMORY_CONFLICTS_H
#define ANALYSIS_MEMORY_CONFLICTS_H

#include "analysis/copies/copy.h"

/* Adds checks and copies to the proof, or refutes it. The scalars must have been shared out. */
void resolve_conflicts(Prover *prover);

/* The same, but what that cannot settle is left to a rehearsal. */
void resolve_by_rehearsal(Prover *prover);

/* Does every iteration make both, with no unknown offset, so that subscripts which can meet do? */
bool is_certain_pair(const Access *write, const Access *other);

/* Does the loop write and read the variable, or what that points to, at places that do not depend
 * on the iteration? */
bool is_used_as_scratch(Arena *arena, const Loop *loop, const Symbol *variable);

#endif
