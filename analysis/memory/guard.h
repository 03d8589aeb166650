/* guard.h - What must be checked at run time, before a loop, for its proof to hold.
 * Checks are evaluated in order and stop at the first that fails. A check is admitted only if it
 * is safe to evaluate there: `p->n` must not be read unless the loop itself would read it.
 * A function that gives false may have added checks; the caller drops them or gives up. */
#ifndef ANALYSIS_MEMORY_GUARD_H
#define ANALYSIS_MEMORY_GUARD_H

#include "analysis/memory/place.h"
#include "ast/unit.h"

/* Elements `first` to `last` of the array `place`; or, with no `first`, all of `place`. With a
 * `first_row`, `place` is a table of pointers, and it is those elements of each of these rows. */
typedef struct {
    const Place *place;
    const Poly *first, *last;
    const Poly *first_row, *last_row;
} Footprint;

typedef enum {
    CHECK_NOT_NEGATIVE,  /* poly >= 0 */
    CHECK_EITHER,        /* poly >= 0 or other >= 0 */
    CHECK_ZERO,          /* poly == 0 */
    CHECK_NOT_ZERO,      /* poly != 0 */
    CHECK_APART,         /* the footprints share no byte */
    CHECK_APART_OR_SAME, /* or else their places are the same array, with elements of one size */
    CHECK_DIFFERENT,     /* the places of the footprints begin at different addresses */

    /* These scan a table, all of whose entries they may read. They come last. */
    CHECK_ROWS_APART, /* No two rows of the first footprint share a byte, and none shares one with
                       * the second, which may be flat or absent. If both have the same place, a row
                       * may meet the row of the same number. Either may be empty. */
    CHECK_INJECTIVE,  /* the integers in the first footprint all differ */
    CHECK_MONOTONIC,  /* none of them is below the one before it */
} CheckKind;

typedef struct {
    CheckKind kind;
    const Poly *poly, *other;
    Footprint footprints[2];
} Check;

typedef struct {
    const Unit *unit;
    Arena *arena; /* polynomials are copied here */
    VEC(Check) checks;
    Map vouched; /* atoms that the guard's maker knows to be safe after the checks so far */
} Guard;

Guard guard_new(const Unit *unit);
Guard guard_copy(const Guard *guard);

/* Keeps only the stronger of n >= 1 and n >= 8. For a guard that is complete. */
void guard_simplify(Guard *guard);

/* Makes it safe to evaluate the polynomial after the checks so far. */
bool guard_admit(Guard *guard, const Poly *poly);
bool guard_admit_place(Guard *guard, const Place *place);
bool guard_admit_footprint(Guard *guard, Footprint footprint);

/* Could poly >= 0 hold, in some build, when the checks so far do? */
bool guard_allows(const Guard *guard, const Poly *poly);

bool guard_not_negative(Guard *guard, const Poly *poly);
bool guard_zero(Guard *guard, const Poly *poly, bool is_zero);
bool guard_either_not_negative(Guard *guard, const Poly *a, const Poly *b);
bool guard_assumptions(Guard *guard, const Assumption *assumptions);

/* Each constant in the polynomial has the value that it has in this build. */
bool guard_pin_constants(Guard *guard, const Poly *poly);

/* Each iteration of the outermost loop runs the body of `range`, and there is such an iteration. */
bool guard_runs(Guard *guard, const Range *range);

/* a[i - 1] and a[i + 1] need only one check, of the two ranges together. False, with `wide` in any
 * state, if it is not known which reaches further. */
bool footprint_widen(const Guard *guard, Footprint *wide, Footprint other);

/* A check of one of the kinds that have footprints. */
bool guard_footprints(Guard *guard, CheckKind kind, Footprint a, Footprint b);

/* Adds the checks of `other` that it does not make yet. */
bool guard_include(Guard *guard, const Guard *other);

/* Adds what the checks so far make sure of. */
void system_add_checks(System *system, const Guard *guard);

/* In words and formulas, for dumps and reasons. */
const char *guard_text(const Guard *guard);

#endif
