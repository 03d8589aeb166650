/* atomic.h - Which location does the statement of an `atomic` directive touch, and how? */
#ifndef ANALYSIS_OPENACC_ATOMIC_H
#define ANALYSIS_OPENACC_ATOMIC_H

#include "analysis/openacc/construct.h"
#include "analysis/scalars/usage.h"

typedef struct {
    const char *form;   /* "read", "write", "update" or "capture", as in OpenMP */
    const Node *target; /* NULL if the statement is not of that form */
    /* Not every OpenMP compiler takes it: `x = x + a + b`, or a type too wide for an instruction.
     */
    bool needs_lock;
} AccAtomic;

AccAtomic read_atomic(const AccConstruct *construct);

/* The target of `atomic capture` counts, but what it captures into does not. */
size_t count_atomic_writes(const AccConstructs *constructs, Writes writes);

#endif
