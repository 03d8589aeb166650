/* overlap.h - Keeps two bases, or the rows of a table, apart: by proof, by an assertion, or by the
 * cheapest check that will do. */
#ifndef ANALYSIS_MEMORY_OVERLAP_H
#define ANALYSIS_MEMORY_OVERLAP_H

#include "analysis/memory/dependence.h"

bool prove_bases_apart(DependenceTest *test, const Pair *pair);

/* For two accesses through one table: different entries lead to different memory. */
bool prove_rows_apart(DependenceTest *test, const Pair *pair);

#endif
