/* feature.h - The rows of features.def. */
#ifndef EMITTER_MODEL_FEATURE_H
#define EMITTER_MODEL_FEATURE_H

#include <stdbool.h>

typedef enum {
#define FEATURE(id, name, kind) FEATURE_##id,
#include "emitter/model/features.def"
#undef FEATURE
    FEATURE_COUNT
} Feature;

typedef struct {
    double of[FEATURE_COUNT];
} FeatureValues;

const char *feature_name(Feature feature);
bool feature_is_tally(Feature feature);

#endif
