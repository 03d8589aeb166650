/* promise.h - How much a change to the default plan may bring, as far as the profile tells.
 * A long run leaves time for few trials, so those must be the ones where the cost model is most
 * often wrong: it knows no trip count, no branch's odds and no machine's cost of starting threads.
 * This only orders the trials. Given time, all are made. */
#ifndef DRIVER_TUNE_PROMISE_H
#define DRIVER_TUNE_PROMISE_H

#include "driver/tune/profile.h"

/* The loop's share of the time, times the chance that the pin saves much of it. */
double promise_of(const LoopUse *use, const Pin *change, int threads);

#endif
