/* census.h - Counts the operations in the text of one iteration of a loop.
 * Inner loops are left out, and callees are counted in place. Each arm of a choice counts half.
 * The arithmetic of subscripts is left out too, since a compiler turns it into steps of pointers.
 */
#ifndef EMITTER_MODEL_CENSUS_H
#define EMITTER_MODEL_CENSUS_H

#include "analysis/program/world.h"
#include "emitter/model/feature.h"

typedef struct Loop Loop;

void take_census(const World *world, const Loop *loop, FeatureValues *counts);

#endif
