/* assertion.h - What users vouch for, in `#pragma c2omp` lines or in a side file.
 * An assertion is taken on trust, so each decision that rests on one says so in the report. */
#ifndef ANALYSIS_ASSERTIONS_ASSERTION_H
#define ANALYSIS_ASSERTIONS_ASSERTION_H

#include "analysis/analysis.h"

typedef enum {
    ASSERT_SERIAL,      /* leave this loop alone */
    ASSERT_INDEPENDENT, /* no iteration touches memory that another writes */
    ASSERT_PRIVATE,   /* each iteration sets what it reads of these, and nobody needs them after */
    ASSERT_NOALIAS,   /* no two of these lead to the same memory; nor do two rows of one */
    ASSERT_PURE,      /* the function writes nothing; reads that we cannot see meet no write */
    ASSERT_INJECTIVE, /* no two entries of each of these index arrays are equal */
    ASSERT_ASSUME,
    ASSERT_REGION, /* the struct is a node of a list, tree or graph; see linked/marks.h */
} AssertionKind;

/* Operands are C without blanks, such as "n", "size[0]" or "grid->u". */
typedef struct {
    int64_t coefficient;
    StringVec factors;
} AssumedTerm;

/* The sum of the terms is not negative. An equation makes two of these. */
typedef VEC(AssumedTerm) AssumedSum;

typedef struct {
    AssertionKind kind;
    const char *text; /* as the report shows it: "noalias(a, b)" */
    Span span;
    StringVec operands;
    VEC(AssumedSum) sums; /* of ASSERT_ASSUME */
    Symbols symbols;      /* what the names in it mean where it stands */
    bool is_claim;        /* of an OpenACC directive: see analysis/openacc/claim.h */
} Assertion;

typedef VEC(const Assertion *) Assertions;

/* Is any of them more than a claim? A claim has no pragma that must stay next to its loop. */
static inline bool has_written_assertion(const Assertions *assertions)
{
    FOR_EACH(const Assertion *const, assertion, *assertions)
        if (!(*assertion)->is_claim)
            return true;
    return false;
}

/* The assertion that a function is pure, or NULL. It may be in any file. */
const Assertion *purity_assertion(const World *world, const Symbol *function);

/* What one file says of it. */
const Assertion *purity_in_file(const Analysis *file, const Symbol *function);
void assert_purity(Analysis *file, const Symbol *function, const Assertion *assertion);

#endif
