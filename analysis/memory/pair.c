#include "analysis/memory/pair.h"

#include "analysis/memory/flattened.h"

bool pair_align(Pair *pair)
{
    const Place *a = pair->access[FIRST]->place, *b = pair->access[SECOND]->place;
    pair->is_opaque = a->is_vague || b->is_vague;
    for (int depth = 1; depth <= a->depth && depth <= b->depth; depth++) {
        const Place *step_a = place_prefix(a, depth), *step_b = place_prefix(b, depth);
        if (step_a->field != step_b->field)
            return !step_a->field || !step_b->field || !fields_are_apart(step_a, step_b);
        if (step_a->field)
            continue;
        pair->is_opaque |= !step_a->index || !step_b->index;
        if (step_a->index && step_b->index) {
            pair->subscripts[pair->count][FIRST] = step_a->index;
            pair->subscripts[pair->count++][SECOND] = step_b->index;
        }
    }
    return true;
}

/* c*index + invariants, for a number c */
static bool follows_only(const Poly *poly, const Atom *index)
{
    bool found = false;
    for (const Term *term = poly->terms; term < poly->terms + poly->count; term++)
        for (int i = 0; i < term->degree; i++) {
            if (term->atoms[i]->range && (term->atoms[i] != index || term->degree > 1))
                return false;
            found |= term->atoms[i] == index;
        }
    return found;
}

static const Range *inner_range(const Pair *pair)
{
    return pair->carrier->children.items[0];
}

/* Do two iterations that are being compared always give the subscript different values? */
static bool fixes_an_index(const Pair *pair, const Poly *subscript)
{
    if (!pair->carrier || pair->order == ORDER_COLLAPSED)
        return false;
    return follows_only(subscript, pair->carrier->index[FIRST]) ||
           (pair->order == ORDER_CROSSED &&
            follows_only(subscript, inner_range(pair)->index[FIRST]));
}

bool pair_is_plainly_apart(const Pair *pair)
{
    for (int d = 0; d < pair->count; d++) {
        const Poly *subscript = pair->subscripts[d][FIRST];
        int64_t distance = 0;
        if (poly_differ_by_constant(subscript, pair->subscripts[d][SECOND], &distance) &&
            (distance ? poly_is_invariant(subscript) : fixes_an_index(pair, subscript)))
            return true;
    }
    return false;
}

const Poly *pair_difference(Arena *arena, const Pair *pair, int dimension)
{
    const Poly *const *subscripts = pair->subscripts[dimension];
    return poly_subtract(arena, subscripts[FIRST], poly_on_side(arena, subscripts[SECOND], SECOND));
}

static bool is_same_on_both_sides(System *system, const Atom *atom)
{
    Arena *arena = system->arena;
    const Poly *gap =
        poly_subtract(arena, poly_atom(arena, atom), poly_atom(arena, atom->range->index[SECOND]));
    return system_implies(system, gap) && system_implies(system, poly_scale(arena, gap, -1));
}

/* a[k / m][k % m] is a different element for each k. */
static void add_equal_dividends(System *system, const Pair *pair)
{
    for (int d = 0; d < pair->count; d++)
        FOR_EACH_ATOM(atom, pair->subscripts[d][FIRST]) {
            const Division *division = atom->range ? atom->range->division : NULL;
            if (division && atom == division->quotient && is_same_on_both_sides(system, atom) &&
                is_same_on_both_sides(system, division->remainder))
                system_add_zero(
                    system, poly_subtract(system->arena, division->dividend,
                                          poly_on_side(system->arena, division->dividend, SECOND)));
        }
}

const Assumption *system_add_pair(System *system, const Pair *pair, bool may_assume)
{
    Arena *arena = system->arena;
    Unflattening unflattening = {
        .system = system, .carrier = pair->carrier, .may_assume = may_assume};
    for (Side side = FIRST; side < SIDE_COUNT; side++) {
        system_add_bounds(system, pair->access[side]->range, side);
        for (const Assumption *fact = pair->access[side]->facts; fact; fact = fact->next) {
            system_add_not_negative(system, poly_on_side(arena, fact->poly, side));
            if (system->trusted == CONSTANT_NAMED)
                system_add_value_bounds(system, fact->poly, side);
        }
        for (int d = 0; d < pair->count && system->trusted == CONSTANT_NAMED; d++)
            system_add_value_bounds(system, pair->subscripts[d][side], side);
    }
    for (int d = 0; d < pair->count; d++)
        add_subscript_equation(&unflattening, pair_difference(arena, pair, d));
    if (system->trusted == CONSTANT_NAMED)
        add_equal_dividends(system, pair);
    return unflattening.assumptions;
}

const Poly *lead_of_second(Arena *arena, const Range *range)
{
    const Poly *gap = poly_subtract(arena, poly_atom(arena, range->index[SECOND]),
                                    poly_atom(arena, range->index[FIRST]));
    return poly_scale(arena, gap, range->counts_up ? 1 : -1);
}

const Poly *is_ahead(Arena *arena, const Range *range, Side side)
{
    const Poly *step = range->parent ? poly_constant(arena, 1) : range_stride(arena, range);
    return poly_subtract(
        arena, poly_scale(arena, lead_of_second(arena, range), side == SECOND ? 1 : -1), step);
}

static bool may_differ(System *system, const Range *range)
{
    return system_allows(system, is_ahead(system->arena, range, FIRST)) ||
           system_allows(system, is_ahead(system->arena, range, SECOND));
}

static bool may_cross(System *system, const Pair *pair, Side later)
{
    const size_t count = system->constraints.count;
    system_add_not_negative(system, is_ahead(system->arena, pair->carrier, later));
    const bool crosses = system_allows(
        system, is_ahead(system->arena, inner_range(pair), later == FIRST ? SECOND : FIRST));
    system->constraints.count = count;
    return crosses;
}

bool pair_may_meet(System *system, const Pair *pair)
{
    if (!pair->carrier)
        return system_may_hold(system);
    if (pair->order == ORDER_CROSSED)
        return may_cross(system, pair, FIRST) || may_cross(system, pair, SECOND);
    return may_differ(system, pair->carrier) ||
           (pair->order == ORDER_COLLAPSED && may_differ(system, inner_range(pair)));
}
