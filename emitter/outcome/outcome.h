/* outcome.h - The answer for every loop: what was proved, what was done, and why. */
#ifndef EMITTER_OUTCOME_OUTCOME_H
#define EMITTER_OUTCOME_OUTCOME_H

#include "emitter/plan.h"

/* Points at code that a reason speaks of. */
typedef struct {
    Span span;
    const char *text;
} OutcomeNote;

/* The bytes are formulas. */
typedef struct {
    const char *variant; /* NULL unless the loop is a region */
    const char *bytes_to, *bytes_from;
} DeviceOutcome;

typedef struct {
    Position keyword;
    Span span;        /* of the whole loop */
    const char *site; /* an id that survives edits elsewhere: "step:1.2" */
    const char *function;
    const char *verdict, *action, *reason;
    const char *restructuring; /* what was done, or NULL */
    bool is_tested;            /* rather than proved */
    DeviceOutcome device;
    VEC(OutcomeNote) notes;
    Assertions assertions; /* that the verdict or the action rests on */
} Outcome;

typedef VEC(Outcome) Outcomes;

/* Of a strict rule's match, unless that is a proposal. */
typedef struct {
    const Rule *rule;
    Span span;
    const char *message;
    bool replaced;
    const char *refusal; /* NULL if the kernel could be used */
} KernelOutcome;

typedef VEC(KernelOutcome) KernelOutcomes;

/* In source order. */
Outcomes loop_outcomes(const Plan *plan);
KernelOutcomes kernel_outcomes(const Plan *plan);

#endif
