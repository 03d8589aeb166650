/* projection.h - What do constraints say once a variable may have any value?
 * From k <= i and i <= n follows k <= n (Fourier-Motzkin). Unlike the solver, this keeps what it
 * finds, as polynomials that are not negative. */
#ifndef TRANSFORM_RESTRUCTURE_FINISH_PROJECTION_H
#define TRANSFORM_RESTRUCTURE_FINISH_PROJECTION_H

#include "transform/restructure/tree.h"

/* The variable's coefficient. */
int64_t slope_of(const Poly *poly, const Range *variable);

/* Of two that differ by a constant, only the stronger is kept. NULL is passed over. */
void add_constraint(Arena *arena, Polys *constraints, const Poly *poly);

/* The result may allow more than it should, and then `*is_exact` is cleared. */
Polys project(Arena *arena, const Polys *constraints, const Range *variable, bool *is_exact);

#endif
