/* shape.h - Which well-known computation does a nest have the shape of?
 * A shape is told by loops, subscripts and operators. It proves nothing: what is then done to the
 * nest keeps its statements, and is checked as for any other. */
#ifndef ANALYSIS_SHAPES_SHAPE_H
#define ANALYSIS_SHAPES_SHAPE_H

#include "analysis/proof.h"

typedef enum {
    SHAPE_NONE,
    SHAPE_MATVEC,
    SHAPE_TRIANGULAR_PRODUCT,
    SHAPE_TRIANGULAR_SOLVE,
    SHAPE_LU,
    SHAPE_CHOLESKY,
    SHAPE_GRAM_SCHMIDT,
    SHAPE_TRANSPOSE,
    SHAPE_FORCES,
    SHAPE_TRIDIAGONAL,
    SHAPE_STENCIL,
    SHAPE_COUNT
} Shape;

Shape shape_of(const Analysis *analysis, const Loop *loop);

/* algebra.c: those that are sums of products. */
Shape algebraic_shape(const Analysis *analysis, const Loop *loop);

#endif
