/* statistics.h - What a few noisy timings say. */
#ifndef DRIVER_TRIAL_STATISTICS_H
#define DRIVER_TRIAL_STATISTICS_H

#include "support/vec.h"

#include <stdbool.h>

typedef VEC(double) Sample;

typedef struct {
    double least, median, greatest;
    double sure; /* the true median is no less, 19 times in 20; of under five values, the least */
} Summary;

/* Of at least one value. */
Summary summarize(Arena *arena, const Sample *sample);

/* Of `slow` over `fast`, round by round: the two times of a round share the machine's mood. */
Summary summarize_gain(Arena *arena, const Sample *slow, const Sample *fast);

/* Is the gain large enough to be worth having, if it is real? */
bool is_worth_having(Summary gain);

/* Is it also too steady to be chance? */
bool beats_noise(Summary gain);

/* time = serial + parallel / threads, after Amdahl. */
typedef struct {
    double serial, parallel;
} Scaling;

/* The least squares of relative errors, with neither part negative. It needs two thread counts. */
Scaling fit_scaling(const Sample *threads, const Sample *seconds);

#endif
