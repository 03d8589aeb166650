/* options.h - What the command line says of building, running and searching. */
#ifndef DRIVER_TRIAL_OPTIONS_H
#define DRIVER_TRIAL_OPTIONS_H

#include "support/context.h"

enum { MAX_THREADS = 4096 };

/* A zero or NULL stands for an option that is not given. */
typedef struct {
    const char *build, *run;
    StringVec compiler_flags, linker_flags; /* for a build of our own */
    StringVec compared_files, ignored;
    const char *timer;
    double relative_tolerance, absolute_tolerance;
    double timeout;
    int64_t threads, rounds;
    bool checks_races;

    const char *launcher, *scratch;
    int64_t jobs;
    const char *job; /* the folder of one that this c2omp was launched to perform */

    bool sweeps;
    const char *prices;
    double deadline;

    double budget, hot_percent;
    int64_t max_trials, seed, population, generations;
    double crossover_rate, mutation_rate;
    bool speculates, is_classic;

    const char *samples, *families, *held_out;
    bool retrains;
} TrialOptions;

extern const TrialOptions default_trial_options;

/* `id` is an OptionId. False if it is none of these options. */
bool apply_trial_option(Context *context, TrialOptions *options, int id, const char *spelling,
                        const char *value);

/* Keeps a flag for the compiler, unless it would change what the build makes, or where. */
void keep_compiler_flag(Arena *arena, TrialOptions *options, const char *flag, const char *value);

#endif
