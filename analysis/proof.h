/* proof.h - The verdict on a loop: may its iterations run at once, and on what terms? */
#ifndef ANALYSIS_PROOF_H
#define ANALYSIS_PROOF_H

#include "analysis/memory/dependence.h"
#include "analysis/scalars/reduction.h"

typedef enum {
    VERDICT_INDEPENDENT,
    VERDICT_GUARDED,
    VERDICT_ASSERTED,
    VERDICT_DEPENDENT,
    VERDICT_UNKNOWN
} Verdict;

typedef enum {
    SHARE_INDEX,      /* the loop's own, declared outside it and not needed afterwards */
    SHARE_PRIVATE,    /* set before it is read in each iteration, and not needed afterwards */
    SHARE_LAST_VALUE, /* the same, but needed afterwards */
    SHARE_REDUCTION,
    SHARE_LINEAR, /* each iteration adds `step` to it */
    /* Set only together with a minimum or maximum, its `leader`, as `at` is in
     * `if (a[i] > best) { best = a[i]; at = i; }`. */
    SHARE_COMPANION,
    SHARE_COPY, /* only read */
} Sharing;

typedef struct {
    const Symbol *variable;
    Sharing sharing;
    Reduction reduction;
    const Poly *step; /* in elements, for a pointer; the guard makes it safe to evaluate */
    const Symbol *leader;
    /* In `if (a[i] > a[best]) best = i;`, best is its own leader, and this is the condition. */
    const char *contest;
    /* `m = m > x ? m : x`, in which a NaN replaces m and the next number replaces the NaN. */
    const Node *restarting;
    bool keeps_last_tie; /* of a minimum or maximum */
    bool looks_unset;    /* private by assertion: a compiler may warn unless copies get a value */
} SharedScalar;

/* Memory of which each thread needs a copy of its own. */
typedef struct {
    /* A variable, of any type; all that a pointer points into, or all rows of a table; or, for an
     * accumulator only, a number at an invariant place such as `stats.total` or `*sum`. In that
     * last case the guard makes it safe to read and write the place before and after the loop. */
    const Place *place;
    Footprint extent; /* what the loop may touch, if it is reached through a pointer */

    /* For an accumulator: each copy starts from the identity, and is combined into the original.
     * The extent may be larger than the allocation, so an element that still holds the identity
     * must not be touched. REDUCE_NONE for scratch. */
    Reduction reduction;
    const Type *number; /* of an accumulator's elements */

    bool needs_old_values; /* scratch, parts of which are only read; always a variable */
    /* Scratch that may be read later. The last iteration writes all that any iteration does. */
    bool is_wanted_afterwards;

    /* Every expression, in the loop or its callees, by which the loop gets at the memory: the name
     * of the variable or pointer, an expression such as `s->work` for the pointer, or the place of
     * the number. Those in callees are names, of a variable with static storage. */
    Mentions mentions;
} Copy;

/* A statement in the loop's own text that adds to shared memory, which threads must do in turn. */
typedef struct {
    const Node *target;
    const Range *range;
    Base base;
    Reduction reduction;
} AtomicUpdate;

typedef struct {
    const Node *node; /* of any file */
    const char *text;
} ProofNote;

typedef struct Skeleton Skeleton;

struct Proof {
    Verdict verdict;
    const char *reason; /* if it is dependent or unknown */
    VEC(ProofNote) notes;
    bool keeps_bits;                    /* the reason is a sum that --fp does not let us reorder */
    const Access *conflict[SIDE_COUNT]; /* the write and the other, if their subscripts can meet */

    Guard guard;
    bool needs_iterations; /* OpenMP would get last values wrong if the loop had none */
    /* Partial results must come from blocks of iterations that do not depend on the number of
     * threads, and be combined in order: for a companion, or for reproducible bits. Then no scalar
     * is linear, and no copy accumulates floating-point numbers, unless it is a single number. */
    bool needs_order;
    VEC(SharedScalar) scalars;
    VEC(Copy) copies;
    VEC(AtomicUpdate) atomics;
    Assertions assertions;    /* that it rests on */
    const Skeleton *skeleton; /* whose rehearsal must succeed too; only in Loop.rehearsed */
};

/* Sets `proof`, `pipeline`, `collapsed` and `rehearsed`. */
void prove_loop(Analysis *analysis, Loop *loop);

const char *verdict_name(Verdict verdict);

static inline bool is_parallel(const Proof *proof)
{
    return proof->verdict <= VERDICT_ASSERTED;
}

bool guard_premises(Guard *guard, const Body *body);

/* Steps of a proof. The first that fails gives the reason. */
void check_hazards(const Analysis *analysis, const Body *body, Proof *proof);

/* refusal.c */
void advise_on_pair(Proof *proof, PairAnswer answer, const Access *write, const Access *other,
                    const char *why_no_copy, bool is_nearly_scratch);
void refute_pair(const Analysis *analysis, Proof *proof, PairAnswer answer, const Access *write,
                 const Access *other);
void proof_refute(Proof *proof, Verdict verdict, const char *format, ...) PRINTF_LIKE(3, 4);

void proof_note(Proof *proof, const Node *node, const char *text);

#endif
