#include "emitter/model/network.h"

#include <math.h>

static size_t weights_in_layer(const Network *network, int layer)
{
    return (size_t)(network->widths[layer] + 1) * (size_t)network->widths[layer + 1];
}

size_t network_weight_count(const Network *network)
{
    size_t count = 0;
    for (int layer = 0; layer < network->layer_count; layer++)
        count += weights_in_layer(network, layer);
    return count;
}

size_t network_unit_count(const Network *network)
{
    size_t count = 0;
    for (int layer = 0; layer <= network->layer_count; layer++)
        count += (size_t)network->widths[layer];
    return count;
}

void network_initialize(Arena *arena, Network *network, Random *random)
{
    float *weight = network->weights = ARENA_ARRAY(arena, float, network_weight_count(network));
    for (int layer = 0; layer < network->layer_count; layer++) {
        const int inputs = network->widths[layer], outputs = network->widths[layer + 1];
        const double bound = sqrt(6.0 / (inputs + outputs));
        for (int unit = 0; unit < outputs; unit++, weight++)
            for (int input = 0; input < inputs; input++)
                *weight++ = (float)(bound * (2 * random_fraction(random) - 1));
    }
}

/* Written out in quarters, so that the sums stay in registers even if nothing is unrolled. */
static Batch weighted_sum(const Batch *units, int count, const float *weights, size_t stride)
{
    enum { QUARTER = BATCH_SIZE / 4 };
    Batch sum = {{0}};
    for (int unit = 0; unit < count; unit++) {
        const float weight = weights[(size_t)unit * stride], *values = units[unit].of;
        for (int i = 0; i < QUARTER; i++) {
            sum.of[i] += weight * values[i];
            sum.of[i + QUARTER] += weight * values[i + QUARTER];
            sum.of[i + 2 * QUARTER] += weight * values[i + 2 * QUARTER];
            sum.of[i + 3 * QUARTER] += weight * values[i + 3 * QUARTER];
        }
    }
    return sum;
}

static float dot_product(const Batch *a, const Batch *b)
{
    enum { QUARTER = BATCH_SIZE / 4 };
    float parts[QUARTER];
    for (int i = 0; i < QUARTER; i++)
        parts[i] = a->of[i] * b->of[i] + a->of[i + QUARTER] * b->of[i + QUARTER] +
                   a->of[i + 2 * QUARTER] * b->of[i + 2 * QUARTER] +
                   a->of[i + 3 * QUARTER] * b->of[i + 3 * QUARTER];
    return (parts[0] + parts[2]) + (parts[1] + parts[3]);
}

const Batch *network_forward(const Network *network, Batch *units)
{
    const float *weights = network->weights;
    for (int layer = 0; layer < network->layer_count; layer++) {
        const int inputs = network->widths[layer];
        const float least = layer + 1 < network->layer_count ? 0 : -INFINITY;
        for (int unit = 0; unit < network->widths[layer + 1]; unit++, weights += inputs + 1) {
            Batch sum = weighted_sum(units, inputs, weights, 1);
            for (int i = 0; i < BATCH_SIZE; i++) {
                const float value = sum.of[i] + weights[inputs];
                sum.of[i] = value < least ? least : value;
            }
            units[inputs + unit] = sum;
        }
        units += inputs;
    }
    return units;
}

void network_backward(const Network *network, const Batch *units, const Batch *by_output,
                      Batch *errors, float *gradient)
{
    size_t first_output = network_unit_count(network) - 1,
           first_weight = network_weight_count(network);
    errors[first_output] = *by_output;
    for (int layer = network->layer_count - 1; layer >= 0; layer--) {
        const int inputs = network->widths[layer], outputs = network->widths[layer + 1];
        const size_t first_input = first_output - (size_t)inputs;
        first_weight -= weights_in_layer(network, layer);
        float *slope = gradient + first_weight;
        for (int unit = 0; unit < outputs; unit++) {
            const Batch error = errors[first_output + (size_t)unit];
            for (int input = 0; input < inputs; input++)
                *slope++ = dot_product(&error, &units[first_input + (size_t)input]);
            *slope = 0;
            for (int i = 0; i < BATCH_SIZE; i++)
                *slope += error.of[i];
            slope++;
        }
        for (size_t input = 0; layer && input < (size_t)inputs; input++) {
            Batch sum = weighted_sum(errors + first_output, outputs,
                                     network->weights + first_weight + input, (size_t)inputs + 1);
            for (int i = 0; i < BATCH_SIZE; i++)
                sum.of[i] = units[first_input + input].of[i] > 0 ? sum.of[i] : 0;
            errors[first_input + input] = sum;
        }
        first_output = first_input;
    }
}
