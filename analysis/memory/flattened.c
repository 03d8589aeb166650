#include "analysis/memory/flattened.h"

static const Poly *positive(Arena *arena, const Poly *poly)
{
    return poly && poly->count && poly->terms[0].coefficient < 0 ? poly_scale(arena, poly, -1)
                                                                 : poly;
}

static bool is_symbolic(const Poly *poly)
{
    return poly && poly_is_invariant(poly) && poly->count && poly->terms[0].degree;
}

/* The simplest symbolic coefficient of any index: m rather than n*m. */
static const Poly *least_stride(Arena *arena, const Poly *difference)
{
    const Poly *least = NULL;
    FOR_EACH_ATOM(atom, difference) {
        const Poly *stride = atom->range ? poly_coefficient(arena, difference, atom) : NULL;
        if (stride && is_symbolic(stride) &&
            (!least || stride->terms[0].degree < least->terms[0].degree))
            least = stride;
    }
    return positive(arena, least);
}

/* part <= stride - 1 */
static bool is_below(Unflattening *unflattening, const Poly *part, const Poly *stride,
                     bool may_assume)
{
    System *system = unflattening->system;
    Arena *arena = system->arena;
    const Poly *room = poly_offset(arena, poly_subtract(arena, stride, part), -1);
    if (system_implies(system, room))
        return true;
    /* Not linear, perhaps: j*m + k stays below n*m because its greatest value does. */
    const Assumption *needed = NULL;
    if (!assume(arena, room, &needed))
        return false;
    for (const Assumption *each = needed; each; each = each->next) {
        if (system_implies(system, each->poly))
            continue;
        if (!may_assume || !system_allows(system, each->poly))
            return false;
        unflattening->assumptions =
            arena_copy(arena, &(Assumption){each->poly, unflattening->assumptions}, sizeof *each);
        system_add_not_negative(system, each->poly);
    }
    return true;
}

static bool follows_carrier(const Poly *poly, const Range *carrier)
{
    return carrier && (poly_mentions(poly, carrier->index[FIRST]) ||
                       poly_mentions(poly, carrier->index[SECOND]));
}

static void split(Unflattening *unflattening, const Poly *difference, int levels)
{
    System *system = unflattening->system;
    Arena *arena = system->arena;
    const Range *carrier = unflattening->carrier;
    if (!difference)
        return;
    system_add_zero(system, difference);

    /* The carrier is split off as the row number if it has a stride, and else as the column. */
    const Poly *own =
        carrier ? positive(arena, poly_coefficient(arena, difference, carrier->index[FIRST]))
                : NULL;
    const Poly *stride = is_symbolic(own) ? own : least_stride(arena, difference);
    int64_t number = 0;
    if (!stride && unflattening->may_assume && poly_is_constant(own, &number) && number > 1)
        stride = own;
    const Poly *row = poly_quotient(arena, difference, stride);
    const Poly *column = poly_subtract(arena, difference, poly_multiply(arena, row, stride));
    if (!column || levels == 0)
        return;

    /* With a[i*n] against a[i*m], "the column is short" would be a check that always fails. */
    const bool is_lopsided = follows_carrier(row, carrier) && follows_carrier(column, carrier) &&
                             least_stride(arena, column);
    const bool may_assume = unflattening->may_assume && !is_lopsided;
    if (is_below(unflattening, column, stride, may_assume) &&
        is_below(unflattening, poly_scale(arena, column, -1), stride, may_assume)) {
        split(unflattening, row, levels - 1);
        split(unflattening, column, levels - 1);
    }
}

void add_subscript_equation(Unflattening *unflattening, const Poly *difference)
{
    const System *system = unflattening->system;
    split(unflattening, poly_fold(system->arena, difference, system->trusted), MAX_DEGREE - 1);
}
