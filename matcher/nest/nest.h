/* nest.h - Matches the strict kernel rules against the normal form of each nest.
 * Such a pattern means the computation, not the text. Loops, terms and factors match in any order.
 * `$A[$I][$J]` is any array element whose address is affine in just those two indices: a[i][j],
 * a[j][i], p[i*n + j]. A plain metavariable is loop-invariant. In a product it takes all invariant
 * factors, and in a sum all invariant terms, of which there may be none. */
#ifndef MATCHER_NEST_H
#define MATCHER_NEST_H

#include "analysis/normal/normal.h"
#include "matcher/catalogue.h"
#include "matcher/nest/nest_pattern.h"
#include "matcher/search/search.h"

/* The sum or product of its parts. */
typedef struct {
    SignedForms parts;
    bool is_sum;
    bool is_negated; /* a product */
} BoundInvariant;

typedef struct {
    const Name *name;
    NestRole role;
    const Range *range; /* an index */
    const Poly *bound;  /* where a loop starts or stops */
    /* An array's element at offsets of zero. NULL for a target that is a variable. */
    const Place *element;
    const Node *node; /* one of an array's elements, or a function's name */
    BoundInvariant value;
} NestBinding;

typedef struct NestMatch {
    const CompiledRule *rule;
    const NestPattern *pattern;
    const Loop *loop;
    const NormalNest *nest; /* NULL if it has none, which makes this a miss */
    const NormalStatement *statement;
    VEC(NestBinding) bindings;
    const char *miss; /* if only the shape fits: the condition that fails */
    /* For a built-in rule: a built-in match, if there is one, of each other statement that is as
     * deep. They form a list. */
    const struct NestMatch *companion;
} NestMatch;

typedef VEC(NestMatch) NestMatchVec;

/* Both lists are in source order. For one nest, the users' rules come before those built in. */
typedef struct {
    const Analysis *analysis;
    NestMatchVec matches, misses;
    ComputationSet sought; /* those of the catalogue, which are for transform/ to find */
} NestMatches;

NestMatches *match_nests(Analysis *analysis, const Catalogue *catalogue);

const NestBinding *nest_binding(const NestMatch *match, const Name *name);

/* The loop that the pattern's loop of that number stands for. */
const Range *nest_range(const NestMatch *match, int loop);

/* The element, with `sign` times the offsets added to the indices. */
const Place *nest_shifted(Arena *arena, const NestMatch *match, const Place *element,
                          const Offsets *offsets, int sign);

/* For people. */
const char *nest_binding_text(const Analysis *analysis, const NestBinding *binding);

/* The match as a search would give it, with the text of each binding. */
Finding nest_finding(const Analysis *analysis, const NestMatch *match);

/* The rule's message, filled in. */
const char *nest_message(const Analysis *analysis, const NestMatch *match);

void dump_nest_matches(Text *out, const NestMatches *matches);

#endif
