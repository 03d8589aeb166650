/* copy.h - When iterations meet in memory, would a copy for each thread keep them apart?
 * It would for scratch, which each iteration writes before it reads, and for an accumulator, which
 * is only ever added to. */
#ifndef ANALYSIS_COPIES_COPY_H
#define ANALYSIS_COPIES_COPY_H

#include "analysis/copies/coverage.h"
#include "analysis/proof.h"

/* All the accesses of a loop to one base. */
typedef struct {
    Base base;
    AccessVec accesses;
    bool is_written, is_read;
    bool has_copy; /* or atomic updates */
} Group;

typedef struct {
    Analysis *analysis;
    const Loop *loop;
    const Range *unit; /* whose iterations are dealt out to threads */
    Proof *proof;
    DependenceTest test;
    const char *advice; /* why the last attempt at a copy failed, to follow a reason; or NULL */
    bool is_nearly_scratch;
} Prover;

/* proof.c: what comes before a proof looks at variables and memory, and what comes after. */
Prover start_proof(Analysis *analysis, const Loop *loop, Order order);
void finish_proof(const Prover *prover);

/* Each adds to `proof->copies`, or leaves the proof as it was. */
bool copy_scratch(Prover *prover, const Group *group);
bool copy_asserted(Prover *prover, const Group *group);

/* For what a rehearsal will show to be scratch, with the same bytes written in each iteration.
 * Behind a pointer, those end at element `last`. */
bool copy_rehearsed(Prover *prover, Base base, const Poly *last);

/* accumulators.c: the same for a group that is only added to. */
bool copy_accumulators(Prover *prover, const Group *group);

/* For one number at an invariant place, such as `stats.total`. */
bool copy_one_accumulator(Prover *prover, const Group *group, const Place *place);

/* atomic.c: adds to `proof->atomics` instead. `written` is where two iterations may meet. */
bool update_atomically(Prover *prover, const Group *group, const Place *written);

/* What those are made of. */

/* Sets `advice`, and gives false. */
bool advise(Prover *prover, const char *format, ...) PRINTF_LIKE(2, 3);

void add_copy_mention(Arena *arena, Copy *copy, Map *seen, Mention mention);

/* Where it is, and how the loop gets at it. */
bool describe_copy(Prover *prover, const Group *group, Copy *copy);

/* Adds the copy if it is sound. If not, the guard goes back to `mark` checks. */
bool keep_copy(Prover *prover, const Copy *copy, bool is_sound, size_t mark);

#endif
