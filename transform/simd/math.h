/* math.h - Which calls of the math library can be made for a whole vector at once? */
#ifndef TRANSFORM_SIMD_MATH_H
#define TRANSFORM_SIMD_MATH_H

#include "analysis/analysis.h"
#include "transform/simd/lanes.h"

/* Adds the call to `lanes` if it needs anything there. False if it would keep the loop scalar. */
bool admit_math_call(const Analysis *analysis, const Node *call, bool is_in_callee, Lanes *lanes);

/* The vector version that any libmvec has, if the call may go to it under --fp=fast; else NULL. */
const VectorFunction *basic_vector_function(const Node *call);

#endif
