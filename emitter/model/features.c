#include "emitter/model/features.h"

#include "analysis/dump.h"
#include "emitter/model/census.h"
#include "emitter/model/memory.h"
#include "emitter/wide.h"
#include "transform/device/offload.h"

/* In operations, much as the analytic model has them. */
enum { DIVISION_WORK = 5, LIBRARY_CALL_WORK = 30 };

typedef struct LoopFacts LoopFacts;
struct LoopFacts {
    const Range *range;
    const Symbolic *trips;
    FeatureValues each; /* in one iteration, inner loops aside */
    VEC(const LoopFacts *) children;
};

struct NestFacts {
    const Sites *sites;
    const Body *body;
    const LoopFacts *root;
    Features serial;
};

/* The nest alone */

static void count_accesses(Arena *arena, const Body *body, const Range *range, double *counts)
{
    FOR_EACH(const Access, access, body->accesses) {
        if (access->range != range || access->names_scalar)
            continue;
        const Motion motion = motion_along(arena, access, range);
        if (motion != MOTION_NONE) /* else it stays in a register */
            counts[access->writes ? FEATURE_STORES : FEATURE_LOADS]++;
        counts[FEATURE_STRIDED] += motion == MOTION_STRIDED;
        counts[FEATURE_GATHERED] += motion == MOTION_GATHERED;
    }
}

static double work_of(const double *counts)
{
    return counts[FEATURE_ITERATIONS] + counts[FEATURE_LOOP_STARTS] + counts[FEATURE_LOADS] +
           counts[FEATURE_STORES] + counts[FEATURE_BRANCHES] + counts[FEATURE_OTHER_OPERATIONS] +
           counts[FEATURE_INTEGER_ADDITIONS] + counts[FEATURE_INTEGER_PRODUCTS] +
           counts[FEATURE_FLOAT_ADDITIONS] + counts[FEATURE_FLOAT_PRODUCTS] +
           DIVISION_WORK * (counts[FEATURE_INTEGER_DIVISIONS] + counts[FEATURE_FLOAT_DIVISIONS] +
                            counts[FEATURE_ROOTS]) +
           LIBRARY_CALL_WORK * counts[FEATURE_LIBRARY_CALLS];
}

static const LoopFacts *describe_loop(Arena *arena, const NestFacts *nest, const Range *range)
{
    LoopFacts *loop = ARENA_NEW(arena, LoopFacts);
    *loop = (LoopFacts){.range = range, .trips = symbolic_trips(arena, range)};
    double *counts = loop->each.of;
    if (range->loop)
        take_census(nest->sites->analysis->world, range->loop, &loop->each);
    count_accesses(arena, nest->body, range, counts);
    counts[FEATURE_ITERATIONS] = 1;
    counts[FEATURE_LOOP_STARTS] = (double)range->children.count;
    counts[FEATURE_WORK] = work_of(counts);
    FOR_EACH(const Range *const, child, range->children)
        VEC_PUSH(arena, loop->children, describe_loop(arena, nest, *child));
    return loop;
}

static const Symbolic *total_of(Arena *arena, const LoopFacts *loop, Feature feature)
{
    const Symbolic *each = symbolic_number(arena, loop->each.of[feature]);
    FOR_EACH(const LoopFacts *const, child, loop->children)
        each = symbolic_sum(arena, each, total_of(arena, *child, feature));
    return symbolic_product(arena, loop->trips, each);
}

static int count_guesses(Arena *arena, const Range *range)
{
    int count = count_trips(arena, range).is_guess;
    FOR_EACH(const Range *const, child, range->children)
        count += count_guesses(arena, *child);
    return count;
}

const NestFacts *describe_nest(Arena *arena, const Sites *sites, const Loop *root)
{
    const Body *body = root->body;
    if (!body || body->obstacle)
        return NULL;
    const Range *range = body->range;
    NestFacts *nest = ARENA_NEW(arena, NestFacts);
    *nest = (NestFacts){.sites = sites, .body = body};
    nest->root = describe_loop(arena, nest, range);
    const Symbolic **of = nest->serial.of;
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++)
        of[feature] = total_of(arena, nest->root, feature);
    of[FEATURE_OUTER] = nest->root->trips;
    FOR_EACH(const LoopFacts *const, child, nest->root->children)
        of[FEATURE_INNER] = symbolic_max(arena, of[FEATURE_INNER], (*child)->trips);
    of[FEATURE_GUESSED_LOOPS] = symbolic_number(arena, count_guesses(arena, range));
    of[FEATURE_BYTES_READ] = bytes_touched(arena, body, range, true, TOUCHED_BY_READS);
    of[FEATURE_BYTES_WRITTEN] = bytes_touched(arena, body, range, true, TOUCHED_BY_WRITES);
    of[FEATURE_FOOTPRINT] = bytes_touched(arena, body, range, true, TOUCHED_ANYHOW);
    of[FEATURE_ITERATION_FOOTPRINT] = bytes_touched(arena, body, range, false, TOUCHED_ANYHOW);
    of[FEATURE_TRAFFIC] = range->children.count ? symbolic_product(arena, nest->root->trips,
                                                                   of[FEATURE_ITERATION_FOOTPRINT])
                                                : of[FEATURE_FOOTPRINT];
    return nest;
}

/* The options */

typedef struct {
    Arena *arena;
    const NestFacts *nest;
    const Map *option_of_loop;
    double threads;
    const Symbolic **of;
} Arranger;

bool option_has_features(const Option *option)
{
    return (option->kind == OPTION_SERIAL || option->kind == OPTION_SIMD ||
            option_uses_threads(option)) &&
           option->kind != OPTION_PASSES && !option->in_step && !option->row_starts;
}

static void add(const Arranger *arranger, Feature feature, const Symbolic *amount)
{
    arranger->of[feature] = symbolic_sum(arranger->arena, arranger->of[feature], amount);
}

/* Iterations cannot be split, nor can chunks. */
static const Symbolic *busiest_trips(const Arranger *arranger, const Symbolic *trips, int chunk)
{
    Arena *arena = arranger->arena;
    const double size = chunk > 1 ? chunk : 1;
    const Symbolic *rounds =
        symbolic_ceiling(arena, symbolic_scaled(arena, trips, 1 / (arranger->threads * size)));
    return size > 1 ? symbolic_min(arena, trips, symbolic_scaled(arena, rounds, size)) : rounds;
}

static bool takes_two_loops(const Option *option)
{
    return option->offload ? option->offload->variant != VARIANT_COMBINED
                           : option_takes_inner_loop(option);
}

/* How many iterations of the loop would take as long as its busiest thread does. */
static const Symbolic *trips_in_span(const Arranger *arranger, const LoopFacts *loop,
                                     const Option *option)
{
    Arena *arena = arranger->arena;
    if (!takes_two_loops(option) || !loop->children.count)
        return busiest_trips(arranger, loop->trips, option->schedule.chunk);
    const Symbolic *inner = loop->children.items[0]->trips;
    const Symbolic *pairs =
        option->kind == OPTION_PIPELINE
            ? symbolic_product(
                  arena,
                  symbolic_sum(arena, loop->trips, symbolic_number(arena, arranger->threads - 1)),
                  busiest_trips(arranger, inner, 0))
            : busiest_trips(arranger, symbolic_product(arena, loop->trips, inner),
                            option->schedule.chunk);
    return symbolic_quotient(arena, pairs, inner);
}

/* The accesses that go far apart in neighbouring threads, which take `fastest` in turn. */
static const Symbolic *count_uncoalesced(const Arranger *arranger, const Range *fastest)
{
    Arena *arena = arranger->arena;
    const Symbolic *count = NULL;
    FOR_EACH(const Access, access, arranger->nest->body->accesses) {
        if (!access->range || motion_along(arena, access, fastest) <= MOTION_SEQUENTIAL)
            continue;
        const Symbolic *times = symbolic_number(arena, 1);
        for (const Range *range = access->range; range && range->depth >= 0; range = range->parent)
            times = symbolic_product(arena, symbolic_trips(arena, range), times);
        count = symbolic_sum(arena, count, times);
    }
    return count;
}

static void note_device(const Arranger *arranger, const LoopFacts *loop, DeviceVariant variant)
{
    Arena *arena = arranger->arena;
    const DeviceVariant shape = variant_unswapped(variant);
    const bool inner_is_fastest =
        loop->children.count && (shape == VARIANT_COMBINED) == variant_is_swapped(variant);
    arranger->of[FEATURE_COLLAPSED] = symbolic_number(arena, shape == VARIANT_COLLAPSED);
    arranger->of[FEATURE_SPLIT] = symbolic_number(arena, shape == VARIANT_SPLIT);
    arranger->of[FEATURE_SWAPPED] = symbolic_number(arena, variant_is_swapped(variant));
    add(arranger, FEATURE_UNCOALESCED,
        count_uncoalesced(arranger, (inner_is_fastest ? loop->children.items[0] : loop)->range));
}

/* The size of an array that each thread must clear and add up; a pointer's is not known. */
static double copied_bytes(const Option *option)
{
    double bytes = 0;
    if (option->proof)
        FOR_EACH(const Copy, copy, option->proof->copies)
            if (copy->reduction && copy->place->type && type_size(copy->place->type) > 0)
                bytes += (double)type_size(copy->place->type);
    return bytes;
}

static void note_threads(const Arranger *arranger, const LoopFacts *loop, const Option *option,
                         const Symbolic *runs)
{
    Arena *arena = arranger->arena;
    const Symbolic **of = arranger->of;
    add(arranger, FEATURE_TEAMS, runs);
    add(arranger, FEATURE_COPIED_BYTES, symbolic_scaled(arena, runs, copied_bytes(option)));
    of[FEATURE_CHUNK] = symbolic_number(arena, option->schedule.chunk);
    of[FEATURE_DYNAMIC] = symbolic_number(arena, option->schedule.is_dynamic);
    of[FEATURE_COLLAPSED] = symbolic_number(arena, option->kind == OPTION_COLLAPSED);
    if (option->kind == OPTION_PIPELINE)
        add(arranger, FEATURE_HANDOVERS, symbolic_product(arena, runs, loop->trips));
    if (option->offload) {
        add(arranger, FEATURE_LAUNCHES, runs);
        note_device(arranger, loop, option->offload->variant);
    }
}

/* Gives the work of the busiest thread in one run of the loop, which runs `runs` times. */
static const Symbolic *arrange(const Arranger *arranger, const LoopFacts *loop,
                               const Symbolic *runs, bool is_widened)
{
    static const Option serial = {.kind = OPTION_SERIAL};
    Arena *arena = arranger->arena;
    const Loop *source = loop->range->loop;
    const Option *option = source ? map_get(arranger->option_of_loop, source) : NULL;
    option = option ? option : &serial;
    const Symbolic *iterations = symbolic_product(arena, runs, loop->trips);
    const Symbolic *each = symbolic_number(arena, loop->each.of[FEATURE_WORK]);
    const Symbolic *work = symbolic_product(arena, iterations, each);
    if (option->lanes)
        add(arranger, option->lanes->gcc == GCC_ANY ? FEATURE_IN_LANES : FEATURE_IN_WIDE_LANES,
            work);
    if (is_widened && source && gains_from_width(source, option))
        add(arranger, FEATURE_WIDENED, work);
    is_widened |= source && !option->offload &&
                  may_be_widened(arranger->nest->sites->analysis->world, source, option);
    FOR_EACH(const LoopFacts *const, child, loop->children)
        each = symbolic_sum(arena, each, arrange(arranger, *child, iterations, is_widened));
    if (!option_uses_threads(option))
        return symbolic_product(arena, loop->trips, each);
    note_threads(arranger, loop, option, runs);
    return symbolic_product(arena, trips_in_span(arranger, loop, option), each);
}

Features features_of(Arena *arena, const NestFacts *nest, const Map *option_of_loop, int threads)
{
    Features features = nest->serial;
    const Arranger arranger = {arena, nest, option_of_loop, threads, features.of};
    features.of[FEATURE_SPAN] = arrange(&arranger, nest->root, symbolic_number(arena, 1), false);
    return features;
}

FeatureValues features_at(const Features *features, const Sizes *sizes)
{
    FeatureValues values;
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++)
        values.of[feature] = symbolic_value(features->of[feature], sizes);
    return values;
}

/* The dump */

static Features dump_option(Text *out, Arena *arena, const NestFacts *nest, const Option *option,
                            const Features *before)
{
    Map option_of_loop = {0};
    map_set(arena, &option_of_loop, nest->root->range->loop, option);
    const Features features =
        features_of(arena, nest, &option_of_loop, (int)nest->sites->restructuring->machine.cores);
    if (option->offload)
        text_format(out, "    on the device (%s)\n", variant_name(option->offload->variant));
    else
        text_format(out, "    %s\n", option_name(option));
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++)
        if (!symbolic_equal(features.of[feature], before->of[feature])) {
            text_format(out, "        %-21s", feature_name(feature));
            symbolic_print(out, features.of[feature]);
            text_add_char(out, '\n');
        }
    return features;
}

static void dump_site(Text *out, Arena *arena, const NestFacts *nest, const Site *site)
{
    const Features serial = dump_option(out, arena, nest, site->options.items, &(Features){{0}});
    for (size_t i = 1; i < site->options.count; i++) {
        const Option *option = &site->options.items[i];
        if (option_has_features(option))
            dump_option(out, arena, nest, option, &serial);
        else
            text_format(out, "    %s: left to the analytic model\n", option_name(option));
    }
    const Offload *offload = site->offloaded.offload;
    for (DeviceVariant variant = VARIANT_COMBINED; offload && variant < VARIANT_HOST; variant++)
        if (offload->legal_variants & 1u << variant)
            dump_option(out, arena, nest,
                        &(Option){OPTION_THREADS, .offload = &(Offload){.variant = variant}},
                        &serial);
}

void dump_features(Text *out, const Sites *sites)
{
    FOR_EACH(Site *const, site, sites->all) {
        Arena scratch = {0};
        const NestFacts *nest = describe_nest(&scratch, sites, (*site)->loop);
        dump_loop_label(out, sites->analysis, (*site)->loop);
        text_format(out, "%s\n", nest ? verdict_name((*site)->loop->proof->verdict) : "not read");
        if (nest)
            dump_site(out, &scratch, nest, *site);
        arena_free(&scratch);
    }
}
