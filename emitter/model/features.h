/* features.h - Describes a nest under a plan by numbers, for a model that has learnt from timings.
 * Most features follow from the nest alone, and are found once. The rest follow from the options
 * that its loops take. Trip counts that are not known stay symbols. */
#ifndef EMITTER_MODEL_FEATURES_H
#define EMITTER_MODEL_FEATURES_H

#include "emitter/model/feature.h"
#include "emitter/model/symbolic.h"
#include "emitter/plan.h"

typedef struct {
    const Symbolic *of[FEATURE_COUNT];
} Features;

typedef struct NestFacts NestFacts;

/* NULL if the loop could not be read. */
const NestFacts *describe_nest(Arena *arena, const Sites *sites, const Loop *root);

/* Is it only directives? Features say nothing of a kernel, or of other code that we would write. */
bool option_has_features(const Option *option);

/* A loop that is not in the map is serial. An option with an `offload` runs on the device. */
Features features_of(Arena *arena, const NestFacts *nest, const Map *option_of_loop, int threads);

FeatureValues features_at(const Features *features, const Sizes *sizes);

/* For each site, the features when all is serial, and what each of its options changes. */
void dump_features(Text *out, const Sites *sites);

#endif
