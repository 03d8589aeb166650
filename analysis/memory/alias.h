/* alias.h - Can accesses with different bases touch the same bytes? */
#ifndef ANALYSIS_MEMORY_ALIAS_H
#define ANALYSIS_MEMORY_ALIAS_H

#include "analysis/body/body.h"
#include "analysis/memory/guard.h"

/* True is a proof that they cannot. */
bool never_alias(const Analysis *analysis, const Access *a, const Access *b);

/* Adds a run-time check that they do not, over the whole of the loop. */
bool guard_no_overlap(Guard *guard, const Access *a, const Access *b);

/* Adds the checks that the access's subscripts and its loops' bounds rest on. */
bool guard_access(Guard *guard, const Access *access);

#endif
