#include "analysis/memory/rows.h"

#include "support/checked.h"

/* Does a term step by whole rows, as i*40 and i*n do? */
static bool steps_by_rows(const Poly *subscript, int64_t length)
{
    for (int i = 0; subscript && i < subscript->count; i++) {
        const Term *term = &subscript->terms[i];
        if (term->degree > 1 ||
            (term->degree && length > 1 && magnitude(term->coefficient) >= length))
            return true;
    }
    return false;
}

static bool overruns_row(Arena *arena, const Place *element)
{
    const Place *row = element->outer;
    if (!place_is_element(row) || row->type->kind != TYPE_ARRAY)
        return false;
    const Assumption *ignored = NULL;
    int64_t value = 0;
    if (poly_is_constant(element->index, &value) && value <= row->type->length)
        return false;
    if (!poly_follows_indices(element->index))
        return poly_is_constant(row->index, &value) &&
               steps_by_rows(element->index, row->type->length);
    const Poly *greatest = poly_fold(arena, poly_extreme(arena, element->index, GREATEST, &ignored),
                                     CONSTANT_OVERRIDABLE);
    const int64_t length = row->type->length;
    if (poly_is_constant(greatest, &value))
        return length != UNKNOWN_SIZE && value > length && (value + 1) / 2 >= length;
    return poly_is_constant(row->index, &value) &&
           (steps_by_rows(greatest, length) ||
            steps_by_rows(poly_fold(arena, element->index, CONSTANT_OVERRIDABLE), length));
}

/* Do the indices take every combination of the values between their bounds? */
static bool is_full_box(Arena *arena, const Range *range)
{
    int64_t step = 0;
    for (; range && range->depth >= 0; range = range->parent)
        if (!range->is_exact || !range->is_certain || !poly_is_invariant(range->low) ||
            !poly_is_invariant(range->high) || !range_fixed_step(arena, range, &step) ||
            magnitude(step) != 1)
            return false;
    return true;
}

static bool has_extreme(Arena *arena, const Poly *subscript, Extreme extreme, int64_t *value)
{
    const Assumption *ignored = NULL;
    return poly_is_constant(
        poly_fold(arena, poly_extreme(arena, subscript, extreme, &ignored), CONSTANT_OVERRIDABLE),
        value);
}

/* As m[i][j - 1] does for j from 0. That counts only where no condition can keep it in. */
static bool steps_over_an_end(Arena *arena, const Place *element)
{
    const Place *row = element->outer;
    int64_t value = 0;
    if (!place_is_element(row) || row->type->kind != TYPE_ARRAY ||
        !poly_follows_indices(element->index))
        return false;
    return (has_extreme(arena, element->index, LEAST, &value) && value < 0) ||
           (has_extreme(arena, element->index, GREATEST, &value) &&
            row->type->length != UNKNOWN_SIZE && value >= row->type->length);
}

bool leaves_its_row(const Place *place, const Range *certain_in)
{
    Arena scratch = {0};
    bool leaves = false;
    for (; place->outer && !leaves; place = place->outer)
        leaves = !place->field && (overruns_row(&scratch, place) ||
                                   (certain_in && steps_over_an_end(&scratch, place) &&
                                    is_full_box(&scratch, certain_in)));
    arena_free(&scratch);
    return leaves;
}

bool assume_pointer_keeps_to_row(Arena *arena, const Place *element, const Assumption **assumptions)
{
    const Place *row = element->outer;
    if (!place_is_element(element) || !place_is_element(row) || row->type->kind != TYPE_ARRAY)
        return true;
    const int64_t length = row->type->length;
    if (length == UNKNOWN_SIZE || !poly_follows_indices(element->index))
        return !steps_by_rows(element->index, length);
    /* Bounds know nothing of the test in `if (j > 0) p[j - 1]`. */
    const int64_t slack = length / 2;
    const Poly *const margins[] = {
        poly_offset(arena, element->index, slack),
        poly_offset(arena, poly_scale(arena, element->index, -1), length - 1 + slack)};
    for (size_t i = 0; i < COUNT_OF(margins); i++) {
        int64_t least = 0;
        if (has_extreme(arena, margins[i], LEAST, &least) ? least < 0
                                                          : !assume(arena, margins[i], assumptions))
            return false;
    }
    return true;
}
