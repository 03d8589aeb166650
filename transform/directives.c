#include "transform/directives.h"

#include "analysis/expression.h"
#include "transform/editable.h"

enum {
    LEAST_SIMD_TRIPS = 8,
    LEAST_SIMD_REDUCTION_TRIPS = 32, /* setting up and adding up the lanes takes its time */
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
static const char *find_macro_in_directive(const Unit *unit, const Proof *proof)
{
    static const char *const words[] = {"parallel",     "for",         "simd",      "private",
                                        "firstprivate", "lastprivate", "reduction", "schedule",
                                        "static",       "if"};
    Names *names = &unit->context->names;
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (is_ever_macro(unit->input, intern_string(names, words[i])))
            return words[i];
    FOR_EACH(const SharedScalar, scalar, proof->scalars) {
        if (scalar->sharing != SHARE_INDEX && is_ever_macro(unit->input, scalar->variable->name))
            return scalar->variable->name->text;
        const char *word = reduction_operator(scalar->reduction);
        if (type_is_integer(scalar->variable->type) &&
            is_ever_object_macro(unit->input, intern_string(names, word)))
            return word;
    }
    return NULL;
}

static const char *why_no_directive(const Unit *unit, Site *site)
{
    const Loop *loop = site->loop;
    const Header *header = &loop->header;
    const char *macro = find_macro_in_directive(unit, loop->proof);
    if (macro)
        return format_string(unit->context->arena,
                             "'%s' is a macro, so no directive can use that word", macro);
    if (count_mentions(header->start, header->index) ||
        count_mentions(header->bound, header->index) ||
        (header->step && count_mentions(header->step, header->index)))
        return "OpenMP does not let its bounds or step mention its index, even under sizeof";
    if (header->step && header->step->type->is_unsigned &&
        header->subtracts == loop->body->range->counts_up)
        return "OpenMP takes its unsigned step to go the other way";
    if (header->has_parentheses && !make_header_plain(unit, site))
        return "gcc's OpenMP does not take the parentheses in its header";
    return NULL;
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

static const char *prepare_threads(const Sites *sites, const Site *site, Option *option)
{
    const Loop *loop = site->loop;
    const Range *range = loop->body->range;
    if (map_get(&sites->analysis->hazards.errno_readers, loop->function))
        return "its function reads errno, which starting threads may change";
    if (uses_variable_size_record(loop->node))
        return "gcc's OpenMP does not take a struct of variable size";
    option->guard = guard_copy(&loop->proof->guard);
    if ((loop->proof->needs_iterations && !guard_runs(&option->guard, range)) ||
        !guard_trip_count(sites->analysis, &option->guard, range))
        return "it has no iterations, or more than its index can count";
    const bool may_add_checks = !site->why_no_copy;
    if (!find_threshold(range, (double)sites->min_work, may_add_checks, &option->guard,
                        &option->threshold))
        return "it does too little work to be worth threads";
    return option->guard.checks.count ? site->why_no_copy : NULL;
}

static bool is_contiguous(Arena *arena, const Access *access, const Range *range)
{
    const Place *place = access->place;
    if (place_is_invariant(place))
        return !access->writes || access->names_scalar;
    int64_t stride = 0;
    return place_is_element(place) && place_is_invariant(place->outer) && !access->assumptions &&
           poly_is_constant(poly_coefficient(arena, place->index, range->index[FIRST]), &stride) &&
           stride == 1;
}

/* One `s += e` or `s = s + e`, in the precision of s. */
static bool is_plain_accumulation(const Body *body, const Symbol *variable)
{
    const Node *update = NULL;
    FOR_EACH(ScalarUse *const, use, body->scalars)
        if ((*use)->variable == variable && (*use)->uses.count == 2)
            update = consumer_of((*use)->first_write);
    if (!update || update->kind != NODE_ASSIGN)
        return false;
    const Node *value = node_strip(update->assign.value);
    if (is_plain_assignment(update) && variable_of(value->binary.left) != variable &&
        variable_of(value->binary.right) != variable)
        return false;
    return type_same(type_common(variable->type, value->type), variable->type);
}

/* clang warns of a `simd` loop that it cannot vectorize, and a gather or a short loop gains
 * nothing, so only the plainest loops qualify. */
static bool suits_simd(Arena *arena, const Loop *loop, bool *reduces)
{
    const Body *body = loop->body;
    const Type *index = loop->header.index->type,
               *compared = type_common(index, loop->header.bound->type);
    int64_t step = 0;
    if (!body->is_straight || !body->computes || loop->proof->needs_iterations ||
        !range_fixed_step(arena, body->range, &step) || step != 1 ||
        !type_same(index, type_promoted(index)) ||
        !(compared->is_unsigned || type_same(compared, index)) ||
        (index->is_unsigned && index->bits < 64))
        return false;
    FOR_EACH(const SharedScalar, scalar, loop->proof->scalars) {
        *reduces |= scalar->reduction != REDUCE_NONE;
        if (scalar->reduction > REDUCE_BIT_XOR ||
            (scalar->reduction && scalar->variable->type->kind != TYPE_FLOATING))
            return false; /* compilers reorder integers unasked */
        if (scalar->reduction && !is_plain_accumulation(body, scalar->variable))
            return false;
    }
    FOR_EACH(const Access, access, body->accesses)
        if (!is_contiguous(arena, access, body->range))
            return false;
    return true;
}

static bool prepare_simd(const Site *site, bool reduces, Option *option)
{
    const Range *range = site->loop->body->range;
    option->guard = guard_copy(&site->loop->proof->guard);
    Arena *arena = option->guard.arena;
    const Poly *trips = poly_offset(arena, range_extent(arena, range), 1);
    const int least = reduces ? LEAST_SIMD_REDUCTION_TRIPS : LEAST_SIMD_TRIPS;
    int64_t count = 0;
    if (poly_is_constant(poly_fold(arena, trips, CONSTANT_OVERRIDABLE), &count)) {
        if (count < least)
            return false;
    } else if (reduces) {
        if (!guard_admit(&option->guard, trips))
            return false;
        VEC_PUSH(arena, option->threshold.factors, trips);
        option->threshold.least = least;
    }
    return !site->why_no_copy || (!option->guard.checks.count && !option->threshold.factors.count);
}

void offer_directives(const Sites *sites, Site *site)
{
    Arena *arena = sites->analysis->arena;
    site->why_no_threads = why_no_directive(sites->analysis->unit, site);
    if (site->why_no_threads)
        return;
    Option simd = {.kind = OPTION_SIMD, .proof = site->loop->proof},
           threads = {.kind = OPTION_THREADS, .proof = site->loop->proof};
    bool reduces = false;
    /* clang cannot vectorize a loop that a computed goto leads straight into. */
    const bool vectorizes =
        !map_get(&sites->analysis->hazards.computed_jumpers, site->loop->function) &&
        suits_simd(arena, site->loop, &reduces) && prepare_simd(site, reduces, &simd);
    if (vectorizes)
        VEC_PUSH(arena, site->options, simd);
    site->why_no_threads = prepare_threads(sites, site, &threads);
    if (site->why_no_threads)
        return;
    VEC_PUSH(arena, site->options, threads);
    threads.kind = OPTION_THREADS_SIMD;
    threads.guard = guard_copy(&threads.guard);
    if (vectorizes)
        VEC_PUSH(arena, site->options, threads);
}
