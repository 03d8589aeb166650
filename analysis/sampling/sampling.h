/* sampling.h - A loop as a Monte Carlo experiment: trials that share nothing but random streams.
 * Each trial computes from its draws, its index and what it reads of arrays, and leaves only
 * *outputs* behind. Once the streams can jump ahead, trials may be made in any order. */
#ifndef ANALYSIS_SAMPLING_SAMPLING_H
#define ANALYSIS_SAMPLING_SAMPLING_H

#include "analysis/sampling/stream.h"
#include "analysis/sampling/terms.h"

/* The loop touches the elements stride * index + offset, for some offsets from `least` to `most`.
 */
typedef struct {
    Cell *array;
    int64_t stride, least, most;
    bool is_written;
} ArrayWalk;

typedef struct {
    const Analysis *analysis;
    const Loop *loop;
    Trial trial;
    VEC(const Stream *) streams;
    TrialOutputs outputs;
    VEC(ArrayWalk) walks;
    bool keeps_index; /* its last value may be read */
    bool sums_floats;
    bool has_slow_calls;

    /* If it is not NULL, only the trials for which it holds need their late quantities, as in the
     * polar method, which takes a logarithm only for the points inside a circle. */
    Quantity *filter;
} Sampling;

/* NULL if the loop is no such thing. If it has a stream all the same, `why_not` is set. */
const Sampling *find_sampling(Analysis *analysis, const Loop *loop, const char **why_not);

/* Is it stride * index + offset, for small constants? */
bool read_affine(const Quantity *number, int64_t *stride, int64_t *offset);

/* Every trial makes it, so its subscript follows from the trial's place in the loop. */
bool is_plain_store(const TrialOutput *output);

/* Might a pointer reach it? */
bool is_reachable(const Analysis *analysis, const Cell *cell);

#endif
