/* passes.h - The text of a loop that runs in two passes; see analysis/running/running.h. */
#ifndef TRANSFORM_REGION_PASSES_H
#define TRANSFORM_REGION_PASSES_H

#include "analysis/running/running.h"
#include "transform/site.h"

/* The names that this text shares with emitter/region/passes.c. */
#define PASS_SUM "c2omp_sum"
#define PASS_KEY "c2omp_key"
#define PASS_BINS "c2omp_bins"
#define PASS_CURSORS "c2omp_cursors"

typedef struct {
    int depth;
    const char *text;
    bool is_update;
    const char *key; /* of an update, if there is a sum for each key */
} PassLine;

typedef struct {
    Span span;
    const char *text;
} Respelling;

/* A histogram whose counts spare a later scatter its first pass. */
typedef struct {
    const Site *histogram, *scatter;
    int64_t shift; /* by which the histogram's keys are greater */
} Handover;

struct Passes {
    const RunningSum *sum;

    VEC(PassLine) first_body;
    const char *total;     /* of a filter that counts all first */
    const char *key_limit; /* that all keys lie below, if that is known; they are not negative */
    const char *table;     /* the address of the sum for key 0, and the bytes to the next */
    const char *origins;   /* the table that slots are counted from, and the pitch; or 0 for each */
    bool may_cancel; /* a bin can come back to 0, and its key must not escape the late checks */

    VEC(Respelling) second_body; /* edits of the user's */
    VEC(Span) streams;           /* the slots that are worth a prefetch */

    const Handover *handover; /* that it takes part in, or NULL */
    const char *counts;       /* the variable for that, if the plan has both loops; see counts.h */

    int least_threads, most_threads;
    double keys_per_trip; /* how far a block's keys may spread before a table stops paying */
};

/* Fills in the text. Gives the reason why it cannot be written, or NULL. */
const char *spell_passes(const Analysis *analysis, const Loop *loop, Passes *passes);

#endif
