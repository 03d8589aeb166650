/* network.h - A multilayer perceptron with one output, and the gradient of its squared error.
 * Hidden units are rectified. With no hidden layer, it is a linear model. It always works on a
 * batch, with the examples side by side, which is a loop that any compiler vectorizes. */
#ifndef EMITTER_MODEL_NETWORK_H
#define EMITTER_MODEL_NETWORK_H

#include "support/algorithms/random.h"
#include "support/arena.h"

enum { BATCH_SIZE = 16, MAX_LAYERS = 8, MAX_LAYER_WIDTH = 1024 };

typedef struct {
    int layer_count;
    int widths[MAX_LAYERS + 1]; /* of the input, then of each layer; the last is 1 */
    float *weights;             /* for each unit of each layer: one for each input, then its bias */
} Network;

/* The values of one unit. */
typedef struct {
    float of[BATCH_SIZE];
} Batch;

size_t network_weight_count(const Network *network);

/* With the input's. */
size_t network_unit_count(const Network *network);

/* Gives it weights after Glorot and Bengio (2010), and biases of 0. */
void network_initialize(Arena *arena, Network *network, Random *random);

/* `units` begins with the inputs. Sets the others, and gives the last. */
const Batch *network_forward(const Network *network, Batch *units);

/* After network_forward(): sets the derivative by each weight of a loss, given its derivative by
 * each output. `errors` is scratch of the size of `units`. */
void network_backward(const Network *network, const Batch *units, const Batch *by_output,
                      Batch *errors, float *gradient);

#endif
