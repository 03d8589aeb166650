/* stream.h - Is a variable the state of a linear congruential generator?
 * It is if each iteration takes it, a fixed number of times, from s to (a * s + c) mod m. Any
 * number of such steps make one step of the same form, so an iteration can find its state without
 * waiting for the ones before it. The proof assumes a state from 0 to m - 1, which is checked at
 * run time. */
#ifndef ANALYSIS_SAMPLING_STREAM_H
#define ANALYSIS_SAMPLING_STREAM_H

#include "analysis/sampling/trial.h"

typedef struct Stream {
    Cell *state;
    int draws;                        /* in each iteration */
    uint64_t modulus;                 /* 0 for 2 to the 64th */
    Quantity *multiplier, *increment; /* invariant; there may be no increment */

    /* In the split form the state is a whole number in a double, and the modulus is the square of
     * this power of two. The multiplier is then `upper_half * base + multiplier`, where both must
     * be whole numbers below the base. 0 in the integer form. */
    uint64_t base;
    Quantity *upper_half;
} Stream;

/* Marks the quantities that are states of the stream. NULL if there is no proof. */
const Stream *find_stream(Trial *trial, Cell *state);

#endif
