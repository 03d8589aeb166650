/* atomic.h - Which location does the statement of an `atomic` directive touch, and how? */
#ifndef ANALYSIS_OPENACC_ATOMIC_H
#define ANALYSIS_OPENACC_ATOMIC_H

#include "analysis/openacc/construct.h"

typedef struct {
    const char *form;   /* "read", "write", "update" or "capture", as in OpenMP */
    const Node *target; /* NULL if the statement is not of that form */
    /* Not every OpenMP compiler takes it: `x = x + a + b`, or a type too wide for an instruction.
     */
    bool needs_lock;
} AccAtomic;

AccAtomic read_atomic(const AccConstruct *construct);

#endif
