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
    if (!place_is_element(row))
        return false;
    const Assumption *ignored = NULL;
    const Poly *greatest = poly_fold(arena, poly_extreme(arena, element->index, GREATEST, &ignored),
                                     CONSTANT_OVERRIDABLE);
    const int64_t length = row->type->length;
    int64_t value = 0;
    if (poly_is_constant(greatest, &value))
        return length != UNKNOWN_SIZE && value > length && (value + 1) / 2 >= length;
    return poly_is_constant(row->index, &value) &&
           (steps_by_rows(greatest, length) ||
            steps_by_rows(poly_fold(arena, element->index, CONSTANT_OVERRIDABLE), length));
}

bool leaves_its_row(Arena *arena, const Place *place)
{
    for (; place->outer; place = place->outer)
        if (!place->field && overruns_row(arena, place))
            return true;
    return false;
}
