#include "transform/simd/traffic.h"

#include "analysis/expression.h"
#include "analysis/memory/alias.h"

/* From one iteration to the next. Only one subscript may move, and not that of a row's pointer. */
static bool find_stride(Arena *arena, const Access *access, const Range *range, int64_t *stride)
{
    const Place *moving = NULL;
    for (const Place *part = access->place; part->outer; part = part->outer)
        if (!part->field && !poly_is_invariant(part->index)) {
            if (moving)
                return false;
            moving = part;
        }
    const int64_t size = type_size(access->node->type);
    int64_t step = 0;
    if (!moving || !moving->type || type_size(moving->type) <= 0 || size <= 0 ||
        (moving->base.kind == BASE_ROWS && moving->depth == 1) ||
        !range_fixed_step(arena, range, &step) ||
        !poly_is_constant(poly_scale(arena,
                                     poly_coefficient(arena, moving->index, range->index[FIRST]),
                                     step * type_size(moving->type)),
                          stride) ||
        *stride % size)
        return false;
    *stride /= size;
    return *stride > 0 || *stride == -1;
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

bool read_traffic(Arena *arena, const Loop *loop, Traffic *traffic)
{
    FOR_EACH(const Access, access, loop->body->accesses) {
        if (place_is_invariant(access->place)) {
            if (access->writes && !access->names_scalar)
                return false;
            continue;
        }
        int64_t stride = 0;
        if (!place_follows_indices(access->place) || access->assumptions || access->is_untyped ||
            !find_stride(arena, access, loop->body->range, &stride))
            return false;
        traffic->widest_stride = stride > traffic->widest_stride ? stride : traffic->widest_stride;
        if (type_size(access->node->type) > traffic->widest_element)
            traffic->widest_element = type_size(access->node->type);
        traffic->has_odd_stride |= stride > 1 && stride % 2;
        traffic->is_reversed |= stride < 0;
        traffic->stores_bytes |= access->writes && type_size(access->node->type) == 1;
        traffic->may_clobber_bound |= may_clobber_bound(access, loop->header.index->type);
    }
    return true;
}

/* Are two subscripts of a path apart by something that is only known at run time? */
static bool differ_by_unknown(const Place *a, const Place *b)
{
    int64_t gap = 0;
    if (a->depth != b->depth)
        return true;
    for (; a->outer; a = a->outer, b = b->outer)
        if (!a->field && !b->field && !poly_differ_by_constant(a->index, b->index, &gap))
            return true;
    return false;
}

static bool are_checked_apart(const Guard *guard, Base a, Base b)
{
    bool is_checked = false;
    FOR_EACH(const Check, check, guard->checks) {
        if (check->kind == CHECK_APART_OR_SAME)
            return false;
        if (check->kind != CHECK_APART)
            continue;
        const Base first = check->footprints[0].place->base,
                   second = check->footprints[1].place->base;
        is_checked |= (base_equal(first, a) && base_equal(second, b)) ||
                      (base_equal(first, b) && base_equal(second, a));
    }
    return is_checked;
}

bool may_meet_unseen(const Analysis *analysis, const Loop *loop)
{
    FOR_EACH(const Access, write, loop->body->accesses)
        FOR_EACH(const Access, other, loop->body->accesses) {
            const Base a = write->place->base, b = other->place->base;
            if (!write->writes || write->names_scalar || place_is_invariant(other->place))
                continue;
            if (base_equal(a, b) ? differ_by_unknown(write->place, other->place)
                                 : !never_alias(analysis, write, other) &&
                                       !are_checked_apart(&loop->proof->guard, a, b))
                return true;
        }
    return false;
}
