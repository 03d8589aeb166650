/* dependence.h - Can two accesses touch the same bytes in different iterations?
 * For one base, the question becomes a system of constraints: two iterations, each within its
 * loops' bounds, with equal subscripts. If it has no solution, there is no dependence. */
#ifndef ANALYSIS_MEMORY_DEPENDENCE_H
#define ANALYSIS_MEMORY_DEPENDENCE_H

#include "analysis/memory/guard.h"
#include "analysis/memory/pair.h"

typedef enum {
    PAIR_APART,     /* proved, given the checks that were added to the guard */
    PAIR_MEETS,     /* the subscripts are understood, and they can be equal */
    PAIR_OPAQUE,    /* a subscript is not affine */
    PAIR_MAY_ALIAS, /* the bases differ, but no check can tell them apart */
    PAIR_OVER_BUDGET,
} PairAnswer;

typedef struct {
    const Analysis *analysis;
    const Loop *loop;
    Guard *guard;
    Order order;
    bool allows_same_array; /* two bases may be one, if the pair would then be apart all the same */
    Assertions assertions;  /* that the answers so far rest on */
    int budget;             /* hard pairs left */
    int footprint_pairs;    /* that have been worked out so far */
    bool compares_ranges; /* the last pair is apart only if a check finds one range above the other
                           */
} DependenceTest;

DependenceTest dependence_test_new(const Analysis *analysis, const Loop *loop, Guard *guard);

/* With a `carrier`, a loop around both, only iterations that differ in its index count. With NULL,
 * they must never touch the same bytes at all. */
PairAnswer test_pair(DependenceTest *test, const Access *write, const Access *other,
                     const Range *carrier);

/* Could a value that has no other part in the nest keep a pair of PAIR_MEETS apart? The two faces
 * a[j] and a[(n - 1)*m + j] of a grid are one only if n is 1. */
bool meeting_hangs_on_unknown(const Access *write, const Access *other);

/* Is the atom the index of a loop round this one? */
bool is_enclosing_index(const Loop *loop, const Atom *atom);

#endif
