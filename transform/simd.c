#include "transform/simd.h"

#include "analysis/expression.h"

enum {
    LEAST_SIMD_TRIPS = 8,
    LEAST_SIMD_REDUCTION_TRIPS = 32, /* setting up and adding up the lanes takes its time */
};

static bool is_contiguous(Arena *arena, const Access *access, const Range *range)
{
    const Place *place = access->place;
    if (place_is_invariant(place))
        return !access->writes || access->names_scalar;
    int64_t stride = 0;
    return place_is_element(place) && place_follows_indices(place) &&
           place_is_invariant(place->outer) && !access->assumptions &&
           poly_is_constant(poly_coefficient(arena, place->index, range->index[FIRST]), &stride) &&
           stride == 1;
}

/* To clang, an integer stored through a pointer that it has just loaded may be the bound of the
 * thread's share, and then it cannot count the iterations. */
static bool may_clobber_bound(const Access *access, const Type *index)
{
    const Node *lvalue = node_strip(access->node);
    if (!access->writes || lvalue->kind != NODE_INDEX || !type_is_integer(lvalue->type))
        return false;
    const Node *base = node_strip(lvalue->index.base);
    const int64_t size = type_size(lvalue->type);
    return (size == 1 || size == type_size(index)) && base->type->kind == TYPE_POINTER &&
           !variable_of(base);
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
           !loop->body->has_own_counter && !loop->body->callees.count;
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
        if (!is_contiguous(arena, access, body->range) || may_clobber_bound(access, index))
            return false;
    return true;
}

bool prepare_simd(const Analysis *analysis, const Site *site, Option *option)
{
    Arena *arena = analysis->arena;
    const Range *range = site->loop->body->range;
    bool reduces = false;
    /* clang cannot vectorize a loop that a computed goto leads straight into. */
    if (map_get(&analysis->hazards.computed_jumpers, site->loop->function) ||
        !has_plain_proof(site->loop) || !suits_simd(arena, site->loop, &reduces))
        return false;
    option->guard = guard_copy(&option->proof->guard);
    FOR_EACH(const SharedScalar, scalar, option->proof->scalars)
        if (scalar->sharing != SHARE_COPY)
            VEC_PUSH(arena, option->clauses, *scalar);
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
