/* helpers.h - The small functions that generated code calls, from emitter/templates.
 * Each of these adds its template to the prologue, once, and gives the name that it got there. The
 * template's other names begin with that one. */
#ifndef EMITTER_PROLOGUE_HELPERS_H
#define EMITTER_PROLOGUE_HELPERS_H

#include "emitter/prologue/prologue.h"

const char *helper_team(Prologue *prologue);
const char *helper_alone(Prologue *prologue);
const char *helper_cut(Prologue *prologue);
const char *helper_stage(Prologue *prologue);
const char *helper_rows(Prologue *prologue);
const char *helper_disjoint(Prologue *prologue);
const char *helper_copy(Prologue *prologue);
const char *helper_ascend(Prologue *prologue, const Type *entry);
const char *helper_differ(Prologue *prologue, const Type *entry);
const char *helper_balance(Prologue *prologue, const Type *entry);
const char *helper_accumulate(Prologue *prologue, Reduction reduction, const Type *number);
const char *helper_tally(Prologue *prologue, const Type *number);
const char *helper_merge(Prologue *prologue, const Type *number);
const char *helper_handover(Prologue *prologue, const Type *number);
const char *helper_cursors(Prologue *prologue, const Type *number);

/* An expression that is true outside every team of threads. */
const char *write_alone_test(Prologue *prologue);

/* The value that a reduction leaves unchanged. */
const char *write_identity(Arena *arena, Reduction reduction, const Type *number);

/* `whole` with `part` folded in; both must be operands without side effects. */
const char *write_combined(Arena *arena, Reduction reduction, const char *whole, const char *part);

#endif
