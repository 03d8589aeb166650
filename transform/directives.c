#include "transform/directives.h"

#include "analysis/expression.h"
#include "transform/adviser.h"
#include "transform/editable.h"
#include "transform/overhead.h"
#include "transform/pin.h"
#include "transform/region/diagonals.h"
#include "transform/region/shape.h"
#include "transform/simd/simd.h"

enum {
    FEW_TRIPS = 32, /* too few to share out evenly */
    LEAST_PIPELINE_TRIPS = 8,
    STAGES_IN_LEAST_WORK = 50, /* handing over to the next thread is far cheaper than waking it */
};

/* OpenMP works out the trip count first, in the index's own type. From -2e9 to 2e9 that overflows,
 * although no value of the index does; so it does from INT_MAX "up" to INT_MIN. */
static bool guard_trip_count(const Analysis *analysis, Guard *guard, const Range *range)
{
    Arena *arena = guard->arena;
    const Header *header = &range->loop->header;
    const Type *type = header->index->type;
    const Poly *distance = poly_add(arena, range_extent(arena, range), range_stride(arena, range));
    int64_t step = 0;
    const bool has_unit_step = range_fixed_step(arena, range, &step) && (step == 1 || step == -1);
    if (type->bits == 64)
        return type->is_unsigned || poly_is_zero(range->low) || guard_runs(guard, range);

    const bool is_compared_as_itself = type_same(type_common(type, header->bound->type), type);
    const bool may_underflow =
        !type->is_unsigned &&
        !is_never_negative(arena, poly_offset(arena, distance, -type_least(type)));
    if ((may_underflow || !is_compared_as_itself) && !guard_runs(guard, range))
        return false;
    /* The index itself reaches high + 1, and that did not overflow. */
    if (has_unit_step && range->counts_up && is_never_negative(arena, range->low) &&
        !analysis->options.signed_wraps)
        return true;
    return guard_not_negative(
        guard, poly_offset(arena, poly_scale(arena, distance, -1), type_greatest(type)));
}

/* Compilers expand macros inside a directive. Gives a word of ours that they would change. */
static const char *find_macro_in_directive(const Unit *unit, const Option *option)
{
    static const char *const words[] = {"parallel",     "for",         "simd",      "private",
                                        "firstprivate", "lastprivate", "reduction", "schedule",
                                        "static",       "if"};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (is_macro_word(unit, words[i]))
            return words[i];
    if (option->kind == OPTION_COLLAPSED && is_macro_word(unit, "collapse"))
        return "collapse";
    if (option->region && is_macro_word(unit, "nowait"))
        return "nowait";
    FOR_EACH(const SharedScalar, scalar, option->clauses) {
        if (scalar->sharing != SHARE_INDEX && is_ever_macro(unit->input, scalar->variable->name))
            return scalar->variable->name->text;
        if (scalar->sharing == SHARE_LINEAR && is_macro_word(unit, "linear"))
            return "linear";
        const char *word = reduction_operator(scalar->reduction);
        if (type_is_integer(innermost_element(scalar->variable->type)) &&
            is_ever_object_macro(unit->input, intern_string(&unit->context->names, word)))
            return word;
    }
    return NULL;
}

static const char *why_no_directive(const Unit *unit, const Option *option)
{
    const char *macro = find_macro_in_directive(unit, option);
    return macro ? format_string(unit->context->arena,
                                 "'%s' is a macro, so no directive can use that word", macro)
                 : NULL;
}

static const char *why_header_is_refused(const Range *range)
{
    const Header *header = &range->loop->header;
    if (count_mentions(header->start, header->index) ||
        count_mentions(header->bound, header->index) ||
        (header->step && count_mentions(header->step, header->index)))
        return "OpenMP does not let its bounds or step mention its index, even under sizeof";
    if (header->step && header->step->type->is_unsigned && header->subtracts == range->counts_up)
        return "OpenMP takes its unsigned step to go the other way";
    return NULL;
}

static const char *prepare_header(const Unit *unit, Site *site)
{
    const Loop *loop = site->loop;
    const char *refusal = why_header_is_refused(loop->body->range);
    if (!refusal && loop->header.has_parentheses && !make_header_plain(unit, site))
        return "gcc's OpenMP does not take the parentheses in its header";
    return refusal;
}

/* GNU C lets a local struct hold a variable-length array. gcc hangs when it outlines its use. */
static bool uses_variable_size_record(const Node *node)
{
    for (const Type *type = node->type; type; type = type->base)
        if (type->kind == TYPE_RECORD && type->record->has_variable_size)
            return true;
    FOR_EACH_CHILD(child, node)
        if (uses_variable_size_record(child))
            return true;
    return false;
}

const char *why_no_threads_in(const Analysis *analysis, const Loop *loop)
{
    if (map_get(&analysis->hazards.errno_readers, loop->function))
        return "its function reads errno, which starting threads may change";
    return uses_variable_size_record(loop->node)
               ? "gcc's OpenMP does not take a struct of variable size"
               : NULL;
}

const char *why_no_loop_pragmas(const Unit *unit)
{
    static const char *const words[] = {"dynamic", "omp", "GCC", "unroll"};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (is_macro_word(unit, words[i]))
            return "a word of its directives is a macro";
    return why_no_directive(unit, &(Option){.kind = OPTION_COLLAPSED});
}

static bool keeps_last_value(const SharedScalar *scalar)
{
    return scalar->sharing == SHARE_LAST_VALUE || scalar->sharing == SHARE_LINEAR;
}

/* clang's runtime loses a last value if its thread goes on to steal an earlier chunk. */
static Schedule safe_schedule(const Sites *sites, const Site *site, const Range *range,
                              const Option *option)
{
    const Pin *pin = site->loop->pin;
    Schedule schedule = pin && pin->has_schedule ? pin->schedule
                                                 : choose_schedule(sites->analysis->arena, range,
                                                                   (double)sites->min_work);
    schedule.is_dynamic &= !is_macro_word(sites->analysis->unit, "dynamic");
    FOR_EACH(const SharedScalar, scalar, option->clauses)
        schedule.is_dynamic &= !keeps_last_value(scalar);
    return schedule;
}

const char *prepare_threads(const Sites *sites, const Site *site, const Range *shared,
                            Option *option)
{
    const Unit *unit = sites->analysis->unit;
    const Loop *loop = site->loop;
    const Range *range = loop->body->range;
    option->guard = guard_copy(&option->proof->guard);
    const char *refusal = shape_option(sites, site, shared, option);
    if (!refusal)
        refusal = why_no_directive(unit, option);
    if (refusal)
        return refusal;
    refusal = why_no_threads_in(sites->analysis, loop);
    if (refusal)
        return refusal;
    FOR_EACH(const SharedScalar, scalar, option->clauses)
        if (keeps_last_value(scalar) && scalar->variable->declarations.count > 1)
            return "clang crashes on 'lastprivate' for a variable that is declared twice";
    const bool keeps_header = !option->region || !option->region->cut;
    if ((option->proof->needs_iterations && !guard_runs(&option->guard, range)) ||
        (keeps_header && !guard_trip_count(sites->analysis, &option->guard, range)))
        return "it has no iterations, or more than its index can count";
    const bool may_add_checks = !site->why_no_copy;
    option->schedule = safe_schedule(sites, site, range, option);
    const double least_work = advised_work(
        sites, site, option, (double)sites->min_work * (double)gain_from_vectors(sites, range));
    if (!find_threshold(range, least_work, may_add_checks, &option->guard, &option->threshold))
        return "it does too little work to be worth threads";
    refusal = weigh_overhead(sites, site, option);
    if (refusal)
        return refusal;
    return option->guard.checks.count || option->margins.count ? site->why_no_copy : NULL;
}

const char *prepare_plain_threads(const Sites *sites, Site *site, Option *option)
{
    const Body *body = site->loop->body;
    const char *refusal =
        body->has_own_counter ? NULL : prepare_header(sites->analysis->unit, site);
    return refusal ? refusal : prepare_threads(sites, site, body->range, option);
}

static const Range *inner_range(const Loop *loop)
{
    return map_get(&loop->body->notes.range_of_loop, loop->children.items[0]);
}

bool prepare_collapsed(const Sites *sites, const Site *site, Option *option)
{
    Arena *arena = sites->analysis->arena;
    const Loop *loop = site->loop, *inner = loop->children.items[0];
    const Range *outer_range = loop->body->range, *range = inner_range(loop);
    *option = (Option){.kind = OPTION_COLLAPSED, .proof = loop->collapsed};
    if (loop->body->has_own_counter || inner->why_left_alone || !inner->header.start ||
        inner->header.has_parentheses || inner->header.has_more_conditions ||
        inner->header.has_more_steps || why_header_is_refused(range) ||
        count_mentions(inner->header.start, loop->header.index) ||
        count_mentions(inner->header.bound, loop->header.index) ||
        prepare_threads(sites, site, outer_range, option) || option->region)
        return false;
    /* gcc counts the pairs in the type of the indices. */
    const Poly *pairs =
        poly_multiply(arena, poly_offset(arena, range_extent(arena, outer_range), 1),
                      poly_offset(arena, range_extent(arena, range), 1));
    if (!guard_runs(&option->guard, range) ||
        !guard_trip_count(sites->analysis, &option->guard, range) ||
        !guard_not_negative(&option->guard,
                            poly_offset(arena, poly_scale(arena, pairs, -1), INT32_MAX)) ||
        (option->guard.checks.count && site->why_no_copy))
        return false;
    option->schedule = safe_schedule(sites, site, range, option);
    return true;
}

/* Three planes cannot keep eight threads busy, but their rows can. A plain innermost loop is better
 * left whole, for the compiler to vectorize. */
static void offer_collapsed(const Sites *sites, Site *site)
{
    Arena *arena = sites->analysis->arena;
    const Loop *loop = site->loop;
    const Trips trips = count_trips(arena, loop->body->range);
    Option option;
    if (!trips.symbolic && trips.scale < FEW_TRIPS &&
        (inner_range(loop)->children.count || !loop->children.items[0]->body->is_straight) &&
        prepare_collapsed(sites, site, &option))
        VEC_PUSH(arena, site->options, option);
}

/* Threads wait for each other in every outer iteration, and the last starts late. */
static bool demand_long_stages(const Sites *sites, const Loop *loop, Option *option)
{
    const Trips trips = count_trips(sites->analysis->arena, loop->body->range);
    const Margin rounds = {.work = {trips.scale, trips.symbolic != NULL, {trips.symbolic}},
                           .cost = {.unit = LEAST_PIPELINE_TRIPS}};
    const Margin stage = {.work = estimate_work(inner_range(loop), true, &option->guard),
                          .cost = {.unit = (double)sites->min_work / STAGES_IN_LEAST_WORK}};
    return sites->min_work == 0 || (demand_margin(option, rounds) && demand_margin(option, stage));
}

void offer_pipeline(const Sites *sites, Site *site)
{
    const Loop *loop = site->loop, *inner = loop->children.items[0];
    Option option = {.kind = OPTION_PIPELINE, .proof = loop->pipeline};
    Span bytes;
    if (loop->pipeline->needs_order)
        site->why_no_threads = "its partial results would not be combined in order";
    else if (loop->body->has_own_counter || inner->why_left_alone ||
             !unit_editable(sites->analysis->unit, inner->node->tokens, &bytes))
        site->why_no_threads = "its two loops cannot be rewritten";
    else
        site->why_no_threads = prepare_threads(sites, site, inner_range(loop), &option);
    if (!site->why_no_threads && !demand_long_stages(sites, loop, &option))
        site->why_no_threads = "its threads would spend too much of their time waiting";
    if (site->why_no_threads)
        return;
    prefer_diagonals(sites, site, &option);
    VEC_PUSH(sites->analysis->arena, site->options, option);
}

void offer_directives(const Sites *sites, Site *site)
{
    Arena *arena = sites->analysis->arena;
    const Unit *unit = sites->analysis->unit;
    const Loop *loop = site->loop;
    site->why_no_threads = loop->body->has_own_counter ? NULL : prepare_header(unit, site);
    if (site->why_no_threads)
        return;
    Option simd = {.kind = OPTION_SIMD, .proof = loop->proof},
           threads = {.kind = OPTION_THREADS, .proof = loop->proof};
    const bool vectorizes = prepare_simd(sites, site, &simd) && !why_no_directive(unit, &simd);
    if (vectorizes)
        VEC_PUSH(arena, site->options, simd);
    site->why_no_threads = prepare_threads(sites, site, loop->body->range, &threads);
    if (site->why_no_threads)
        return;
    Option mirrored = {.kind = OPTION_THREADS, .proof = loop->proof, .is_mirrored = true};
    if (wants_mirror(sites->analysis, loop, &threads) &&
        !prepare_threads(sites, site, loop->body->range, &mirrored))
        threads = mirrored;
    VEC_PUSH(arena, site->options, threads);
    if (vectorizes && add_simd(site, &threads, &simd))
        VEC_PUSH(arena, site->options, threads);
    if (loop->collapsed)
        offer_collapsed(sites, site);
}
