#include "driver/trial/options.h"

#include "driver/files/words.h"
#include "driver/options/option_table.h"

#include <inttypes.h>
#include <regex.h>
#include <string.h>

const TrialOptions default_trial_options = {
    .relative_tolerance = 1e-6,
    .jobs = 1,
    .budget = 600,
    .hot_percent = 1,
    .seed = 1,
    .crossover_rate = 0.9,
    .mutation_rate = 0.05,
};

typedef struct {
    Context *context;
    const char *spelling, *value;
} Given;

static const Span nowhere = {0};

static int64_t whole(Given given, int64_t least, int64_t greatest)
{
    int64_t number = 0;
    if (!read_whole_number(given.value, least, greatest, &number))
        diag_error(&given.context->diags, nowhere,
                   "%s takes a whole number from %" PRId64 " to %" PRId64 ", not '%s'",
                   given.spelling, least, greatest, given.value);
    return number;
}

static double real(Given given, double least, double greatest)
{
    double number = 0;
    if (!read_real_number(given.value, least, greatest, &number))
        diag_error(&given.context->diags, nowhere, "%s takes a number from %g to %g, not '%s'",
                   given.spelling, least, greatest, given.value);
    return number;
}

static double seconds(Given given)
{
    return real(given, 0.001, 1e9);
}

static const char *pattern(Given given)
{
    regex_t compiled;
    const int error = regcomp(&compiled, given.value, REG_EXTENDED | REG_NOSUB);
    char reason[100];
    if (error) {
        regerror(error, &compiled, reason, sizeof reason);
        diag_error(&given.context->diags, nowhere,
                   "%s takes an extended regular expression; in '%s': %s", given.spelling,
                   given.value, reason);
    } else {
        regfree(&compiled);
    }
    return given.value;
}

/* Such a file is removed before each run, so it must be one of the copy's. */
static const char *inner_path(Given given)
{
    if (*given.value == '/' ||
        strstr(format_string(given.context->arena, "/%s/", given.value), "/../"))
        diag_error(&given.context->diags, nowhere,
                   "%s takes a path that stays inside the folder where the program runs, not '%s'",
                   given.spelling, given.value);
    return given.value;
}

static void set_tolerance(Given given, TrialOptions *options)
{
    const char *comma = strchr(given.value, ',');
    Given part = given;
    part.value = arena_string(given.context->arena, given.value, strcspn(given.value, ","));
    options->relative_tolerance = real(part, 0, 1);
    part.value = comma ? comma + 1 : "0";
    options->absolute_tolerance = real(part, 0, 1e300);
}

static bool apply_calibration_option(Given given, TrialOptions *options, OptionId id)
{
    switch (id) {
    case OPTION_SAMPLES:
        options->samples = given.value;
        return true;
    case OPTION_FAMILIES:
        options->families = given.value;
        return true;
    case OPTION_HOLD_OUT:
        options->held_out = given.value;
        return true;
    case OPTION_RETRAIN:
        options->retrains = true;
        return true;
    default:
        return false;
    }
}

static bool apply_search_option(Given given, TrialOptions *options, OptionId id)
{
    switch (id) {
    case OPTION_BUDGET:
        options->budget = seconds(given);
        return true;
    case OPTION_TRIALS:
        options->max_trials = whole(given, 1, 1000000);
        return true;
    case OPTION_HOT:
        options->hot_percent = real(given, 0, 100);
        return true;
    case OPTION_SEED:
        options->seed = whole(given, 0, INT64_MAX);
        return true;
    case OPTION_POPULATION:
        options->population = whole(given, 2, 10000);
        return true;
    case OPTION_GENERATIONS:
        options->generations = whole(given, 1, 10000);
        return true;
    case OPTION_CROSSOVER_RATE:
        options->crossover_rate = real(given, 0, 1);
        return true;
    case OPTION_MUTATION_RATE:
        options->mutation_rate = real(given, 0, 1);
        return true;
    case OPTION_SPECULATE:
        options->speculates = true;
        return true;
    case OPTION_CLASSIC:
        options->is_classic = true;
        return true;
    case OPTION_JOBS:
        options->jobs = whole(given, 1, 256);
        return true;
    default:
        return apply_calibration_option(given, options, id);
    }
}

bool apply_trial_option(Context *context, TrialOptions *options, int id, const char *spelling,
                        const char *value)
{
    const Given given = {context, spelling, value};
    switch ((OptionId)id) {
    case OPTION_BUILD:
        options->build = value;
        return true;
    case OPTION_RUN:
        options->run = value;
        return true;
    case OPTION_COMPARE:
        strings_add_once(context->arena, &options->compared_files, inner_path(given));
        return true;
    case OPTION_IGNORE:
        VEC_PUSH(context->arena, options->ignored, pattern(given));
        return true;
    case OPTION_TIMER:
        options->timer = pattern(given);
        return true;
    case OPTION_TOLERANCE:
        set_tolerance(given, options);
        return true;
    case OPTION_TIMEOUT:
        options->timeout = seconds(given);
        return true;
    case OPTION_THREAD_COUNT:
        options->threads = whole(given, 1, MAX_THREADS);
        return true;
    case OPTION_ROUNDS:
        options->rounds = whole(given, 1, 300);
        return true;
    case OPTION_RACES:
        options->checks_races = true;
        return true;
    case OPTION_LAUNCHER:
        options->launcher = value;
        return true;
    case OPTION_SCRATCH:
        options->scratch = value;
        return true;
    case OPTION_PERFORM:
        options->job = value;
        return true;
    case OPTION_SWEEP:
        options->sweeps = true;
        return true;
    case OPTION_PRICES:
        options->prices = value;
        options->sweeps = true;
        return true;
    case OPTION_DEADLINE:
        options->deadline = seconds(given);
        options->sweeps = true;
        return true;
    default:
        return apply_search_option(given, options, (OptionId)id);
    }
}

void keep_compiler_flag(Arena *arena, TrialOptions *options, const char *flag, const char *value)
{
    if (starts_with(flag, "-M") || is_one_of(flag, "-c -shared -pg -fopenmp -fsyntax-only"))
        return;
    const bool links = starts_with(flag, "-l") || starts_with(flag, "-L") ||
                       starts_with(flag, "-Wl,") ||
                       is_one_of(flag, "-Xlinker -static -rdynamic -pie -no-pie");
    StringVec *flags = links ? &options->linker_flags : &options->compiler_flags;
    VEC_PUSH(arena, *flags, flag);
    if (value)
        VEC_PUSH(arena, *flags, value);
}
