/* Reads the subscripts of a row operation as rows and columns. */
#include "analysis/elimination/steps.h"

#include "support/checked.h"

static const Access *access_at(const Body *body, const RowOperation *operation, const Node *node,
                               bool writes)
{
    FOR_EACH(const Event, event, body->events)
        if (event->kind == EVENT_ACCESS && event->where.node == node &&
            lies_in(event->origin, operation->statement) &&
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

Coordinates coordinates_in(Arena *arena, const DelayedMatrix *matrix, const Place *place)
{
    const Place *model = matrix->target->place;
    if (!place_is_element(place) || place->depth != model->depth || !place->type ||
        place->type->kind != TYPE_FLOATING || type_size(place->type) != type_size(model->type))
        return (Coordinates){0};
    if (!matrix->stride)
        return place_is_element(place->outer) &&
                       place_equal(place->outer->outer, model->outer->outer)
                   ? (Coordinates){place->outer->index, place->index}
                   : (Coordinates){0};
    if (!place_equal(place->outer, model->outer))
        return (Coordinates){0};
    const Poly *offset = poly_subtract(arena, place->index, matrix->origin);
    const Poly *row = poly_quotient(arena, offset, matrix->stride);
    const Poly *column = poly_subtract(arena, offset, poly_multiply(arena, row, matrix->stride));
    /* In a[i * n + n - 1], the column is n - 1 and not -1. */
    int64_t number = 0;
    if (poly_is_constant(column, &number) && number < 0)
        return (Coordinates){poly_offset(arena, row, -1), poly_add(arena, column, matrix->stride)};
    return (Coordinates){row, column};
}

const Place *place_in_matrix(Arena *arena, const DelayedMatrix *matrix, Coordinates at)
{
    const Place *model = matrix->target->place, *row = model->outer;
    if (!matrix->stride)
        return place_element(arena, place_element(arena, row->outer, at.row, row->type), at.column,
                             model->type);
    const Poly *start =
        poly_add(arena, matrix->origin, poly_multiply(arena, at.row, matrix->stride));
    return place_element(arena, row, poly_add(arena, start, at.column), model->type);
}

static bool goes_by_ones(Arena *arena, const Range *range)
{
    int64_t step = 0;
    return range->index[FIRST] && range->is_exact && range_fixed_step(arena, range, &step) &&
           magnitude(step) == 1;
}

/* What is left of `poly` without the index, if it is the index plus that. */
static const Poly *beside_index(const Elimination *elimination, const Poly *poly,
                                const Range *range)
{
    Arena *arena = elimination->analysis->arena;
    const Poly *rest = poly_subtract(arena, poly, poly_atom(arena, range->index[FIRST]));
    return follows_steps(elimination, rest) ? rest : NULL;
}

static bool read_layout(Arena *arena, DelayedMatrix *matrix, const Range *rows)
{
    const Place *place = matrix->target->place, *row = place->outer;
    if (!place_is_element(place) || !place->index)
        return false;
    if (!place_is_invariant(row) || has_table(matrix))
        return place_is_element(row) && (place->depth == 2 || !has_table(matrix)) &&
               place_is_invariant(row->outer);
    matrix->stride = poly_coefficient(arena, place->index, rows->index[FIRST]);
    matrix->origin = place->index;
    for (const Range *range = matrix->target->range; range; range = range->parent)
        matrix->origin =
            poly_substitute(arena, matrix->origin, range->index[FIRST], poly_constant(arena, 0));
    if (!poly_is_invariant(matrix->stride) || poly_is_zero(matrix->stride))
        return false;
    /* The 1 of a[i * n + k + 1 + j] belongs to the column. */
    int64_t number = 0;
    if (poly_is_constant(matrix->origin, &number) && number > 0)
        matrix->origin = poly_constant(arena, 0);
    return poly_is_invariant(matrix->origin);
}

bool read_matrix(const Elimination *elimination, DelayedMatrix *matrix)
{
    Arena *arena = elimination->analysis->arena;
    const Body *body = elimination->loop.body;
    matrix->target = access_at(body, &matrix->operation, matrix->operation.target, true);
    matrix->pivot = access_at(body, &matrix->operation, matrix->operation.pivot, false);
    if (!matrix->target || !matrix->pivot ||
        !base_equal(matrix->target->place->base, matrix->pivot->place->base))
        return false;
    const Range *columns = matrix->target->range, *rows = columns->parent;
    if (columns->depth != 2 || !goes_by_ones(arena, columns) || !goes_by_ones(arena, rows) ||
        !goes_by_ones(arena, body->range) || !read_layout(arena, matrix, rows))
        return false;
    const Coordinates target = coordinates_in(arena, matrix, matrix->target->place),
                      pivot = coordinates_in(arena, matrix, matrix->pivot->place);
    const Poly *shift = beside_index(elimination, target.column, columns);
    matrix->row = target.row;
    matrix->pivot_row = pivot.row;
    matrix->first = poly_add(arena, columns->low, shift);
    matrix->last = poly_add(arena, columns->high, shift);
    matrix->updates_whole_rows = poly_is_invariant(matrix->first);
    return poly_equal(target.column, pivot.column) && beside_index(elimination, target.row, rows) &&
           poly_is_invariant(beside_index(elimination, pivot.row, body->range)) &&
           poly_is_invariant(matrix->last) &&
           (matrix->updates_whole_rows ||
            (body->range->counts_up &&
             poly_is_invariant(beside_index(elimination, matrix->first, body->range))));
}
