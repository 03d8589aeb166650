/* search.h - A genetic algorithm that finds the genome with the least time.
 * It knows nothing of loops: a gene is a choice among a few options, and time is whatever the
 * measure says, predicted or real. The same seed gives the same search. */
#ifndef EMITTER_SEARCH_H
#define EMITTER_SEARCH_H

#include "support/text.h"

#include <stdint.h>

typedef uint8_t Gene;

/* Must be positive. */
typedef double Measure(void *closure, const Gene *genome);

typedef struct {
    size_t gene_count;
    const Gene *option_counts; /* gene i is below option_counts[i] */
    Measure *measure;
    void *closure;
} SearchProblem;

typedef struct {
    uint64_t seed;
    int population, generations;
    double crossover_rate, mutation_rate;
    double enumeration_limit; /* a space of this many genomes, or fewer, is searched in full */
    bool climbs;              /* also improve genomes one gene at a time */
} SearchOptions;

extern const SearchOptions default_search_options;

/* If `trace` is not NULL, it gets a line for each generation. */
const Gene *search_best(Arena *arena, const SearchProblem *problem, const SearchOptions *options,
                        Text *trace);

#endif
