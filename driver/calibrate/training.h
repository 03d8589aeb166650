/* training.h - Fits the network and the linear model to timings.
 * Both predict the logarithm of the time, from the same inputs. The same timings and seed give the
 * same weights. */
#ifndef DRIVER_CALIBRATE_TRAINING_H
#define DRIVER_CALIBRATE_TRAINING_H

#include "driver/calibrate/samples.h"
#include "emitter/model/model.h"

/* All timings of a kernel go to one part, since its sizes would give each other away. */
typedef struct {
    Timings training, validation, test; /* 72, 8 and 20 of 100 kernels */
    Timings held_out;                   /* whole families */
} Split;

Split split_timings(Arena *arena, const Timings *timings, const FamilySet *held_out, uint64_t seed);

/* Each sets the model's kind, scales and network. There must be a timing to train on. */
void fit_linear(Arena *arena, const Split *split, Model *model);

/* Hears how much of the training is done, from 0 to 1. */
typedef void TrainingWatcher(void *closure, double share);

/* By RMSprop. Of the weights on the way, it keeps those that do best on the validation timings. */
void fit_network(Arena *arena, const Split *split, uint64_t seed, TrainingWatcher *watcher,
                 void *closure, Model *model);

/* The seconds of each. */
double *predict_timings(Arena *arena, const Model *model, const Timings *timings);

#endif
