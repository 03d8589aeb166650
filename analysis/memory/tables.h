/* tables.h - Proofs that rest on what an index array holds.
 * Two iterations that write out[slot[i]] differ if no two slots are equal. Two that write
 * out[first[i] .. first[i + 1] - 1] do if `first` never decreases. Either is checked by a scan. */
#ifndef ANALYSIS_MEMORY_TABLES_H
#define ANALYSIS_MEMORY_TABLES_H

#include "analysis/memory/dependence.h"

bool prove_by_tables(Arena *scratch, DependenceTest *test, const Pair *pair);

/* The index array that a subscript of the place is read from, or NULL. */
const Place *index_array_of(const Place *place);

#endif
