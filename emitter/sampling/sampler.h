/* sampler.h - Writes the functions that stand in for a Monte Carlo loop.
 * They go into the prologue, since only a whole function can be compiled for AVX2 or AVX-512 in a
 * build that is not. templates/computations/trials.c is their frame. */
#ifndef EMITTER_SAMPLING_SAMPLER_H
#define EMITTER_SAMPLING_SAMPLER_H

#include "emitter/prologue/prologue.h"

/* The last of these checks makes the trials, and is false if it did nothing. */
void add_sampler_checks(StringVec *checks, Prologue *prologue, const Sampler *sampler);

#endif
