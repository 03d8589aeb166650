/* nest.h - Matches the rules that have a kernel against the normal form of each nest.
 * Such a pattern is a perfect nest round one assignment, whose right side is a product:
 *     for ($I = $_; $I < $_; $I++) ... $Y[$I] += $ALPHA * $A[$I][$J] * $X[$J];
 * It means the computation, not the text. Loops and factors match in any order. `$A[$I][$J]` is any
 * array element whose address is affine in just those two indices: a[i][j], a[j][i], p[i*n + j].
 * A plain metavariable is the product of the loop-invariant factors, which may be none. */
#ifndef MATCHER_NEST_H
#define MATCHER_NEST_H

#include "analysis/normal/normal.h"
#include "matcher/catalogue.h"

typedef struct {
    const Name *name;
    const Range *range;        /* an index */
    const Place *element;      /* an array */
    const Poly *bound;         /* where a loop starts or stops */
    VEC(const Node *) factors; /* a scale */
    bool is_negated;
} NestBinding;

typedef struct {
    const CompiledRule *rule;
    const NormalNest *nest;
    const NormalStatement *statement;
    VEC(NestBinding) bindings;
} NestMatch;

typedef struct {
    const Analysis *analysis;
    VEC(NestMatch) matches; /* in source order; at most one for a nest */
} NestMatches;

NestMatches *match_nests(Analysis *analysis, const Catalogue *catalogue);

const NestBinding *nest_binding(const NestMatch *match, const Name *name);

void dump_nest_matches(Text *out, const NestMatches *matches);

/* What is wrong with the pattern or the call of a rule that has a kernel; NULL if nothing is. */
const char *nest_rule_problem(Arena *arena, const CompiledRule *rule);

#endif
