#include "driver/calibrate/training.h"

#include <math.h>
#include <string.h>

enum { TEST_PERCENT = 20, VALIDATION_PERCENT = 8 };

/* The split */

Split split_timings(Arena *arena, const Timings *timings, const FamilySet *held_out, uint64_t seed)
{
    /* Steps of the golden ratio give each part its share, however few kernels there are. */
    const double step = 0.6180339887498949;
    double place = random_fraction(&(Random){seed});
    Split split = {0};
    Timings *part = NULL;
    FOR_EACH(const Timing, timing, *timings) {
        if (held_out->has[timing->family]) {
            part = &split.held_out;
        } else if (!part || timing->family != timing[-1].family ||
                   timing->kernel != timing[-1].kernel) {
            place = fmod(place + step, 1);
            part = !split.training.count                             ? &split.training
                   : 100 * place < TEST_PERCENT                      ? &split.test
                   : 100 * place < TEST_PERCENT + VALIDATION_PERCENT ? &split.validation
                                                                     : &split.training;
        }
        VEC_PUSH(arena, *part, *timing);
    }
    return split;
}

/* Examples */

typedef struct {
    float inputs[INPUT_COUNT];
    float target;
} Example;

static void find_scales(const Timings *timings, InputScale *scales)
{
    double inputs[INPUT_COUNT], squares[INPUT_COUNT] = {0};
    for (int i = 0; i < INPUT_COUNT; i++)
        scales[i] = (InputScale){.least = INFINITY, .greatest = -INFINITY};
    for (size_t seen = 1; seen <= timings->count; seen++) {
        model_inputs(&timings->items[seen - 1].features, inputs);
        for (int i = 0; i < INPUT_COUNT; i++) { /* Welford's recurrence */
            InputScale *scale = &scales[i];
            const double change = inputs[i] - scale->mean;
            scale->mean += change / (double)seen;
            squares[i] += change * (inputs[i] - scale->mean);
            scale->deviation = sqrt(squares[i] / (double)seen);
            scale->least = fmin(scale->least, inputs[i]);
            scale->greatest = fmax(scale->greatest, inputs[i]);
        }
    }
}

static const Example *make_examples(Arena *arena, const Timings *timings, const Model *model)
{
    Example *examples = ARENA_ARRAY(arena, Example, timings->count);
    for (size_t at = 0; at < timings->count; at++) {
        const Timing *timing = &timings->items[at];
        double inputs[INPUT_COUNT];
        model_inputs(&timing->features, inputs);
        for (int i = 0; i < INPUT_COUNT; i++)
            examples[at].inputs[i] = standardized(&model->scales[i], inputs[i]);
        examples[at].target = (float)log(timing->seconds / unit_of_time(&timing->features));
    }
    return examples;
}

/* The linear model */

enum { UNKNOWNS = INPUT_COUNT + 1 };

/* Keeps the equations solvable although some inputs follow from others. */
static const double RIDGE = 1e-3;

/* The last column is the right side, and becomes the solution. A positive definite matrix needs no
 * pivoting. */
static void solve(double (*rows)[UNKNOWNS + 1])
{
    for (int pivot = 0; pivot < UNKNOWNS; pivot++)
        for (int row = 0; row < UNKNOWNS; row++) {
            const double factor = row == pivot ? 0 : rows[row][pivot] / rows[pivot][pivot];
            for (int column = pivot; column <= UNKNOWNS; column++)
                rows[row][column] -= factor * rows[pivot][column];
        }
    for (int row = 0; row < UNKNOWNS; row++)
        rows[row][UNKNOWNS] /= rows[row][row];
}

void fit_linear(Arena *arena, const Split *split, Model *model)
{
    Arena scratch = {0};
    find_scales(&split->training, model->scales);
    const Example *examples = make_examples(&scratch, &split->training, model);
    double(*rows)[UNKNOWNS + 1] = arena_alloc(&scratch, UNKNOWNS * sizeof *rows);
    for (const Example *example = examples; example < examples + split->training.count; example++) {
        double values[UNKNOWNS + 1] = {[INPUT_COUNT] = 1, [UNKNOWNS] = example->target};
        for (int i = 0; i < INPUT_COUNT; i++)
            values[i] = example->inputs[i];
        for (int row = 0; row < UNKNOWNS; row++)
            for (int column = 0; column <= UNKNOWNS; column++)
                rows[row][column] += values[row] * values[column];
    }
    for (int i = 0; i < INPUT_COUNT; i++)
        rows[i][i] += RIDGE * (double)split->training.count;
    solve(rows);
    model->kind = MODEL_LINEAR;
    model->network = (Network){1, {INPUT_COUNT, 1}, ARENA_ARRAY(arena, float, UNKNOWNS)};
    for (int i = 0; i < UNKNOWNS; i++)
        model->network.weights[i] = (float)rows[i][UNKNOWNS];
    arena_free(&scratch);
}

/* The network. docs/model.md says where this departs from the paper, and why. */

enum { WIDTH = 32, MOST_EPOCHS = 150, MOST_STEPS = 40000, CHECKS = 10 };

static const double FIRST_RATE = 2e-3, WEIGHT_DECAY = 0.3;

/* In standard deviations. Blurred inputs keep it from telling the families apart by details. */
static const double BLUR = 0.25;

/* As a logarithm. A larger error pulls no harder, since the timing may have been disturbed. */
static const float LARGE_ERROR = 0.2f;

/* Of RMSprop's running mean. TINY keeps what dwindles clear of denormal numbers, which are slow. */
static const float MEMORY = 0.99f, TINY = 1e-16f;

typedef struct {
    const Example *examples;
    size_t example_count;
    Model *model;
    Random random;
    Batch *units, *errors;
    float *gradient, *mean_squares;
} Trainer;

/* Sets the inputs, and gives the targets. */
static Batch draw_batch(Trainer *trainer)
{
    Batch targets;
    for (int i = 0; i < BATCH_SIZE; i++) {
        const Example *example =
            &trainer->examples[random_below(&trainer->random, trainer->example_count)];
        targets.of[i] = example->target;
        for (int input = 0; input < INPUT_COUNT; input++) {
            const double noise = trainer->model->scales[input].deviation > 0
                                     ? BLUR * sqrt(12) * (random_fraction(&trainer->random) - 0.5)
                                     : 0;
            trainer->units[input].of[i] = example->inputs[input] + (float)noise;
        }
    }
    return targets;
}

static void take_step(Trainer *trainer, double rate)
{
    const Network *network = &trainer->model->network;
    const Batch targets = draw_batch(trainer), *outputs = network_forward(network, trainer->units);
    Batch slopes; /* of Huber's loss */
    for (int i = 0; i < BATCH_SIZE; i++)
        slopes.of[i] =
            fminf(fmaxf(outputs->of[i] - targets.of[i], -LARGE_ERROR), LARGE_ERROR) / BATCH_SIZE;
    network_backward(network, trainer->units, &slopes, trainer->errors, trainer->gradient);

    const size_t count = network_weight_count(network);
    const float kept = (float)(1 - rate * WEIGHT_DECAY), stride = (float)rate;
    for (size_t i = 0; i < count; i++) {
        const float slope = trainer->gradient[i];
        const float square =
            MEMORY * trainer->mean_squares[i] + (1 - MEMORY) * slope * slope + TINY;
        trainer->mean_squares[i] = square;
        network->weights[i] = kept * network->weights[i] - stride * slope / sqrtf(square) + TINY;
    }
}

double *predict_timings(Arena *arena, const Model *model, const Timings *timings)
{
    FeatureValues *features = ARENA_ARRAY(arena, FeatureValues, timings->count);
    double *seconds = ARENA_ARRAY(arena, double, timings->count);
    for (size_t i = 0; i < timings->count; i++)
        features[i] = timings->items[i].features;
    model_predict(model, features, timings->count, seconds);
    return seconds;
}

static double total_error(Arena *arena, const Model *model, const Timings *timings)
{
    const double *seconds = predict_timings(arena, model, timings);
    double sum = 0;
    for (size_t i = 0; i < timings->count; i++)
        sum += fabs(log(seconds[i] / timings->items[i].seconds));
    return sum;
}

void fit_network(Arena *arena, const Split *split, uint64_t seed, TrainingWatcher *watcher,
                 void *closure, Model *model)
{
    Arena scratch = {0};
    Network *network = &model->network;
    model->kind = MODEL_NETWORK;
    find_scales(&split->training, model->scales);
    *network = (Network){5, {INPUT_COUNT, 2 * WIDTH, 4 * WIDTH, 2 * WIDTH, WIDTH, 1}, NULL};
    const size_t weight_count = network_weight_count(network),
                 unit_count = network_unit_count(network);
    Trainer trainer = {make_examples(&scratch, &split->training, model),
                       split->training.count,
                       model,
                       {seed},
                       ARENA_ARRAY(&scratch, Batch, unit_count),
                       ARENA_ARRAY(&scratch, Batch, unit_count),
                       ARENA_ARRAY(&scratch, float, weight_count),
                       ARENA_ARRAY(&scratch, float, weight_count)};
    network_initialize(&scratch, network, &trainer.random);
    float *best = ARENA_ARRAY(arena, float, weight_count);
    double least_error = INFINITY;
    const double all_steps =
        fmin(MOST_EPOCHS * (double)split->training.count / BATCH_SIZE, MOST_STEPS);
    const int steps = (int)ceil(all_steps / CHECKS);
    for (int check = 0; check < CHECKS; check++) {
        watcher(closure, (double)check / CHECKS);
        for (int step = 0; step < steps; step++)
            take_step(&trainer, FIRST_RATE * (1 - (check + (double)step / steps) / CHECKS));
        const double error = total_error(&scratch, model, &split->validation);
        if (error <= least_error) {
            least_error = error;
            memcpy(best, network->weights, weight_count * sizeof *best);
        }
    }
    network->weights = best;
    arena_free(&scratch);
}
