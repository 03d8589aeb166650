#include "emitter/model/model.h"

#include <math.h>

/* A tally of less than this for each operation is as good as none; but starting a team takes as
 * long as thousands of operations do. */
static const double NEGLIGIBLE = 0.01, NEGLIGIBLE_STARTS = 1e-7;

/* A first guess for any machine, which the network corrects. */
static const double SECONDS_PER_OPERATION = 6e-11, OPERATIONS_PER_TEAM = 15000;

/* As logarithms: how far a feature may lie outside those of training, and the largest output. */
static const double SLACK = 0.7, WILDEST = 50;

const char *model_kind_name(ModelKind kind)
{
    static const char *const names[] = {"network", "linear", "analytic"};
    return names[kind];
}

void model_inputs(const FeatureValues *features, double *inputs)
{
    const double work = fmax(features->of[FEATURE_WORK], 1);
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++) {
        const bool is_start =
            feature == FEATURE_TEAMS || feature == FEATURE_LAUNCHES || feature == FEATURE_HANDOVERS;
        const bool is_tally = feature_is_tally(feature);
        inputs[feature] = features->of[feature] / (is_tally ? work : 1);
        inputs[feature + FEATURE_COUNT] = log(inputs[feature] + (is_start   ? NEGLIGIBLE_STARTS
                                                                 : is_tally ? NEGLIGIBLE
                                                                            : 1));
    }
}

float standardized(const InputScale *scale, double input)
{
    const double bounded = fmin(fmax(input, scale->least), scale->greatest);
    return scale->deviation > 0
               ? (float)fmin(fmax((bounded - scale->mean) / scale->deviation, -WILDEST), WILDEST)
               : 0;
}

double unit_of_time(const FeatureValues *features)
{
    return SECONDS_PER_OPERATION * (fmax(features->of[FEATURE_SPAN], 1) +
                                    OPERATIONS_PER_TEAM * features->of[FEATURE_TEAMS]);
}

Feature feature_out_of_range(const Model *model, const FeatureValues *features)
{
    double inputs[INPUT_COUNT];
    model_inputs(features, inputs);
    for (int input = FEATURE_COUNT; input < INPUT_COUNT; input++) {
        const InputScale *scale = &model->scales[input];
        const double slack = scale->deviation > 0 ? SLACK : 0.01;
        if (!(inputs[input] >= scale->least - slack && inputs[input] <= scale->greatest + slack))
            return (Feature)(input - FEATURE_COUNT);
    }
    return FEATURE_COUNT;
}

bool model_covers(const Model *model, const FeatureValues *features)
{
    return feature_out_of_range(model, features) == FEATURE_COUNT;
}

void model_predict(const Model *model, const FeatureValues *features, size_t count, double *seconds)
{
    Arena scratch = {0};
    Batch *units = ARENA_ARRAY(&scratch, Batch, network_unit_count(&model->network));
    for (size_t first = 0; first < count; first += BATCH_SIZE) {
        const size_t size = count - first < BATCH_SIZE ? count - first : BATCH_SIZE;
        for (size_t i = 0; i < size; i++) {
            double inputs[INPUT_COUNT];
            model_inputs(&features[first + i], inputs);
            for (int input = 0; input < INPUT_COUNT; input++)
                units[input].of[i] = standardized(&model->scales[input], inputs[input]);
        }
        const Batch *output = network_forward(&model->network, units);
        for (size_t i = 0; i < size; i++)
            seconds[first + i] = unit_of_time(&features[first + i]) *
                                 exp(fmax(fmin(output->of[i], WILDEST), -WILDEST));
    }
    arena_free(&scratch);
}
