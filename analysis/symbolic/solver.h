/* solver.h - Can a system of linear constraints hold over the integers?
 * 2i = 2j + 1 cannot, nor can i < j with j <= i. A product such as n*m counts as one more unknown.
 * "No" is a proof. "It may" is also the answer when numbers overflow or the system is too large. */
#ifndef ANALYSIS_SYMBOLIC_SOLVER_H
#define ANALYSIS_SYMBOLIC_SOLVER_H

#include "analysis/symbolic/poly.h"

typedef struct {
    const Poly *poly;
    bool is_equation; /* poly = 0, rather than poly >= 0 */
} Constraint;

typedef struct {
    Arena *arena;
    Constancy trusted; /* constants that promise this much stand for their values */
    VEC(Constraint) constraints;
} System;

/* An unknown polynomial constrains nothing. */
void system_add_not_negative(System *system, const Poly *poly);
void system_add_zero(System *system, const Poly *poly);

bool system_may_hold(const System *system);

/* Would it still be able to, with poly >= 0 added? */
bool system_allows(const System *system, const Poly *poly);

/* Does poly >= 0 follow from it? */
bool system_implies(const System *system, const Poly *poly);

/* Does the polynomial have just one value? Only values of moderate size are found. */
bool system_fixes(const System *system, const Poly *poly, int64_t *value);

#endif
