/* writer.h - What the parts of the writer of pairs share.
 * In the code that they write, quantity 7 is `v7`, and `row7` keeps it for a later level. Term 2 is
 * added up in `sum2`, or else may wait in `out2` to be added to a column. The numbers of cell 3 are
 * at `cell3`, `step3` bytes apart; or that is a table of pointers, and they lie `step3` bytes after
 * each. They may be gathered in `in3`. */
#ifndef EMITTER_PAIRS_WRITER_H
#define EMITTER_PAIRS_WRITER_H

#include "emitter/prologue/filling.h"
#include "emitter/prologue/prologue.h"

typedef struct {
    Arena *arena;
    Prologue *prologue;
    const Pairs *pairs;
    const char *macros;  /* the prefix of those in templates/computations/sampler.c */
    StringVec rows;      /* arrays with a number for each partner of a block */
    Text locals, levels; /* holes of the frame */
} PairsWriter;

/* Integers are added unsigned, since a sum in another order may overflow. */
static inline const char *type_of_sum(const PairTerm *term)
{
    return term->value->type->kind == TYPE_FLOATING ? term->value->type->name : "unsigned long";
}

/* level.c. What becomes of the partners of a block that have come this far. */
void write_level(PairsWriter *writer, int level);

#endif
