#include "driver/calibrate/entrants.h"

#include "driver/plan/replay.h"
#include "driver/translate.h"
#include "driver/trial/variant.h"
#include "emitter/cost.h"
#include "transform/adviser.h"
#include "transform/device/offload.h"

#include <string.h>

enum { NO_DEPTH = -1, DEEPEST_THREADS = 2 };

/* The same for all loops of one depth. */
typedef struct {
    int depth;
    OptionKind threads;
    bool uses_simd;
} Scheme;

static double no_least_work(const Sites *sites, const Site *site, const Option *option,
                            double usual)
{
    (void)sites, (void)site, (void)option, (void)usual;
    return 0;
}

static const Adviser eager_adviser = {.least_work = no_least_work};

/* With only the options that features describe. NULL after an error. */
static Program *translate_first(Context *context, const char *path, const Conditions *conditions,
                                const Adviser *adviser)
{
    const char *const words[] = {"--kernels=none",
                                 "--restructure=none",
                                 conditions->is_for_device ? "--target=gpu" : "--target=cpu",
                                 "--stream=off",
                                 "--",
                                 path,
                                 NULL};
    Program *program = ARENA_NEW(context->arena, Program);
    *program = (Program){context, .adviser = adviser};
    return options_parse(context, COMMAND_TRANSLATE, words, &program->options) &&
                   translate_in_memory(program) == STATUS_SUCCESS
               ? program
               : NULL;
}

static const Option *find_region(const Sites *sites)
{
    FOR_EACH(Site *const, site, sites->all)
        if ((*site)->offloaded.offload)
            return &(*site)->offloaded;
    return NULL;
}

static Features features_of_plan(Arena *arena, const Translation *file, int threads)
{
    Map option_of_loop = {0};
    FOR_EACH(Site *const, each, file->sites->all) {
        const Site *site = *each;
        if (!site->region_around)
            map_set(arena, &option_of_loop, site->loop,
                    site->offloaded.offload ? &site->offloaded
                                            : file->plan->choices[site->number].option);
    }
    const NestFacts *nest = describe_nest(arena, file->sites, file->sites->all.items[0]->loop);
    return features_of(arena, nest, &option_of_loop, threads);
}

/* Unless its text is that of an earlier one. False after an error. */
static bool enter(const Program *first, const Conditions *conditions, const char *name,
                  const Pins *pins, Entrants *entrants)
{
    Arena *arena = first->context->arena;
    const Program *program = translate_again(first, arena, pins, false);
    if (!program)
        return false;
    const Translation *file = program->translations.items;
    const Source *source = file->source;
    Entrant entrant = {name, file, text_new(arena),
                       features_of_plan(arena, file, conditions->threads),
                       find_region(file->sites)};
    edits_apply(&entrant.text, source, (Span){source->base, source->base + source->size},
                &file->edits);
    if (entrant.offloaded)
        entrant.name = variant_name(entrant.offloaded->offload->variant);
    FOR_EACH(const Entrant, other, entrants->all)
        if (strcmp(other->text.bytes, entrant.text.bytes) == 0)
            return true;
    if (entrants->all.count < MAX_ENTRANTS)
        VEC_PUSH(arena, entrants->all, entrant);
    return true;
}

/* On the host */

static const Option *option_of_kind(const Site *site, OptionKind kind)
{
    FOR_EACH(const Option, option, site->options)
        if (option->kind == kind && option_has_features(option))
            return option;
    return NULL;
}

static const Option *threads_in_scheme(const Site *site, Scheme scheme)
{
    int depth = 0;
    for (const Site *outer = site->parent; outer; outer = outer->parent)
        depth++;
    const Option *both = scheme.uses_simd && scheme.threads == OPTION_THREADS
                             ? option_of_kind(site, OPTION_THREADS_SIMD)
                             : NULL;
    return depth != scheme.depth ? NULL : both ? both : option_of_kind(site, scheme.threads);
}

/* Gives the plan's name, or NULL if the kernel lacks an option that the scheme is about. */
static const char *pin_scheme(Arena *arena, const Translation *file, Scheme scheme, Pins *pins)
{
    const char *threads_word = NULL;
    bool has_simd = false;
    FOR_EACH(Site *const, site, file->sites->all) {
        const Option *option = threads_in_scheme(*site, scheme);
        if (option)
            threads_word = scheme.threads == OPTION_PIPELINE    ? "pipeline"
                           : scheme.threads == OPTION_COLLAPSED ? "collapsed"
                                                                : "threads";
        else if (scheme.uses_simd)
            option = option_of_kind(*site, OPTION_SIMD);
        has_simd |= option && option->lanes;
        VEC_PUSH(arena, *pins, serial_pin(file, *site));
        if (option)
            VEC_LAST(*pins).option = option_word(arena, *site, option);
    }
    if (has_simd != scheme.uses_simd || (scheme.depth != NO_DEPTH && !threads_word))
        return NULL;
    if (!threads_word)
        return has_simd ? "simd" : "serial";
    return format_string(arena, "%s-%d%s", threads_word, scheme.depth + 1, has_simd ? "-simd" : "");
}

static bool enter_for_host(const Program *first, const Conditions *conditions, Entrants *entrants)
{
    static const OptionKind kinds[] = {OPTION_THREADS, OPTION_COLLAPSED, OPTION_PIPELINE};
    for (int depth = NO_DEPTH; depth <= DEEPEST_THREADS; depth++)
        for (size_t kind = 0; kind < (depth == NO_DEPTH ? 1 : COUNT_OF(kinds)); kind++)
            for (int simd = 0; simd <= 1; simd++) {
                Pins pins = {0};
                const char *name = pin_scheme(first->context->arena, first->translations.items,
                                              (Scheme){depth, kinds[kind], simd}, &pins);
                if (name && !enter(first, conditions, name, &pins, entrants))
                    return false;
            }
    return true;
}

/* On a device */

static bool enter_for_device(const Program *first, const Conditions *conditions, Entrants *entrants)
{
    const Translation *file = first->translations.items;
    const Option *region = find_region(file->sites);
    const unsigned wanted = region ? region->offload->legal_variants | 1u << VARIANT_HOST : 0;
    for (DeviceVariant variant = VARIANT_COMBINED; variant <= VARIANT_HOST; variant++) {
        Pins pins = {0};
        FOR_EACH(Site *const, site, file->sites->all) {
            VEC_PUSH(first->context->arena, pins, blank_pin(file, *site));
            VEC_LAST(pins).variant = variant;
        }
        if (wanted & 1u << variant &&
            !enter(first, conditions, variant_name(variant), &pins, entrants))
            return false;
    }
    const Program *usual = translate_again(
        &(Program){first->context, first->options, .translations = first->translations},
        first->context->arena, &(Pins){0}, false);
    entrants->usual_region = usual ? find_region(usual->translations.items->sites) : NULL;
    return usual != NULL;
}

bool find_entrants(Context *context, const char *path, const Conditions *conditions,
                   Entrants *entrants)
{
    *entrants = (Entrants){0};
    const Program *first = translate_first(context, path, conditions, &eager_adviser);
    return first && (conditions->is_for_device ? enter_for_device
                                               : enter_for_host)(first, conditions, entrants);
}

/* At given sizes */

static Sizes name_sizes(const int *sizes, NamedSize *named)
{
    static const char *const names[MAX_RANK] = {"n", "m", "k"};
    for (int i = 0; i < MAX_RANK; i++)
        named[i] = (NamedSize){names[i], sizes[i]};
    return (Sizes){sizes[0], named, MAX_RANK};
}

bool runs_as_planned(const Entrant *entrant, const int *sizes, int threads)
{
    NamedSize named[MAX_RANK];
    const Sizes known = name_sizes(sizes, named);
    for (size_t i = 0; i < entrant->file->sites->all.count; i++)
        FOR_EACH(const Margin, margin, entrant->file->plan->choices[i].option->margins)
            if (amount_at(&margin->work, &known) <
                amount_at(&margin->cost, &known) * (margin->is_per_thread ? threads : 1))
                return false;
    return true;
}

/* It is told the real sizes and cores, as the learned ones are. */
static double analytic_operations(const Translation *file, const Sizes *sizes, int threads)
{
    Arena scratch = {0};
    RestructureOptions restructuring = *file->sites->restructuring;
    Sites sites = *file->sites;
    restructuring.machine.cores = threads;
    sites.restructuring = &restructuring;
    const double operations =
        predict_time(cost_model_new(&scratch, &sites, sites.all.items[0], sites.all.count,
                                    &sites.site_of_loop, sizes),
                     file->plan->choices);
    arena_free(&scratch);
    return operations;
}

static bool is_usual_choice(const Option *usual, const Entrant *entrant, const Sizes *sizes)
{
    double product = 1;
    if (usual)
        FOR_EACH(const Poly *const, factor, usual->threshold.factors)
            product *= size_value(*factor, sizes);
    if (!usual || product < usual->threshold.least)
        return !entrant->offloaded;
    return entrant->offloaded && entrant->offloaded->offload->variant == usual->offload->variant;
}

Timing describe_entrant(const Entrants *entrants, const Entrant *entrant, const int *sizes,
                        const Conditions *conditions)
{
    NamedSize named[MAX_RANK];
    const Sizes known = name_sizes(sizes, named);
    return (Timing){.sizes = {sizes[0], sizes[1], sizes[2]},
                    .plan = entrant->name,
                    .analytic =
                        conditions->is_for_device
                            ? 2 - is_usual_choice(entrants->usual_region, entrant, &known)
                            : analytic_operations(entrant->file, &known, conditions->threads),
                    .features = features_at(&entrant->features, &known)};
}
