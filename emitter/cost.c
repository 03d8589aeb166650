#include "emitter/cost.h"

#include "analysis/lockstep/lockstep.h"
#include "transform/pin.h"

#include <math.h>

enum {
    LANES = 4,
    KERNEL_GAIN = 3,           /* over threads with SIMD */
    HANDOVERS_PER_START = 100, /* from thread to thread, in the time that a team takes to start */
    FORCED_GAIN = 1000,
    LARGE_TRIPS = 1000,
    LARGE_SINGLE_TRIPS = 1000000, /* where a single loop must supply all the size */
};

/* A loop may start threads if it is free, but not if it runs under them already. */
typedef enum { FREE, UNDER_THREADS, FREEDOM_COUNT } Freedom;

typedef struct {
    size_t parent;
    double trips, work;
    double inner_trips;                /* of its last inner loop */
    double called_time[FREEDOM_COUNT]; /* of the loops that one iteration calls */
    double inner_time;                 /* scratch: of the loops directly inside, in one iteration */
    double restructured_time[FREEDOM_COUNT];
} LoopCost;

struct CostModel {
    Arena *arena;
    const Map *site_of_loop;
    size_t count;
    double cores, team_start;
    double large; /* the trips of a loop whose size is not known; 0 if no size is to count */
    const Sizes *sizes;
    LoopCost *loops;
};

static int symbolic_depth(Arena *arena, const Range *range)
{
    int deepest = 0;
    FOR_EACH(const Range *const, child, range->children) {
        const int depth = symbolic_depth(arena, *child);
        deepest = depth > deepest ? depth : deepest;
    }
    return deepest + (count_trips(arena, range).symbolic != NULL);
}

/* Iterations cannot be split, so 9 take as long on 8 cores as 16 do. */
static double rounds(const CostModel *model, double trips)
{
    return trips > 1 ? ceil(trips / model->cores) : trips;
}

/* A kernel gains by using each element many times. One that cannot is taken to be only just faster
 * than its loops could be made, so that threads round it still beat it. */
static double kernel_time(const CostModel *model, const KernelCall *call, double work,
                          double team_start, Freedom freedom)
{
    if (call && !kernel_reuses_elements(call))
        return 0.99 * fmin(work / LANES, team_start + work / (model->cores * LANES));
    /* A thread that has a whole product to itself shares nothing and waits for no one. */
    return work / (LANES * KERNEL_GAIN) * (freedom == FREE ? 1 / model->cores : 0.75);
}

/* It starts threads only where they pay, and should win over plain threads on the same loop. */
static double sampler_time(const CostModel *model, const Sampler *sampler, double work,
                           Freedom freedom)
{
    const double alone = work / LANES;
    return freedom == FREE && sampler->threaded_count
               ? fmin(alone, model->team_start + alone / model->cores)
               : alone;
}

/* Loops inside the lines are priced with their own SIMD, which the lines' gain already allows for.
 */
static double gain_in_step(const Option *threads)
{
    return threads->in_step ? fmax(threads->in_step->lockstep->gain, 2) : 1;
}

static double loop_time(const CostModel *model, const LoopCost *loop, const Option *option,
                        Freedom freedom)
{
    const bool covers = option_uses_threads(option) || option->kind == OPTION_KERNEL ||
                        option_calls_library(option);
    const double each =
        loop->work + loop->inner_time + loop->called_time[covers ? UNDER_THREADS : freedom];
    /* With no least work, threads are wanted wherever they are legal. */
    const double start = model->team_start + (model->large == 0 ? 0 : option->overhead);
    const double inner_trips = loop->inner_trips > 1 ? loop->inner_trips : 1;
    switch (option->kind) {
    case OPTION_SIMD:
        return loop->trips * each / LANES;
    case OPTION_THREADS:
        return start + rounds(model, loop->trips) * each / gain_in_step(option);
    case OPTION_THREADS_SIMD:
        return start + rounds(model, loop->trips) * each / LANES;
    case OPTION_COLLAPSED: /* each iteration also works out two indices from one */
        return start + rounds(model, loop->trips * inner_trips) * (each / inner_trips + 1);
    case OPTION_PIPELINE: /* the last thread starts when all the others have done one stage */
        return start +
               (loop->trips + model->cores - 1) * (rounds(model, inner_trips) * each / inner_trips +
                                                   model->team_start / HANDOVERS_PER_START);
    case OPTION_PASSES: /* the first does about half of the body */
        return 2 * start + 1.5 * rounds(model, loop->trips) * each;
    case OPTION_PAIRS: /* it also chooses its vectors at run time, and so should win over SIMD */
        return loop->trips * each / (1.5 * LANES);
    case OPTION_SAMPLER:
        return sampler_time(model, option->sampler, loop->trips * each, freedom);
    case OPTION_KERNEL:
    case OPTION_PATHS:
    case OPTION_DELAY:
        return kernel_time(model, option->kernel, loop->trips * each, start, freedom);
    default:
        return loop->trips * each;
    }
}

static double trips_of(const CostModel *model, const Range *range)
{
    const Trips trips = count_trips(model->arena, range);
    if (model->sizes && trips.symbolic)
        return trips.scale * size_value(trips.symbolic, model->sizes);
    return model->large == 0 ? model->cores : trips.scale * (trips.symbolic ? model->large : 1);
}

static void add_best_times(const CostModel *model, const Range *range, double *times);

static LoopCost cost_of(const CostModel *model, const Range *range)
{
    LoopCost loop = {.trips = trips_of(model, range), .work = range->work};
    FOR_EACH(const Range *const, child, range->children) {
        loop.inner_trips = trips_of(model, *child);
        if ((*child)->is_called || range->is_called)
            add_best_times(model, *child, loop.called_time);
    }
    return loop;
}

/* Callees are planned later, and will take what is best for them. */
static void add_best_times(const CostModel *model, const Range *range, double *times)
{
    const LoopCost loop = cost_of(model, range);
    const Site *site = range->loop ? map_get(model->site_of_loop, range->loop) : NULL;
    for (Freedom freedom = FREE; freedom < FREEDOM_COUNT; freedom++) {
        double best = loop_time(model, &loop, &(Option){.kind = OPTION_SERIAL}, freedom);
        for (size_t i = 0; site && i < site->options.count; i++) {
            const Option *option = &site->options.items[i];
            const double time = loop_time(model, &loop, option, freedom);
            if (time < best && (freedom == FREE || option->kind == OPTION_SIMD ||
                                option_is_function(option) || option_calls_library(option)))
                best = time;
        }
        times[freedom] += best;
    }
}

/* A recipe knows how much faster it is than the nest on one core, with what SIMD that allows. */
static void price_recipes(CostModel *model, const Sites *sites, const Site *root)
{
    for (size_t i = model->count; i-- > 0;) {
        LoopCost *loop = &model->loops[i];
        const Site *site = sites->all.items[root->number + i];
        double best = loop_time(model, loop, site->options.items, UNDER_THREADS);
        FOR_EACH(const Option, option, site->options)
            if (option->kind == OPTION_SIMD)
                best = loop_time(model, loop, option, UNDER_THREADS);
        model->loops[loop->parent].inner_time += i ? best : 0;
        const Recipe *recipe = site->restructured.recipe;
        if (!recipe)
            continue;
        /* With no least work, the loops get threads as they stand wherever that is legal. */
        const double gain = sites->restructuring->is_forced ? FORCED_GAIN
                            : sites->min_work               ? recipe->gain
                                                            : fmin(recipe->gain, 1.5);
        const double speedup = sites->min_work ? recipe->speedup : 2;
        loop->restructured_time[UNDER_THREADS] = best / gain;
        loop->restructured_time[FREE] =
            recipe->uses_threads ? model->team_start + best / gain / speedup : best / gain;
    }
}

CostModel *cost_model_new(Arena *arena, const Sites *sites, const Site *root, size_t count,
                          const Map *site_of_loop, const Sizes *sizes)
{
    const Body *body = root->delay ? root->delay->body : root->loop->body;
    CostModel *model = ARENA_NEW(arena, CostModel);
    /* A team breaks even at about half the least work that is offered one. */
    *model = (CostModel){arena,
                         site_of_loop,
                         count,
                         (double)sites->restructuring->machine.cores,
                         .team_start = 1 + (double)least_work_in_nest(sites, root) / 2,
                         .sizes = sizes,
                         .loops = ARENA_ARRAY(arena, LoopCost, count)};
    if (sites->min_work)
        model->large = symbolic_depth(arena, body->range) > 1 ? LARGE_TRIPS : LARGE_SINGLE_TRIPS;
    if (sites->min_work > DEFAULT_MIN_WORK)
        model->large *= (double)sites->min_work / DEFAULT_MIN_WORK;
    for (size_t i = 0; i < count; i++) {
        const Site *site = sites->all.items[root->number + i];
        const Range *range = map_get(&body->notes.range_of_loop, site->loop);
        if (range) /* under sizeof, it has none, and never runs */
            model->loops[i] = cost_of(model, range);
        model->loops[i].parent = i && site->parent ? site->parent->number - root->number : 0;
    }
    price_recipes(model, sites, root);
    return model;
}

static double chosen_time(const CostModel *model, const LoopCost *loop, const Choice *choice)
{
    const Freedom freedom = is_nested(choice) ? UNDER_THREADS : FREE;
    const double time = loop_time(model, loop, choice->option, freedom);
    /* The option under a recipe is to be the best there is, but must not sway the choice. */
    return choice->recipe ? loop->restructured_time[freedom] + time / (FORCED_GAIN * FORCED_GAIN)
                          : time;
}

double predict_time(CostModel *model, const Choice *choices)
{
    for (size_t i = 0; i < model->count; i++)
        model->loops[i].inner_time = 0;
    for (size_t i = model->count - 1; i > 0; i--)
        model->loops[model->loops[i].parent].inner_time +=
            chosen_time(model, &model->loops[i], &choices[i]);
    return 1 + chosen_time(model, &model->loops[0], &choices[0]);
}
