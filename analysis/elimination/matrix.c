/* Reads the subscripts of a row operation as rows and columns. */
#include "analysis/elimination/steps.h"

static bool read_layout(Arena *arena, DelayedMatrix *matrix, const Range *rows)
{
    const Place *place = matrix->target->place, *row = place->outer;
    matrix->layout.model = place;
    if (!place_is_element(place) || !place->index)
        return false;
    if (!place_is_invariant(row) || has_table(matrix))
        return place_is_element(row) && (place->depth == 2 || !has_table(matrix)) &&
               place_is_invariant(row->outer);
    matrix->layout.stride = poly_coefficient(arena, place->index, rows->index[FIRST]);
    matrix->layout.origin = place->index;
    for (const Range *range = matrix->target->range; range; range = range->parent)
        matrix->layout.origin = poly_substitute(arena, matrix->layout.origin, range->index[FIRST],
                                                poly_constant(arena, 0));
    if (!poly_is_invariant(matrix->layout.stride) || poly_is_zero(matrix->layout.stride))
        return false;
    /* The 1 of a[i * n + k + 1 + j] belongs to the column. */
    int64_t number = 0;
    if (poly_is_constant(matrix->layout.origin, &number) && number > 0)
        matrix->layout.origin = poly_constant(arena, 0);
    return poly_is_invariant(matrix->layout.origin);
}

bool read_matrix(const Elimination *elimination, DelayedMatrix *matrix)
{
    Arena *arena = elimination->analysis->arena;
    const Body *body = elimination->loop.body;
    matrix->target = access_at(body, matrix->operation.statement, matrix->operation.target, true);
    matrix->pivot = access_at(body, matrix->operation.statement, matrix->operation.pivot, false);
    if (!matrix->target || !matrix->pivot ||
        !base_equal(matrix->target->place->base, matrix->pivot->place->base))
        return false;
    const Range *columns = matrix->target->range, *rows = columns->parent;
    if (columns->depth != 2 || !goes_by_ones(arena, columns) || !goes_by_ones(arena, rows) ||
        !goes_by_ones(arena, body->range) || !read_layout(arena, matrix, rows))
        return false;
    const Coordinates target = coordinates_in(arena, &matrix->layout, matrix->target->place),
                      pivot = coordinates_in(arena, &matrix->layout, matrix->pivot->place);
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
