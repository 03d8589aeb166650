/* trusted.h - Looks a loop's assertions up, for the proofs that rest on them. */
#ifndef ANALYSIS_ASSERTIONS_TRUSTED_H
#define ANALYSIS_ASSERTIONS_TRUSTED_H

#include "analysis/body/body.h"
#include "analysis/memory/guard.h"

/* The first of that kind with the operand, which is C as anyone spaces it; any, for NULL. */
const Assertion *find_assertion(const Loop *loop, AssertionKind kind, const char *operand);

bool names_base(const Assertion *assertion, Base base);

/* Adds the assertion to the list, once. */
void rest_on(Arena *arena, Assertions *used, const Assertion *assertion);

/* Adds what `assume` says of the loop's invariants; false if that is nothing. `used` may be NULL.
 */
bool system_add_assumed(System *system, const Loop *loop, Assertions *used, Arena *arena);

/* Drops the checks that `assume` makes needless. */
void drop_assumed_checks(Guard *guard, const Loop *loop, Assertions *used);

#endif
