#include "transform/restructure/finish/projection.h"

#include "support/checked.h"

enum { MAX_CONSTRAINTS = 60 };

int64_t slope_of(const Poly *poly, const Range *variable)
{
    for (const Term *term = poly->terms; term < poly->terms + poly->count; term++)
        if (term->degree == 1 && term->atoms[0] == variable->index[FIRST])
            return term->coefficient;
    return 0;
}

/* Among integers, 4x - 3 >= 0 says no less than x - 1 >= 0. */
static const Poly *reduce(Arena *arena, const Poly *poly)
{
    int64_t divisor = 0, constant = 0;
    for (const Term *term = poly->terms; term < poly->terms + poly->count; term++) {
        if (term->degree)
            divisor = greatest_common_divisor(divisor, term->coefficient);
        else
            constant = term->coefficient;
    }
    if (divisor <= 1)
        return poly;
    return poly_offset(arena,
                       poly_divide_exactly(arena, poly_offset(arena, poly, -constant), divisor),
                       floor_divide(constant, divisor));
}

void add_constraint(Arena *arena, Polys *constraints, const Poly *poly)
{
    int64_t slack = 0;
    if (!poly || (poly_is_constant(poly, &slack) && slack >= 0))
        return;
    poly = reduce(arena, poly);
    FOR_EACH(const Poly *, old, *constraints) {
        if (poly_differ_by_constant(*old, poly, &slack)) {
            *old = slack > 0 ? poly : *old;
            return;
        }
    }
    VEC_PUSH(arena, *constraints, poly);
}

Polys project(Arena *arena, const Polys *constraints, const Range *variable, bool *is_exact)
{
    Polys left = {0};
    FOR_EACH(const Poly *const, poly, *constraints)
        if (!slope_of(*poly, variable))
            VEC_PUSH(arena, left, *poly);
    FOR_EACH(const Poly *const, low, *constraints)
        FOR_EACH(const Poly *const, high, *constraints) {
            const int64_t up = slope_of(*low, variable), down = -slope_of(*high, variable);
            if (up <= 0 || down <= 0)
                continue;
            const Poly *sum =
                left.count < MAX_CONSTRAINTS
                    ? poly_add(arena, poly_scale(arena, *low, down), poly_scale(arena, *high, up))
                    : NULL;
            *is_exact &= sum && (up == 1 || down == 1);
            add_constraint(arena, &left, sum);
        }
    return left;
}
