/* survey.h - Is an iteration made only of what vectors can do?
 * A compiler turns branches into selects by running both arms for all lanes. What an arm holds
 * decides whether it can: arithmetic that may raise an exception, and loads and stores, need masks.
 * Small callees are read as if they were inlined. */
#ifndef TRANSFORM_SIMD_SURVEY_H
#define TRANSFORM_SIMD_SURVEY_H

#include "analysis/loops/loop.h"
#include "transform/simd/lanes.h"

typedef struct {
    bool branches;
    bool masks_memory, masks_arithmetic;
    bool skips_one;   /* `if (j == i) continue;`, or `if (j != i)` round the rest */
    bool discretizes; /* it compares a floating-point number, or makes an integer of one */
    VEC(const Node *) invariant_reads; /* from memory, in its own text, by every iteration */
} Survey;

/* False if it is not. Also lists the calls and conditional sums in `lanes`. */
bool survey_loop(const Analysis *analysis, const Loop *loop, Survey *survey, Lanes *lanes);

#endif
