/* search.h - A genetic algorithm that finds the genome with the least time.
 * It knows nothing of loops: a gene is a choice among a few options, and time is whatever the
 * measure says, predicted or real. The same seed gives the same search. */
#ifndef EMITTER_SEARCH_H
#define EMITTER_SEARCH_H

#include "support/text.h"

#include <stdint.h>

typedef uint8_t Gene;

/* Must be positive. A genome that is of no use takes for ever, and so has no fitness. */
typedef double Measure(void *closure, const Gene *genome);

/* Hears of the genome that is measured next, and of those that will probably follow it, in case
 * several can be measured at once. */
typedef void Foresight(void *closure, const Gene *const *genomes, size_t count);

typedef enum {
    START_MIXED,  /* option 0 throughout, beside random genomes */
    START_NEAR,   /* option 0 throughout, improved by a climb, beside slight changes of that */
    START_RANDOM, /* random genomes alone */
} Start;

typedef struct {
    size_t gene;
    Gene option;
} Mutation;

typedef VEC(Mutation) Route;

typedef struct {
    size_t gene_count;
    const Gene *option_counts; /* gene i is below option_counts[i] */
    Measure *measure;
    void *closure;
    Foresight *foresee; /* or NULL */
    const Route *route; /* the steps that a climb tries; NULL for all, from the last gene */
} SearchProblem;

typedef struct {
    uint64_t seed;
    int population, generations;
    double crossover_rate, mutation_rate;
    double enumeration_limit; /* a space of this many genomes, or fewer, is searched in full */
    bool climbs;              /* also improve genomes one gene at a time */
    double least_gain;        /* the share of the time that a step of a climb must save */
    Start start;
} SearchOptions;

extern const SearchOptions default_search_options;

/* If `trace` is not NULL, it gets a line for each generation. */
const Gene *search_best(Arena *arena, const SearchProblem *problem, const SearchOptions *options,
                        Text *trace);

#endif
