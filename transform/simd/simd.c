#include "transform/simd/simd.h"

#include "analysis/expression.h"
#include "transform/simd/rewrite.h"
#include "transform/simd/survey.h"
#include "transform/simd/traffic.h"

enum {
    LEAST_TRIPS = 8,
    LEAST_CHECKED_TRIPS = 16,   /* with strides or calls, or a rewritten loop */
    LEAST_REDUCTION_TRIPS = 32, /* setting up and adding up the lanes takes its time */
    WHOLE_VECTORS = 16, /* but a sum of just this many terms leaves no remainder at any width */
    LEAST_STRIDED_REDUCTION_TRIPS = 128,
    MOST_GAIN = 8, /* of narrow elements; memory cannot keep up with more */
    WIDEST_STRIDE = 4,
    WIDEST_SLOW_STRIDE = 8, /* where a root or a math call outweighs picking the elements out */
};

typedef struct {
    bool has_floating_sum; /* or product */
    bool has_floating_extreme, has_integer;
    bool is_plain; /* each is one update */
} Reductions;

/* `s += e` must be done in the precision of s, or it is no reduction to a compiler. */
static bool keeps_precision(const ScalarUse *use)
{
    const Type *type = use->variable->type;
    FOR_EACH(const Node *const, name, use->uses) {
        const Node *update = consumer_of(*name);
        if (update->kind == NODE_ASSIGN &&
            !type_same(type_common(type, update->assign.value->type), type))
            return false;
    }
    return true;
}

/* One `s += e` or `s = s + e`. */
static bool is_plain_accumulation(const ScalarUse *use)
{
    const Node *update = consumer_of(use->first_write);
    if (use->uses.count != 2 || update->kind != NODE_ASSIGN)
        return false;
    const Node *value = node_strip(update->assign.value);
    return !is_plain_assignment(update) ||
           (value->kind == NODE_BINARY && (variable_of(value->binary.left) == use->variable ||
                                           variable_of(value->binary.right) == use->variable));
}

static bool add_reduction(Reductions *reductions, Reduction reduction, const ScalarUse *use)
{
    if (use->variable->type->kind != TYPE_FLOATING) {
        reductions->has_integer = true;
        return reduction == REDUCE_SUM && keeps_precision(use);
    }
    reductions->has_floating_sum |= reduction <= REDUCE_PRODUCT;
    reductions->has_floating_extreme |= reduction > REDUCE_PRODUCT;
    reductions->is_plain &= is_plain_accumulation(use);
    return reduction < REDUCE_FMIN && keeps_precision(use);
}

static bool read_reductions(const Loop *loop, Reductions *reductions)
{
    *reductions = (Reductions){.is_plain = true};
    FOR_EACH(const SharedScalar, scalar, loop->proof->scalars)
        FOR_EACH(ScalarUse *const, use, loop->body->scalars)
            if (scalar->reduction && (*use)->variable == scalar->variable &&
                !add_reduction(reductions, scalar->reduction, *use))
                return false;
    return true;
}

static bool has_plain_proof(const Loop *loop)
{
    const Proof *proof = loop->proof;
    FOR_EACH(const Check, check, proof->guard.checks)
        if (check_scans(check))
            return false;
    FOR_EACH(const SharedScalar, scalar, proof->scalars)
        if (scalar->sharing == SHARE_LINEAR || scalar->looks_unset)
            return false;
    return !proof->needs_order && !proof->copies.count && !proof->atomics.count &&
           !proof->needs_iterations && !loop->body->has_own_counter &&
           !loop->body->assertions.count && !loop->body->premises.count;
}

static bool has_plain_header(Arena *arena, const Loop *loop)
{
    int64_t step = 0;
    const Type *index = loop->header.index->type,
               *compared = type_common(index, loop->header.bound->type);
    return range_fixed_step(arena, loop->body->range, &step) &&
           type_same(index, type_promoted(index)) &&
           ((step == 1 && (compared->is_unsigned || type_same(compared, index))) ||
            (step == -1 && !index->is_unsigned && type_same(compared, index)));
}

/* Reads before the loop what its stores might seem to change. A compiler can do without a
 * number, but not without a pointer. */
static bool hoist_invariants(const Site *site, const Unit *unit, const Survey *survey, Lanes *lanes)
{
    FOR_EACH(const Node *const, read, survey->invariant_reads) {
        const bool is_pointer = (*read)->type->kind == TYPE_POINTER;
        if (variable_of(*read) && ((*read)->type->qualifiers & QUALIFIER_CONST))
            continue;
        if ((survey->skips_one || site->why_no_copy ||
             site->loop->proof->verdict == VERDICT_ASSERTED ||
             !admit_invariant(unit, *read, lanes)) &&
            is_pointer)
            return false;
    }
    return true;
}

/* What is left to ask of a loop that vectors could do. The limits come from timing both compilers.
 */
static bool gains(const Loop *loop, const Survey *survey, const Traffic *traffic,
                  const Reductions *reductions, const Lanes *lanes)
{
    const bool has_math = lanes->math_calls.count,
               is_slow = has_math || lanes->calls_sqrt || lanes->calls_sqrtf;
    const bool reorders = reductions->has_floating_sum || reductions->has_floating_extreme;
    if (traffic->widest_stride > (is_slow ? WIDEST_SLOW_STRIDE : WIDEST_STRIDE))
        return false;
    /* gcc cannot select round a call. And a last bit must not grow into a whole unit. */
    if (has_math && (survey->branches || survey->discretizes))
        return false;
    if ((survey->masks_arithmetic || survey->skips_one) && !reductions->has_floating_sum)
        return false;
    /* Compilers reorder integers unasked, and in better ways than a clause leaves them. */
    if (reductions->has_integer && !reorders && !is_slow)
        return false;
    return loop->body->computes || survey->branches || is_slow || reorders;
}

static GccTarget least_gcc_target(const Survey *survey, const Traffic *traffic,
                                  const Reductions *reductions, const Lanes *lanes)
{
    if (survey->masks_arithmetic || survey->skips_one ||
        (survey->masks_memory && reductions->has_floating_sum))
        return GCC_AVX512;
    return survey->masks_memory || reductions->has_floating_extreme ||
                   (traffic->has_odd_stride && !lanes->beats_compiler)
               ? GCC_AVX2
               : GCC_ANY;
}

static void choose_compilers(const Loop *loop, const Survey *survey, const Traffic *traffic,
                             const Reductions *reductions, Lanes *lanes)
{
    const Type *index = loop->header.index->type;
    const bool clang_is_sure = loop->body->is_straight && loop->body->range->counts_up &&
                               !(index->is_unsigned && index->bits < 64) &&
                               traffic->widest_stride <= 1 && !traffic->is_reversed &&
                               !traffic->may_clobber_bound && reductions->is_plain &&
                               !reductions->has_integer;
    const bool helps_both = reductions->has_floating_sum || lanes->invariants.count;
    lanes->beats_compiler = helps_both || reductions->has_floating_extreme ||
                            lanes->math_calls.count || lanes->declared.count;
    lanes->has_sum = reductions->has_floating_sum;
    lanes->gcc = least_gcc_target(survey, traffic, reductions, lanes);
    lanes->is_for_clang = !lanes->math_calls.count && !reductions->has_floating_extreme &&
                          (clang_is_sure || helps_both);
    lanes->clang_may_fail = lanes->is_for_clang && !clang_is_sure;
}

/* Gives the fewest iterations that are worth it, or 0 if none are. */
static int plan_lanes(const Analysis *analysis, const Site *site, Lanes *lanes)
{
    const Loop *loop = site->loop;
    Survey survey = {0};
    Traffic traffic = {0};
    Reductions reductions;
    if (loop->children.count || !has_plain_proof(loop) ||
        !has_plain_header(analysis->arena, loop) ||
        !read_traffic(analysis->arena, loop, &traffic) || !read_reductions(loop, &reductions) ||
        !survey_loop(analysis, loop, &survey, lanes) ||
        !gains(loop, &survey, &traffic, &reductions, lanes) ||
        (traffic.widest_stride > 1 && may_meet_unseen(analysis, loop)) ||
        ((traffic.stores_bytes || traffic.may_clobber_bound) &&
         !hoist_invariants(site, analysis->unit, &survey, lanes)))
        return 0;
    choose_compilers(loop, &survey, &traffic, &reductions, lanes);
    /* In another build a callee may have types that no vector holds. */
    if (site->settings.here.count || site->settings.at_top.count)
        lanes->declared.count = 0;
    if (reductions.has_floating_sum || reductions.has_floating_extreme || reductions.has_integer)
        return traffic.widest_stride > 1 ? LEAST_STRIDED_REDUCTION_TRIPS : LEAST_REDUCTION_TRIPS;
    return traffic.widest_stride > 1 || lanes->beats_compiler ? LEAST_CHECKED_TRIPS : LEAST_TRIPS;
}

/* With two iterations the invariants are read, and a write to one would be a dependence. */
static bool guard_rewrites(const Site *site, Guard *guard, const Lanes *lanes)
{
    const Poly *extent = range_extent(guard->arena, site->loop->body->range);
    if (lanes->invariants.count &&
        !guard_not_negative(guard, poly_offset(guard->arena, extent, -1)))
        return false;
    return !lanes_rewrite_loop(lanes) || !site->why_no_copy;
}

/* Below the plainest loop's least, the directive costs next to nothing, and a check would need a
 * copy of the loop. */
static bool demand_trips(const Sites *sites, const Range *range, int least, Option *option)
{
    Arena *arena = sites->analysis->arena;
    const Poly *trips = poly_offset(arena, range_extent(arena, range), 1);
    int64_t count = 0;
    if (poly_is_constant(poly_fold(arena, trips, CONSTANT_OVERRIDABLE), &count))
        return count >= least ||
               (count == WHOLE_VECTORS && least == LEAST_REDUCTION_TRIPS && option->lanes->has_sum);
    /* As in the triangle of a small matrix, which the compiler does better to unroll. */
    const Trips most = count_trips(arena, range);
    if (!most.symbolic && !most.is_guess && most.scale < LEAST_TRIPS)
        return false;
    if (least == LEAST_TRIPS || sites->min_work == 0)
        return true;
    VEC_PUSH(arena, option->threshold.factors, trips);
    option->threshold.least = least;
    return guard_admit(&option->guard, trips);
}

bool prepare_simd(const Sites *sites, const Site *site, Option *option)
{
    const Analysis *analysis = sites->analysis;
    /* clang cannot vectorize a loop that a computed goto leads straight into. */
    if (map_get(&analysis->hazards.computed_jumpers, site->loop->function))
        return false;
    Lanes *lanes = ARENA_NEW(analysis->arena, Lanes);
    const int least = plan_lanes(analysis, site, lanes);
    if (!least)
        return false;
    option->lanes = lanes;
    option->guard = guard_copy(&option->proof->guard);
    FOR_EACH(const SharedScalar, scalar, option->proof->scalars)
        if (scalar->sharing != SHARE_COPY)
            VEC_PUSH(analysis->arena, option->clauses, *scalar);
    return demand_trips(sites, site->loop->body->range, least, option) &&
           guard_rewrites(site, &option->guard, lanes) &&
           (!site->why_no_copy ||
            (!option->guard.checks.count && !option->threshold.factors.count));
}

static bool is_copied(const SharedScalars *scalars, const Symbol *variable)
{
    FOR_EACH(const SharedScalar, scalar, *scalars)
        if (scalar->variable == variable && scalar->sharing == SHARE_COPY)
            return true;
    return false;
}

bool may_lose_lanes(const Loop *loop, const SharedScalars *copied)
{
    if (!loop->body || loop->body->obstacle)
        return true;
    FOR_EACH(const Access, access, loop->body->accesses) {
        const Base base = access->place->base;
        if (access->writes && base.kind != BASE_OBJECT && base.kind != BASE_PRIVATE &&
            !(base.kind == BASE_POINTER && is_copied(copied, variable_of(base.pointer->node))))
            return true;
    }
    return false;
}

bool add_simd(const Site *site, Option *threads, const Option *simd)
{
    Lanes *lanes = ARENA_NEW(threads->guard.arena, Lanes);
    *lanes = *simd->lanes;
    FOR_EACH(const SharedScalar, scalar, threads->clauses)
        if (scalar->sharing == SHARE_REDUCTION && may_lose_lanes(site->loop, &threads->clauses))
            lanes->is_for_clang = lanes->clang_may_fail = false;
    threads->kind = OPTION_THREADS_SIMD;
    threads->lanes = lanes;
    threads->guard = guard_copy(&threads->guard);
    return !threads->region && guard_rewrites(site, &threads->guard, simd->lanes);
}

static int64_t gain_of_innermost(const Sites *sites, const Range *range)
{
    Arena *arena = sites->analysis->arena;
    const Loop *loop = range->loop;
    const Trips trips = count_trips(arena, range);
    Traffic traffic = {0};
    Reductions reductions;
    if (!loop || range->is_called || trips.is_guess ||
        (!trips.symbolic && trips.scale < LEAST_TRIPS) || !is_parallel(loop->proof) ||
        !has_plain_proof(loop) || !loop->body->is_straight || holds_kind(loop->node, NODE_CALL) ||
        !read_traffic(arena, loop, &traffic) || traffic.widest_stride != 1 ||
        !read_reductions(loop, &reductions) || reductions.has_floating_sum ||
        reductions.has_floating_extreme)
        return 1;
    const int64_t lanes = sites->restructuring->machine.vector_bytes / traffic.widest_element;
    return lanes < 1 ? 1 : lanes < MOST_GAIN ? lanes : MOST_GAIN;
}

int64_t gain_from_vectors(const Sites *sites, const Range *range)
{
    int64_t least = range->children.count ? MOST_GAIN : gain_of_innermost(sites, range);
    FOR_EACH(const Range *const, child, range->children) {
        const int64_t gain = gain_from_vectors(sites, *child);
        least = gain < least ? gain : least;
    }
    return least;
}
