#include "analysis/symbolic/range.h"

#include "support/checked.h"

enum { MAX_ASSUMPTIONS = 64 };

int64_t type_least(const Type *type)
{
    return type->is_unsigned ? 0 : -type_greatest(type) - 1;
}

int64_t type_greatest(const Type *type)
{
    return (int64_t)((UINT64_C(1) << (type->bits - !type->is_unsigned)) - 1);
}

/* Half of a short is an int, but compilers know that it fits a short, and warn of a check. */
static const Type *narrowest_type(const Atom *atom)
{
    const Node *node = atom->node ? node_strip(atom->node) : NULL;
    if (!node || atom->range || node->kind != NODE_BINARY || node->op != TOKEN_SLASH ||
        node->binary.right->kind != NODE_NUMBER || atom->type->is_unsigned ||
        !type_same(node->type, atom->type))
        return atom->type;
    const Type *dividend = node->binary.left->type;
    return type_is_integer(dividend) && dividend->bits < atom->type->bits ? dividend : atom->type;
}

static bool extreme_by_types(const Poly *poly, Extreme extreme, int64_t *result)
{
    *result = 0;
    for (int i = 0; poly && i < poly->count; i++) {
        const Term *term = &poly->terms[i];
        int64_t value = term->coefficient;
        if (term->degree > 1 || (term->degree && term->atoms[0]->type->bits >= 64))
            return false;
        if (term->degree) {
            const Type *type = narrowest_type(term->atoms[0]);
            const bool wants_greatest = (value > 0) == (extreme == GREATEST);
            if (!checked_multiply(value, wants_greatest ? type_greatest(type) : type_least(type),
                                  &value))
                return false;
        }
        if (!checked_add(*result, value, result))
            return false;
    }
    return poly != NULL;
}

bool is_never_negative(Arena *arena, const Poly *invariant)
{
    int64_t least = 0;
    return extreme_by_types(poly_fold(arena, invariant, CONSTANT_NAMED), LEAST, &least) &&
           least >= 0;
}

bool is_surely_negative(Arena *arena, const Poly *invariant)
{
    int64_t greatest = 0;
    return extreme_by_types(poly_fold(arena, invariant, CONSTANT_OVERRIDABLE), GREATEST,
                            &greatest) &&
           greatest < 0;
}

const Assumption *assumptions_add(Arena *arena, const Assumption *list, const Poly *poly)
{
    int length = 0;
    for (const Assumption *each = list; each; each = each->next, length++)
        if (each->poly == poly || poly_equal(each->poly, poly))
            return list;
    /* An unknown polynomial cannot be checked, so proofs that need an overlong list fail. */
    if (length >= MAX_ASSUMPTIONS && poly)
        return assumptions_add(arena, NULL, NULL);
    return arena_copy(arena, &(Assumption){poly, list}, sizeof *list);
}

const Assumption *assumptions_join(Arena *arena, const Assumption *a, const Assumption *b)
{
    if (!a || a == b)
        return b;
    for (; b; b = b->next)
        a = assumptions_add(arena, a, b->poly);
    return a;
}

static const Atom *latest_index(const Poly *poly)
{
    const Atom *latest = NULL;
    FOR_EACH_ATOM(atom, poly)
        if (atom->range && (!latest || atom->id > latest->id))
            latest = atom;
    return latest;
}

bool poly_varies_from(const Poly *poly, int first_id)
{
    const Atom *latest = poly ? latest_index(poly) : NULL;
    return latest && latest->id >= first_id;
}

bool poly_follows_indices(const Poly *poly)
{
    if (poly)
        FOR_EACH_ATOM(atom, poly)
            if (atom->range && atom->range->is_value)
                return false;
    return poly != NULL;
}

/* Does the polynomial grow with the index? A symbolic slope is assumed to have the sign that it is
 * written with. */
static bool find_direction(Arena *arena, const Poly *slope, bool *grows,
                           const Assumption **assumptions)
{
    slope = poly_fold(arena, slope, CONSTANT_NAMED);
    if (!slope)
        return false;
    *grows = slope->count == 0 || slope->terms[0].coefficient > 0;
    return assume(arena, *grows ? slope : poly_scale(arena, slope, -1), assumptions);
}

const Poly *poly_extreme_from(Arena *arena, const Poly *poly, Extreme extreme, int first_id,
                              const Assumption **assumptions)
{
    /* Latest first, since its bounds may mention the others. */
    while (poly_varies_from(poly, first_id)) {
        const Atom *index = latest_index(poly);
        const Range *range = index->range;
        bool grows = false;
        if (!find_direction(arena, poly_coefficient(arena, poly, index), &grows, assumptions))
            return NULL;
        const Poly *bound = grows == (extreme == GREATEST) ? range->high : range->low;
        const Side side = index == range->index[FIRST] ? FIRST : SECOND;
        poly = poly_substitute(arena, poly, index, poly_on_side(arena, bound, side));
        *assumptions = assumptions_join(arena, *assumptions, range->assumptions);
    }
    return poly;
}

const Poly *poly_extreme(Arena *arena, const Poly *poly, Extreme extreme,
                         const Assumption **assumptions)
{
    return poly_extreme_from(arena, poly, extreme, 0, assumptions);
}

const Poly *poly_extreme_of_both(Arena *arena, const Poly *a, const Poly *b, Extreme extreme,
                                 const Assumption **assumptions)
{
    int64_t gap = 0;
    if (!poly_differ_by_constant(a, b, &gap)) {
        a = poly_extreme(arena, a, extreme, assumptions);
        b = poly_extreme(arena, b, extreme, assumptions);
    }
    const Poly *excess = poly_fold(arena, poly_subtract(arena, a, b), CONSTANT_NAMED);
    bool is_a_greater = false;
    if (!find_direction(arena, excess, &is_a_greater, assumptions))
        return NULL;
    return is_a_greater == (extreme == GREATEST) ? a : b;
}

bool assume(Arena *arena, const Poly *poly, const Assumption **assumptions)
{
    const Assumption *list = *assumptions;
    const Poly *least = poly_extreme(arena, poly, LEAST, &list);
    if (!least || is_surely_negative(arena, least))
        return false;
    *assumptions = is_never_negative(arena, least) ? list : assumptions_add(arena, list, least);
    return true;
}

static const Poly *second_index(Arena *arena, const Atom *atom, const void *closure)
{
    (void)closure;
    return atom->range ? poly_atom(arena, atom->range->index[SECOND]) : NULL;
}

const Poly *poly_on_side(Arena *arena, const Poly *poly, Side side)
{
    return side == FIRST ? poly : poly_map(arena, poly, second_index, NULL);
}

static void add_own_bounds(System *system, const Range *range, Side side)
{
    Arena *arena = system->arena;
    const Poly *index = poly_atom(arena, range->index[side]);
    system_add_not_negative(system,
                            poly_subtract(arena, index, poly_on_side(arena, range->low, side)));
    system_add_not_negative(system,
                            poly_subtract(arena, poly_on_side(arena, range->high, side), index));
    system_add_not_negative(system,
                            poly_subtract(arena, poly_on_side(arena, range->cap, side), index));
}

void system_add_value_bounds(System *system, const Poly *poly, Side side)
{
    Arena *arena = system->arena;
    if (!poly)
        return;
    FOR_EACH_ATOM(atom, poly) {
        if (!atom->range || !atom->range->is_value)
            continue;
        if (!atom->range->assumptions)
            add_own_bounds(system, atom->range, side);
        const Division *division = atom->range->division;
        if (division) {
            const Poly *whole =
                poly_multiply(arena, division->divisor, poly_atom(arena, division->quotient));
            const Poly *sum = poly_add(arena, whole, poly_atom(arena, division->remainder));
            system_add_zero(
                system, poly_on_side(arena, poly_subtract(arena, sum, division->dividend), side));
        }
    }
}

void system_add_bounds(System *system, const Range *range, Side side)
{
    Arena *arena = system->arena;
    for (; range; range = range->parent) {
        const Poly *index = poly_atom(arena, range->index[side]);
        if (!index)
            continue;
        add_own_bounds(system, range, side);
        if (system->trusted == CONSTANT_NAMED)
            system_add_value_bounds(system, range->start, side);

        /* The index skips values: i = 1, 3, 5 never meets an even subscript. */
        int64_t step = 0;
        if (poly_is_constant(poly_fold(arena, range->step, system->trusted), &step) &&
            magnitude(step) > 1) {
            const Poly *travelled =
                poly_scale(arena, poly_on_side(arena, poly_atom(arena, range->trip), side), step);
            const Poly *reached =
                poly_add(arena, poly_on_side(arena, range->start, side), travelled);
            system_add_zero(system, poly_subtract(arena, reached, index));
        }
    }
}

const Poly *range_extent(Arena *arena, const Range *range)
{
    return poly_subtract(arena, range->high, range->low);
}

const Poly *range_stride(Arena *arena, const Range *range)
{
    return poly_scale(arena, range->step, range->counts_up ? 1 : -1);
}

bool range_fixed_step(Arena *arena, const Range *range, int64_t *step)
{
    return poly_is_constant(poly_fold(arena, range->step, CONSTANT_NAMED), step);
}

bool range_encloses(const Range *outer, const Range *inner)
{
    while (inner && inner != outer)
        inner = inner->parent;
    return inner != NULL;
}

int range_height(const Range *range)
{
    int height = 0;
    FOR_EACH(const Range *const, inner, range->children) {
        const int below = range_height(*inner);
        height = below > height ? below : height;
    }
    return height + 1;
}
