/* recipe.h - The best new order that a search finds for a nest.
 * The search is greedy. In each round it tries every move at every loop and prices the results on a
 * guess; then it checks the cheapest against the orderings, and keeps the best that is legal. */
#ifndef TRANSFORM_RESTRUCTURE_RECIPE_H
#define TRANSFORM_RESTRUCTURE_RECIPE_H

#include "transform/restructure/profile.h"
#include "transform/work.h"

typedef struct {
    Machine machine;
    unsigned moves; /* a bit for each that may be tried, as they are listed in moves/move.c */
    /* For tests: moves are drawn at random from the seed, whatever they cost, with tiny tiles. */
    bool is_forced;
    uint64_t seed;
    bool wants_width; /* vectors that are chosen at run time are reason enough for a recipe */
} RestructureOptions;

RestructureOptions restructure_defaults(void);

/* Reads a list of the moves' names, or "none". False after an error. */
bool restructure_restrict(Context *context, const char *list, RestructureOptions *options);

/* Is the move of that name among those that may be tried? */
bool restructure_allows(const RestructureOptions *options, const char *name);

typedef struct {
    const RegularNest *nest;
    const Profile *profile;
    const Part *root;
    const char *summary;

    Guard guard;
    Threshold threshold;
    Threshold thread_threshold; /* below which it runs on one thread */
    bool checks_sizes;          /* so that the nest may well be large when the guard fails */

    Symbols read_only; /* scalars of which each thread should have its own */
    bool uses_threads, uses_lanes, has_waves;
    bool uses_vector_math;
    bool reorders_sums; /* of floating-point numbers, perhaps */
    double gain;        /* over the nest as it is written, both on one core */
    double speedup;     /* from its threads */
} Recipe;

/* NULL if the nest is best left in its order; `*why_not` says why, if something stood in the way.
 */
const Recipe *find_recipe(Analysis *analysis, const Loop *loop, const RestructureOptions *options,
                          bool may_use_threads, bool checks_sizes, const char **why_not);

void dump_recipe(Text *out, const Recipe *recipe);

#endif
