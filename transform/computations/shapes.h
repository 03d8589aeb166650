/* shapes.h - The rules that have no kernel, since restructuring finds an expert's order for them.
 */
#ifndef TRANSFORM_COMPUTATIONS_SHAPES_H
#define TRANSFORM_COMPUTATIONS_SHAPES_H

#include "transform/site.h"

/* After all options have been offered. */
void recognize_shapes(const Sites *sites);

#endif
