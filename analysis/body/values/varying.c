/* Values that change from one iteration to the next in a way that no polynomial tells. Each gets an
 * atom all the same, so that two uses of it are known to be equal, and keeps what bounds it has. */
#include "analysis/body/reader.h"

#include "support/checked.h"

enum { MAX_ATOM_COUNT = 20000 };

void make_indices(Reader *reader, Range *range, const char *name, const Type *type)
{
    for (Side side = FIRST; side < SIDE_COUNT; side++) {
        Atom *atom = new_atom(reader, NULL, type);
        atom->text = name && side == SECOND ? format_string(reader->arena, "%s'", name) : name;
        atom->range = range;
        range->index[side] = atom;
    }
    int64_t step = 0;
    if (range->is_value || (range_fixed_step(reader->arena, range, &step) && magnitude(step) == 1))
        return;
    const Poly *trip =
        varying_value(reader, type_pointer_sized(false), poly_constant(reader->arena, 0),
                      range_extent(reader->arena, range), NULL)
            .poly;
    range->trip = trip ? trip->terms[0].atoms[0] : NULL;
}

static Value new_value(Reader *reader, const Type *type, Range bounds, const Place *place)
{
    Arena *arena = reader->arena;
    if (!type_is_integer(type) || type->bits > 64 || reader->known->atom_count > MAX_ATOM_COUNT)
        return (Value){0};
    /* The limits of wider types would only make checks that fail. */
    if (type->bits <= 16) {
        bounds.low = bounds.low ? bounds.low : poly_constant(arena, type_least(type));
        bounds.high = bounds.high ? bounds.high : poly_constant(arena, type_greatest(type));
    } else if (type->is_unsigned && type->bits < 64 && !bounds.low) {
        bounds.low = poly_constant(arena, 0);
    }
    Range *range = arena_copy(arena, &bounds, sizeof bounds);
    range->is_value = true;
    make_indices(reader, range, NULL, type);
    range->source = place;
    return (Value){.poly = poly_atom(arena, range->index[FIRST])};
}

Value varying_value(Reader *reader, const Type *type, const Poly *low, const Poly *high,
                    const Assumption *assumptions)
{
    return new_value(reader, type, (Range){.low = low, .high = high, .assumptions = assumptions},
                     NULL);
}

Value looked_up_value(Reader *reader, const Type *type, const Place *place)
{
    return new_value(reader, type, (Range){0}, place);
}

/* After `if (bin >= BINS)` has failed, bin is at most BINS - 1. */
static const Poly *bound_by_facts(Arena *arena, const Poly *poly, const Assumption *facts,
                                  Extreme extreme)
{
    for (; facts && !poly_is_invariant(poly); facts = facts->next) {
        const Poly *bound = extreme == GREATEST ? poly_add(arena, poly, facts->poly)
                                                : poly_subtract(arena, poly, facts->poly);
        if (poly_is_invariant(bound))
            return bound;
    }
    return poly;
}

static const Place *either_place(Reader *reader, const Place *a, const Place *b)
{
    if (!a || !b)
        return NULL;
    if (a == b || place_equal(a, b) ||
        (a->base.kind == BASE_PRIVATE && b->base.kind == BASE_PRIVATE))
        return a;
    if (!base_equal(a->base, b->base))
        return NULL;
    if (!place_is_element(a) || !place_is_element(b) || !place_equal(a->outer, b->outer))
        return place_somewhere(reader->arena, a->base);
    const Value index = either_value(reader, type_pointer_sized(false), (Value){.poly = a->index},
                                     NULL, (Value){.poly = b->index}, NULL);
    return place_element(reader->arena, a->outer, index.poly, a->type);
}

Value either_value(Reader *reader, const Type *type, Value a, const Assumption *a_facts, Value b,
                   const Assumption *b_facts)
{
    Arena *arena = reader->arena;
    const Assumption *assumptions = assumptions_join(arena, a.assumptions, b.assumptions);
    if (type->kind == TYPE_POINTER)
        return (Value){.place = either_place(reader, a.place, b.place), .assumptions = assumptions};
    if (poly_equal(a.poly, b.poly))
        return (Value){a.poly, .assumptions = assumptions,
                       .is_modular = a.is_modular || b.is_modular};
    if (!a.poly || !b.poly || a.is_modular || b.is_modular)
        return (Value){0};
    const Poly *bounds[2] = {NULL, NULL};
    for (Extreme extreme = LEAST; extreme <= GREATEST; extreme++) {
        const Assumption *needed = assumptions;
        bounds[extreme] =
            poly_extreme_of_both(arena, bound_by_facts(arena, a.poly, a_facts, extreme),
                                 bound_by_facts(arena, b.poly, b_facts, extreme), extreme, &needed);
        assumptions = bounds[extreme] ? needed : assumptions;
    }
    return varying_value(reader, type, bounds[LEAST], bounds[GREATEST], assumptions);
}

Value widen_value(Reader *reader, const Type *type, Value value, int first_id)
{
    if (!poly_varies_from(value.poly, first_id))
        return value;
    if (value.is_modular)
        return (Value){0};
    const Assumption *assumptions = value.assumptions;
    const Poly *low = poly_extreme_from(reader->arena, value.poly, LEAST, first_id, &assumptions);
    const Poly *high =
        poly_extreme_from(reader->arena, value.poly, GREATEST, first_id, &assumptions);
    return low || high ? varying_value(reader, type, low, high, assumptions) : (Value){0};
}

bool is_steady(Reader *reader, const Poly *poly, int first_id)
{
    if (!poly)
        return false;
    FOR_EACH_ATOM(atom, poly) {
        if (!atom->range || atom->id < first_id)
            continue;
        const Place *source = atom->range->source;
        for (const Place *step = source; step && step->outer; step = step->outer)
            if (!step->field && !is_steady(reader, step->index, first_id))
                return false;
        const Place *table = source ? place_prefix(source, 0) : NULL;
        if (!source || is_changing(reader, table))
            return false;
        trust(reader, table);
    }
    return true;
}
