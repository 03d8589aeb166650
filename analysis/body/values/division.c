/* Quotients and remainders, which are no polynomials but have bounds. */
#include "analysis/body/reader.h"

/* x % n and x & mask are small, whatever x is. */
static Value bound_remainder(Reader *reader, TokenKind op, Value left, Value right,
                             const Type *type)
{
    Arena *arena = reader->arena;
    const Poly *high = op == TOKEN_PERCENT ? poly_offset(arena, right.poly, -1) : right.poly;
    const Assumption *assumptions = right.assumptions, *needed = left.assumptions;
    if (right.is_modular || !poly_is_invariant(high) || !assume(arena, high, &assumptions))
        return (Value){0};
    const bool is_never_below_zero = op == TOKEN_AMPERSAND || type->is_unsigned ||
                                     (!left.is_modular && assume(arena, left.poly, &needed));
    if (is_never_below_zero && op == TOKEN_PERCENT && !type->is_unsigned)
        assumptions = assumptions_join(arena, assumptions, needed);
    return varying_value(
        reader, type, is_never_below_zero ? poly_constant(arena, 0) : poly_scale(arena, high, -1),
        high, assumptions);
}

/* x / 8 and x >> 3, for an x with known bounds that is not negative. */
static Value bound_quotient(Reader *reader, TokenKind op, Value left, Value right, const Type *type)
{
    Arena *arena = reader->arena;
    const Assumption *assumptions = assumptions_join(arena, left.assumptions, right.assumptions);
    int64_t divisor = 0, greatest = 0, dividend = 0;
    if (!poly_is_constant(poly_fold(arena, right.poly, CONSTANT_NAMED), &divisor) || divisor < 1 ||
        (op == TOKEN_SHIFT_RIGHT && divisor >= type->bits - 1))
        return (Value){0};
    divisor = op == TOKEN_SHIFT_RIGHT ? INT64_C(1) << divisor : divisor;
    const Poly *high = left.is_modular || !assume(arena, left.poly, &assumptions)
                           ? NULL
                           : poly_extreme(arena, left.poly, GREATEST, &assumptions);
    if (high && !assumptions && poly_is_constant(left.poly, &dividend))
        return (Value){.poly = poly_constant(arena, dividend / divisor)};
    if (!poly_is_constant(poly_fold(arena, high, CONSTANT_NAMED), &greatest)) {
        if (!type->is_unsigned || type->bits == 64)
            return (Value){0};
        greatest = type_greatest(type);
        assumptions = NULL;
    }
    return varying_value(reader, type, poly_constant(arena, 0),
                         poly_constant(arena, greatest / divisor), assumptions);
}

static Range *range_of_value(Value value)
{
    const bool is_one_atom =
        value.poly && value.poly->count == 1 && value.poly->terms[0].degree == 1;
    return is_one_atom ? (Range *)value.poly->terms[0].atoms[0]->range : NULL;
}

/* k / m and k % m are made together, so that each is known to be part of k. */
static const Division *find_division(Reader *reader, Value left, Value right, const Type *type)
{
    Arena *arena = reader->arena;
    if (!left.poly || left.is_modular || left.assumptions || right.assumptions ||
        poly_is_invariant(left.poly) || !poly_is_invariant(right.poly) || right.is_modular)
        return NULL;
    enum { LOOK_BACK = 8 };
    for (size_t i = reader->divisions.count; i-- > 0 && i + LOOK_BACK >= reader->divisions.count;) {
        const Division *old = reader->divisions.items[i];
        if (poly_equal(old->dividend, left.poly) && poly_equal(old->divisor, right.poly) &&
            old->quotient->type == type)
            return old;
    }
    const Assumption *needed = NULL;
    if (type->is_unsigned && type->bits == 64 && !(assume(arena, left.poly, &needed) && !needed))
        return NULL;
    Range *parts[] = {range_of_value(bound_quotient(reader, TOKEN_SLASH, left, right, type)),
                      range_of_value(bound_remainder(reader, TOKEN_PERCENT, left, right, type))};
    if (!parts[0])
        parts[0] = range_of_value(varying_value(reader, type, NULL, NULL, NULL));
    if (!parts[0] || !parts[1])
        return NULL;
    const Division division = {left.poly, right.poly, parts[0]->index[FIRST],
                               parts[1]->index[FIRST]};
    parts[0]->division = parts[1]->division = arena_copy(arena, &division, sizeof division);
    VEC_PUSH(arena, reader->divisions, parts[0]->division);
    return parts[0]->division;
}

Value divide(Reader *reader, TokenKind op, Value left, Value right, const Type *type)
{
    Value result = join_values(reader, left, right);
    int64_t number = 0;
    if (poly_is_invariant(left.poly) && poly_is_invariant(right.poly) && !left.is_modular &&
        !right.is_modular && !result.assumptions &&
        (result.is_invariant || !poly_is_constant(left.poly, &number))) {
        const Operation operation = {op, left.poly, right.poly};
        result.operation = arena_copy(reader->arena, &operation, sizeof operation);
    }
    if (result.is_invariant || result.operation)
        return result;
    /* The last bit tells odd from even as the remainder does, for what is not negative. */
    const Assumption *needed = NULL;
    const bool is_parity = op == TOKEN_AMPERSAND && poly_is_constant(right.poly, &number) &&
                           number == 1 && assume(reader->arena, left.poly, &needed) && !needed;
    const Division *division =
        is_parity
            ? find_division(reader, left, (Value){.poly = poly_constant(reader->arena, 2)}, type)
        : op == TOKEN_PERCENT || op == TOKEN_SLASH ? find_division(reader, left, right, type)
                                                   : NULL;
    if (division)
        return (Value){.poly = poly_atom(reader->arena, op == TOKEN_SLASH ? division->quotient
                                                                          : division->remainder)};
    return op == TOKEN_PERCENT || op == TOKEN_AMPERSAND
               ? bound_remainder(reader, op, left, right, type)
               : bound_quotient(reader, op, left, right, type);
}
