#include "analysis/shapes/shape.h"

#include "analysis/expression.h"
#include "analysis/shapes/facts.h"

#include <limits.h>

enum { MAX_ACCESSES = 400 }; /* as pairs of them are compared */

static const Range *only_inner_loop(const Range *range)
{
    const Range *inner = range->children.count == 1 ? range->children.items[0] : NULL;
    return inner && inner->loop && inner->index[FIRST] && range->index[FIRST] ? inner : NULL;
}

static bool is_transpose(Arena *arena, const Body *body)
{
    const Range *inner = only_inner_loop(body->range);
    Depths read_along = 0, written_along = 0;
    if (!inner || inner->children.count || body->computes)
        return false;
    FOR_EACH(const Access, access, body->accesses) {
        const Operand operand = operand_at(arena, access->place, access->range);
        if (access->place->type && access->place->type->kind != TYPE_POINTER &&
            !place_is_invariant(access->place)) {
            if (!is_matrix(arena, operand, access->range))
                return false;
            *(access->writes ? &written_along : &read_along) |= operand.along;
        }
    }
    return read_along && written_along && (read_along | written_along) == 3;
}

static bool adds_up(const Node *node)
{
    const Node *value = is_plain_assignment(node) ? node_strip(node->assign.value) : NULL;
    FOR_EACH_CHILD(child, node)
        if (adds_up(child))
            return true;
    if (is_binary(value, TOKEN_PLUS) || is_binary(value, TOKEN_MINUS))
        return node_equal(node->assign.target, value->binary.left);
    return node->kind == NODE_ASSIGN && node->type->kind == TYPE_FLOATING &&
           (node->op == TOKEN_PLUS_ASSIGN || node->op == TOKEN_MINUS_ASSIGN);
}

/* Is there a read of the same element for the outer index as this is for the inner? */
static bool has_partner(Arena *arena, const Body *body, const Access *read, const Range *inner)
{
    const Place *partner = place_substitute(arena, read->place, inner->index[FIRST],
                                            poly_atom(arena, body->range->index[FIRST]));
    FOR_EACH(const Access, other, body->accesses)
        if (!other->writes && place_equal(other->place, partner))
            return true;
    return false;
}

/* The terms depend on a distance, so they subtract, and divide or call a function. */
static bool is_forces(Arena *arena, const Body *body)
{
    const Range *inner = only_inner_loop(body->range);
    const Node *pair = inner ? loop_statement(inner->loop) : NULL;
    bool has_pairs = false;
    if (!pair || !adds_up(pair) ||
        !(holds_kind(pair, NODE_CALL) || (holds_operator(pair, TOKEN_MINUS, TOKEN_NONE) &&
                                          holds_operator(pair, TOKEN_SLASH, TOKEN_SLASH_ASSIGN))))
        return false;
    FOR_EACH(const Access, access, body->accesses) {
        const Depths follows = operand_at(arena, access->place, access->range).follows & 3;
        if (follows == 3)
            return false;
        has_pairs |= follows == 2 && !access->writes && has_partner(arena, body, access, inner);
    }
    return has_pairs;
}

/* Does each iteration read what the one before it wrote? */
static bool is_recurrence(Arena *arena, const Body *body, const Range *range)
{
    const Poly *before =
        range->index[FIRST]
            ? poly_offset(arena, poly_atom(arena, range->index[FIRST]), range->counts_up ? -1 : 1)
            : NULL;
    FOR_EACH(const Access, write, body->accesses) {
        if (!before || !write->writes || write->range != range)
            continue;
        const Place *earlier = place_substitute(arena, write->place, range->index[FIRST], before);
        FOR_EACH(const Access, read, body->accesses)
            if (!read->writes && read->range == range && place_equal(read->place, earlier) &&
                !place_equal(earlier, write->place))
                return true;
    }
    return false;
}

static bool feeds(const Body *body, const Range *first, const Range *second)
{
    FOR_EACH(const Access, write, body->accesses)
        FOR_EACH(const Access, read, body->accesses)
            if (write->writes && write->range == first && !read->writes && read->range == second &&
                !read->names_scalar && base_equal(write->place->base, read->place->base))
                return true;
    return false;
}

/* A recursive filter also sweeps both ways, but divides by nothing. */
static bool is_tridiagonal(Arena *arena, const Loop *loop)
{
    const Body *body = loop->body;
    const Range *forward = NULL;
    FOR_EACH(const Range *const, each, body->range->children) {
        const Range *sweep = *each;
        if (!is_parallel(loop->proof) || !sweep->loop || sweep->children.count)
            return false;
        if (forward && sweep->counts_up != forward->counts_up &&
            is_recurrence(arena, body, sweep) && feeds(body, forward, sweep))
            return true;
        if (holds_operator(sweep->loop->node, TOKEN_SLASH, TOKEN_SLASH_ASSIGN) &&
            is_recurrence(arena, body, sweep))
            forward = sweep;
    }
    return false;
}

/* 1 or -1 if `a` lies at a fixed distance after or before `b`; else 0. */
static int side_of(Arena *arena, const Place *a, const Place *b)
{
    int side = 0;
    if (!base_equal(a->base, b->base) || a->depth != b->depth)
        return 0;
    for (; a->outer; a = a->outer, b = b->outer) {
        const Poly *distance =
            a->field ? poly_constant(arena, 0) : poly_subtract(arena, a->index, b->index);
        if (a->field != b->field || !poly_is_invariant(distance))
            return 0;
        if (distance->count)
            side = distance->terms[0].coefficient > 0 ? 1 : -1;
    }
    return side;
}

/* In place, they must lie on both sides of it: a table that is filled in order is no grid. */
static bool reads_neighbours(Arena *arena, const Body *body, const Access *write, const Access *one)
{
    const bool is_in_place = base_equal(one->place->base, write->place->base);
    if (is_in_place && side_of(arena, one->place, write->place) != 1)
        return false;
    FOR_EACH(const Access, other, body->accesses)
        if (other->range == write->range && !other->writes &&
            side_of(arena, other->place, is_in_place ? write->place : one->place) == -1)
            return true;
    return false;
}

/* Does it set each point of a grid from several that lie at fixed distances? */
static bool is_sweep(Arena *arena, const Loop *loop)
{
    const Body *body = loop->body;
    if (!body || body->obstacle || !body->computes || body->accesses.count > MAX_ACCESSES ||
        is_tridiagonal(arena, loop))
        return false;
    FOR_EACH(const Access, write, body->accesses) {
        const Depths all = write->range ? (2U << write->range->depth) - 1 : 0;
        if (!write->writes || !all || operand_at(arena, write->place, write->range).follows != all)
            continue;
        FOR_EACH(const Access, one, body->accesses)
            if (one->range == write->range && !one->writes &&
                type_same(one->node->type, write->node->type) &&
                operand_at(arena, one->place, one->range).follows == all &&
                reads_neighbours(arena, body, write, one))
                return true;
    }
    return false;
}

/* Each step writes the same grids again, from what an earlier one left. Pointers that are swapped
 * have no base. */
static bool is_stencil(Arena *arena, const Body *body)
{
    bool has_sweep = false, has_feedback = false;
    FOR_EACH(const Access, access, body->accesses) {
        const Base base = access->place->base;
        if (!access->range || !access->range->depth || access->names_scalar)
            continue;
        if (access->writes && (operand_at(arena, access->place, access->range).follows & 1))
            return false;
        has_feedback |= !access->writes && (base.kind == BASE_UNKNOWN || writes_base(body, base));
    }
    FOR_EACH(const Range *const, sweep, body->range->children) {
        if (tied_depths(*sweep))
            return false;
        has_sweep |= has_feedback && (*sweep)->loop && is_sweep(arena, (*sweep)->loop);
    }
    return has_sweep;
}

/* Loops in callees count too, and each depth needs a bit. */
static bool is_too_deep(const Range *range)
{
    FOR_EACH(const Range *const, child, range->children)
        if (is_too_deep(*child))
            return true;
    return range->depth >= (int)sizeof(Depths) * CHAR_BIT;
}

Shape shape_of(const Analysis *analysis, const Loop *loop)
{
    Arena *arena = analysis->arena;
    const Body *body = loop->body;
    if (body->obstacle || !body->range->children.count || body->accesses.count > MAX_ACCESSES ||
        is_too_deep(body->range))
        return SHAPE_NONE;
    const Shape shape = algebraic_shape(analysis, loop);
    return shape                         ? shape
           : is_transpose(arena, body)   ? SHAPE_TRANSPOSE
           : is_forces(arena, body)      ? SHAPE_FORCES
           : is_tridiagonal(arena, loop) ? SHAPE_TRIDIAGONAL
           : is_stencil(arena, body)     ? SHAPE_STENCIL
                                         : SHAPE_NONE;
}
