/* Small questions about the ranges and subscripts of the steps. */
#include "analysis/elimination/steps.h"

#include "support/checked.h"

const Access *access_at(const Body *body, const Node *statement, const Node *node, bool writes)
{
    FOR_EACH(const Event, event, body->events)
        if (event->kind == EVENT_ACCESS && event->where.node == node &&
            node_lies_in(event->origin, statement) &&
            body->accesses.items[event->access].writes == writes)
            return &body->accesses.items[event->access];
    return NULL;
}

bool follows_steps(const Elimination *elimination, const Poly *poly)
{
    if (poly)
        FOR_EACH_ATOM(atom, poly)
            if (atom->range && atom->range != elimination->loop.body->range)
                return false;
    return poly != NULL;
}

bool goes_by_ones(Arena *arena, const Range *range)
{
    int64_t step = 0;
    return range->index[FIRST] && range->is_exact && range_fixed_step(arena, range, &step) &&
           magnitude(step) == 1;
}

const Poly *beside_index(const Elimination *elimination, const Poly *poly, const Range *range)
{
    Arena *arena = elimination->analysis->arena;
    const Poly *rest = poly_subtract(arena, poly, poly_atom(arena, range->index[FIRST]));
    return follows_steps(elimination, rest) ? rest : NULL;
}

bool is_at_most(const Access *access, const Poly *a, const Poly *b)
{
    Arena scratch = {0};
    System system = {.arena = &scratch, .trusted = CONSTANT_NAMED};
    const Poly *gap = poly_subtract(&scratch, b, a);
    system_add_bounds(&system, access->range, FIRST);
    const bool holds = poly_follows_indices(gap) && system_implies(&system, gap);
    arena_free(&scratch);
    return holds;
}

bool guard_at_most(Guard *guard, const Poly *a, const Poly *b)
{
    const Assumption *assumptions = NULL;
    return assume(guard->arena, poly_subtract(guard->arena, b, a), &assumptions) &&
           guard_assumptions(guard, assumptions);
}

Coordinates coordinates_in(Arena *arena, const MatrixLayout *layout, const Place *place)
{
    const Place *model = layout->model;
    if (!place_is_element(place) || place->depth != model->depth || !place->type ||
        place->type->kind != TYPE_FLOATING || type_size(place->type) != type_size(model->type))
        return (Coordinates){0};
    if (!layout->stride)
        return place_is_element(place->outer) &&
                       place_equal(place->outer->outer, model->outer->outer)
                   ? (Coordinates){place->outer->index, place->index}
                   : (Coordinates){0};
    if (!place_equal(place->outer, model->outer))
        return (Coordinates){0};
    const Poly *offset = poly_subtract(arena, place->index, layout->origin);
    const Poly *row = poly_quotient(arena, offset, layout->stride);
    const Poly *column = poly_subtract(arena, offset, poly_multiply(arena, row, layout->stride));
    /* In a[i * n + n - 1], the column is n - 1 and not -1. */
    int64_t number = 0;
    if (poly_is_constant(column, &number) && number < 0)
        return (Coordinates){poly_offset(arena, row, -1), poly_add(arena, column, layout->stride)};
    return (Coordinates){row, column};
}

const Place *place_in_matrix(Arena *arena, const MatrixLayout *layout, Coordinates at)
{
    const Place *model = layout->model, *row = model->outer;
    if (!layout->stride)
        return place_element(arena, place_element(arena, row->outer, at.row, row->type), at.column,
                             model->type);
    const Poly *start =
        poly_add(arena, layout->origin, poly_multiply(arena, at.row, layout->stride));
    return place_element(arena, row, poly_add(arena, start, at.column), model->type);
}
