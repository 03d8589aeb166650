/* proof.h - The verdict on a loop: may its iterations run at once, and on what terms? */
#ifndef ANALYSIS_PROOF_H
#define ANALYSIS_PROOF_H

#include "analysis/memory/dependence.h"
#include "analysis/scalars/reduction.h"

typedef enum { VERDICT_INDEPENDENT, VERDICT_GUARDED, VERDICT_DEPENDENT, VERDICT_UNKNOWN } Verdict;

typedef enum {
    SHARE_INDEX,      /* the loop's own, declared outside it and not needed afterwards */
    SHARE_PRIVATE,    /* set before it is read in each iteration, and not needed afterwards */
    SHARE_LAST_VALUE, /* the same, but needed afterwards */
    SHARE_REDUCTION,
    SHARE_COPY, /* only read */
} Sharing;

typedef struct {
    const Symbol *variable;
    Sharing sharing;
    Reduction reduction;
} SharedScalar;

typedef struct {
    const Node *node;
    const char *text;
} ProofNote;

struct Proof {
    Verdict verdict;
    const char *reason; /* if it is dependent or unknown */
    VEC(ProofNote) notes;

    Guard guard;
    bool needs_iterations; /* OpenMP would get last values wrong if the loop had none */
    VEC(SharedScalar) scalars;
};

Proof *prove_loop(Analysis *analysis, const Loop *loop);

const char *verdict_name(Verdict verdict);

static inline bool is_parallel(const Proof *proof)
{
    return proof->verdict == VERDICT_INDEPENDENT || proof->verdict == VERDICT_GUARDED;
}

/* Steps of a proof. The first that fails gives the reason. */
void check_hazards(const Analysis *analysis, const Body *body, Proof *proof);
void refute_pair(const Unit *unit, Proof *proof, PairAnswer answer, const Access *write,
                 const Access *other);
void proof_refute(Proof *proof, Verdict verdict, const char *format, ...) PRINTF_LIKE(3, 4);
void proof_note(Proof *proof, const Node *node, const char *text);

#endif
