#include "emitter/model/advice.h"

#include "emitter/model/features.h"
#include "emitter/model/model.h"
#include "transform/device/offload.h"
#include "transform/editable.h"
#include "transform/simd/simd.h"

#include <math.h>

/* In operations. Sizes that are not known are taken to give a nest the first. */
static const double LARGE_WORK = 2e7, TINY_WORK = 1000;

/* Calibration repeats a nest with its threads awake and its data in their caches. A real program
 * is less kind, so threads must promise this gain. */
static const double SAFE_GAIN = 1.3;

enum { LADDER_STEPS = 2 * BATCH_SIZE, BISECTIONS = 40, LARGEST_SIZE = 1 << 30 };

struct Forecast {
    const Model *model;
    const Site *root;
    const NestFacts *nest;
    Features serial;
    Sizes large;
};

/* The options of a called loop are chosen later, and features know nothing of them. */
static bool calls_loops(const Range *range)
{
    FOR_EACH(const Range *const, child, range->children)
        if (((*child)->is_called && (*child)->loop) || calls_loops(*child))
            return true;
    return false;
}

/* All unknown sizes are taken to be equal. */
static Sizes sizes_for_work(const Features *features, double work)
{
    double low = 1, high = LARGEST_SIZE;
    for (int i = 0; i < BISECTIONS; i++) {
        const Sizes middle = {.unknown = sqrt(low * high)};
        *(symbolic_value(features->of[FEATURE_WORK], &middle) < work ? &low : &high) =
            middle.unknown;
    }
    return (Sizes){.unknown = 2 * ceil(high / 2)};
}

static const Forecast *begin_forecast(Arena *arena, const Sites *sites, const Site *root,
                                      bool is_for_device)
{
    const Model *model = sites->adviser ? sites->adviser->model : NULL;
    if (!model || model->is_for_device != is_for_device)
        return NULL;
    const NestFacts *nest = describe_nest(arena, sites, root->loop);
    if (!nest || calls_loops(root->loop->body->range))
        return NULL;
    Forecast *forecast = ARENA_NEW(arena, Forecast);
    *forecast = (Forecast){model, root, nest,
                           .serial = features_of(arena, nest, &(Map){0}, model->threads)};
    forecast->large = sizes_for_work(&forecast->serial, LARGE_WORK);
    return forecast;
}

/* Sets each time, or makes it infinite if the model has no opinion. */
static void predict(Arena *arena, const Forecast *forecast, const Map *option_of_loop,
                    const Sizes *sizes, size_t count, double *seconds)
{
    const Model *model = forecast->model;
    const Features features = features_of(arena, forecast->nest, option_of_loop, model->threads);
    FeatureValues *values = ARENA_ARRAY(arena, FeatureValues, count);
    for (size_t i = 0; i < count; i++)
        values[i] = features_at(&features, &sizes[i]);
    model_predict(model, values, count, seconds);
    for (size_t i = 0; i < count; i++)
        if (!model_covers(model, &values[i]))
            seconds[i] = INFINITY;
}

/* Plans */

/* With a least work of their own, the user or a plan has overruled all models. */
const Forecast *forecast_nest(Arena *arena, const Sites *sites, const Site *root)
{
    return sites->min_work == DEFAULT_MIN_WORK ? begin_forecast(arena, sites, root, false) : NULL;
}

/* Gives the name of a choice that features do not describe, or NULL. */
static const char *list_options(Arena *arena, const Forecast *forecast, const Plan *plan,
                                Map *option_of_loop)
{
    const size_t end = site_end(plan->sites, forecast->root);
    for (size_t number = forecast->root->number; number < end; number++) {
        const Choice *choice = &plan->choices[number];
        if (choice->recipe || !option_has_features(choice->option))
            return choice->recipe ? "restructured" : option_name(choice->option);
        map_set(arena, option_of_loop, plan->sites->all.items[number]->loop, choice->option);
    }
    return NULL;
}

double forecast_seconds(const Forecast *forecast, const Plan *plan)
{
    Arena scratch = {0};
    Map option_of_loop = {0};
    double seconds = INFINITY;
    if (!list_options(&scratch, forecast, plan, &option_of_loop))
        predict(&scratch, forecast, &option_of_loop, &forecast->large, 1, &seconds);
    arena_free(&scratch);
    return seconds;
}

const char *why_no_opinion(Arena *arena, const Forecast *forecast, const Plan *plan)
{
    Map option_of_loop = {0};
    const char *unknown = list_options(arena, forecast, plan, &option_of_loop);
    if (unknown)
        return format_string(arena, "it does not know this kind of '%s'", unknown);
    const Model *model = forecast->model;
    const Features features = features_of(arena, forecast->nest, &option_of_loop, model->threads);
    const FeatureValues values = features_at(&features, &forecast->large);
    const Feature feature = feature_out_of_range(model, &values);
    return feature == FEATURE_COUNT
               ? NULL
               : format_string(arena, "'%s' is outside its range", feature_name(feature));
}

/* Thresholds */

/* Inner loops have not been offered their options yet, but will as a rule take SIMD if they can.
 * That makes the work shorter, and so threads pay later. */
static void assume_lanes(Arena *arena, const Sites *sites, const Loop *loop, Map *option_of_loop)
{
    FOR_EACH(Loop *const, inner, loop->children)
        assume_lanes(arena, sites, *inner, option_of_loop);
    Site site = {.loop = loop};
    Option simd = {.kind = OPTION_SIMD, .proof = loop->proof};
    if (!loop->children.count && is_parallel(loop->proof) && !loop->why_left_alone &&
        !locate_site(sites->analysis, &site) && prepare_simd(sites, &site, &simd))
        map_set(arena, option_of_loop, loop, arena_copy(arena, &simd, sizeof simd));
}

/* Times of the nest at each size, with the option and with what serves below its threshold. */
static void predict_both(Arena *arena, const Sites *sites, const Forecast *forecast,
                         const Option *option, const Sizes *sizes, double *with, double *without)
{
    const Loop *loop = forecast->root->loop;
    Map usual = {0}, changed = {0};
    Option threads = *option;
    assume_lanes(arena, sites, loop, &usual);
    const Option *simd = map_get(&usual, loop);
    if (option->offload) {
        threads = (Option){OPTION_THREADS, loop->proof, .lanes = simd ? simd->lanes : NULL};
        map_set(arena, &usual, loop, &threads);
    } else {
        assume_lanes(arena, sites, loop, &changed);
        threads.lanes = simd ? simd->lanes : NULL;
    }
    map_set(arena, &changed, loop, option->offload ? option : &threads);
    predict(arena, forecast, &usual, sizes, LADDER_STEPS, without);
    predict(arena, forecast, &changed, sizes, LADDER_STEPS, with);
}

/* Goes up a ladder of sizes to the first at which the option pays, as it does at the next two. */
static double find_least_work(Arena *arena, const Sites *sites, const Forecast *forecast,
                              const Option *option, double usual)
{
    const Site *site = forecast->root;
    Sizes sizes[LADDER_STEPS];
    double with[LADDER_STEPS], without[LADDER_STEPS];
    for (int i = 0; i < LADDER_STEPS; i++)
        sizes[i] = sizes_for_work(
            &forecast->serial, TINY_WORK * pow(LARGE_WORK / TINY_WORK, i / (LADDER_STEPS - 1.0)));
    predict_both(arena, sites, forecast, option, sizes, with, without);
    const Amount work = estimate_work(site->loop->body->range, !site->why_no_copy, &option->guard);
    for (int i = 0, paying = 0; i < LADDER_STEPS; i++) {
        const bool pays = isfinite(without[i]) && SAFE_GAIN * with[i] <= without[i];
        paying = pays ? paying + 1 : 0;
        if (paying == 3)
            return amount_at(&work, &sizes[i - 2]);
    }
    return usual;
}

static double advise_on_work(const Sites *sites, const Site *site, const Option *option,
                             double usual)
{
    Arena scratch = {0};
    const Forecast *forecast = option_has_features(option)
                                   ? begin_forecast(&scratch, sites, site, option->offload != NULL)
                                   : NULL;
    const double least =
        forecast ? find_least_work(&scratch, sites, forecast, option, usual) : usual;
    arena_free(&scratch);
    return least;
}

/* Device variants */

static double seconds_of_variant(Arena *arena, const Forecast *forecast, DeviceVariant variant)
{
    const Option option = {OPTION_THREADS, .offload = &(Offload){.variant = variant}};
    Map option_of_loop = {0};
    map_set(arena, &option_of_loop, forecast->root->loop, &option);
    double seconds = 0;
    predict(arena, forecast, &option_of_loop, &forecast->large, 1, &seconds);
    return seconds;
}

static DeviceVariant advise_on_variant(const Sites *sites, const Site *site, unsigned legal,
                                       DeviceVariant usual)
{
    Arena scratch = {0};
    const Forecast *forecast = begin_forecast(&scratch, sites, site, true);
    double least = forecast ? seconds_of_variant(&scratch, forecast, usual) : INFINITY;
    DeviceVariant best = usual;
    for (DeviceVariant variant = VARIANT_COMBINED; isfinite(least) && variant < VARIANT_HOST;
         variant++) {
        const double seconds =
            legal & 1u << variant ? seconds_of_variant(&scratch, forecast, variant) : INFINITY;
        if (seconds < least) {
            least = seconds;
            best = variant;
        }
    }
    arena_free(&scratch);
    return best;
}

const Adviser *adviser_of(Arena *arena, const Model *model)
{
    const Adviser adviser = {model, advise_on_work, advise_on_variant};
    return model->kind == MODEL_ANALYTIC ? NULL : arena_copy(arena, &adviser, sizeof adviser);
}
