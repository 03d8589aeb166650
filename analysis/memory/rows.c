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

bool leaves_its_row(const Place *place)
{
    Arena scratch = {0};
    bool leaves = false;
    for (; place->outer && !leaves; place = place->outer)
        leaves = !place->field && overruns_row(&scratch, place);
    arena_free(&scratch);
    return leaves;
}
