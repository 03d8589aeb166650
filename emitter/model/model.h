/* model.h - Predicts the seconds that a nest takes on one machine, from its features.
 * The network is given each feature and its logarithm, standardized, and gives the logarithm of the
 * time over a first guess. So it need not learn that twice the work takes twice as long. */
#ifndef EMITTER_MODEL_MODEL_H
#define EMITTER_MODEL_MODEL_H

#include "emitter/model/feature.h"
#include "emitter/model/network.h"

enum { INPUT_COUNT = 2 * FEATURE_COUNT };

typedef enum { MODEL_NETWORK, MODEL_LINEAR, MODEL_ANALYTIC, MODEL_KIND_COUNT } ModelKind;

typedef struct {
    double mean, deviation; /* an input that never varied has no deviation, and is not used */
    double least, greatest; /* in training */
} InputScale;

typedef struct Model Model;
struct Model {
    ModelKind kind; /* the analytic one has no network, and is never asked */
    const char *machine;
    bool is_for_device;
    int threads;
    InputScale scales[INPUT_COUNT];
    Network network;
};

const char *model_kind_name(ModelKind kind);

/* Before they are standardized. Input i + FEATURE_COUNT is the logarithm of input i. */
void model_inputs(const FeatureValues *features, double *inputs);

float standardized(const InputScale *scale, double input);

/* The seconds for which the network's output is 0. */
double unit_of_time(const FeatureValues *features);

/* Was it trained on features like these? If not, the first gives one that is to blame. */
Feature feature_out_of_range(const Model *model, const FeatureValues *features);
bool model_covers(const Model *model, const FeatureValues *features);

/* Positive and finite, whatever the weights are. */
void model_predict(const Model *model, const FeatureValues *features, size_t count,
                   double *seconds);

#endif
