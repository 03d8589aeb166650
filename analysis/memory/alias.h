/* alias.h - Can accesses with different bases touch the same bytes? */
#ifndef ANALYSIS_MEMORY_ALIAS_H
#define ANALYSIS_MEMORY_ALIAS_H

#include "analysis/body/body.h"
#include "analysis/program/points_to.h"

/* True is a proof that they cannot. */
bool never_alias(const Analysis *analysis, const Access *a, const Access *b);

/* The same for every access to the two bases. */
bool bases_never_alias(const Analysis *analysis, Base a, Base b);

/* Does the base begin where an object does? Two that do are the same, or do not overlap. */
bool is_start_of_object(const Analysis *analysis, Base base);

/* NULL for "anything". */
const Targets *targets_of_base(const Analysis *analysis, Base base);
const Targets *targets_of_access(const Analysis *analysis, const Access *access);

#endif
