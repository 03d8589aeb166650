/* C's arithmetic on polynomials. A signed overflow is undefined, so signed arithmetic is exact.
 * Unsigned arithmetic and narrowing conversions are exact only modulo a power of two. That survives
 * + - and *, so the question "did it wrap?" is put off until the value is widened or used.
 * 64-bit values are read as signed and taken not to wrap: no object is that large. */
#include "analysis/body/reader.h"

#include "support/checked.h"

static bool is_tracked(const Type *type)
{
    return type->kind == TYPE_INTEGER && type->bits <= 64;
}

static Value without_number(Value value)
{
    value.poly = value.ceilings[0] = value.ceilings[1] = NULL;
    value.is_modular = false;
    return value;
}

Value settle(Reader *reader, Value value, const Type *type)
{
    if (!value.poly || !value.is_modular)
        return value;
    Arena *arena = reader->arena;
    const Poly *above_least = poly_offset(arena, value.poly, -type_least(type));
    const Poly *below_greatest =
        poly_offset(arena, poly_scale(arena, value.poly, -1), type_greatest(type));
    if (!assume(arena, above_least, &value.assumptions) ||
        !assume(arena, below_greatest, &value.assumptions))
        return without_number(value);
    value.is_modular = false;
    return value;
}

/* Through `void *` a pointer keeps its place, so that it can come back to its own type. */
static Value convert_pointer(Reader *reader, Value value, const Type *from, const Type *to)
{
    const bool is_address = from->kind == TYPE_POINTER || from->kind == TYPE_ARRAY;
    const Place *place = is_address ? value.place : NULL;
    if (place && !place->is_vague && to->base->kind != TYPE_VOID &&
        (!same_linked_type(place->type, to->base) ||
         (from->base->kind == TYPE_VOID && type_has_variable_size(to->base))))
        place = place_somewhere(reader->arena, place->base);
    value.place = place;
    return without_number(value);
}

Value convert(Reader *reader, Value value, const Type *from, const Type *to)
{
    value.source = NULL;
    value.operation = NULL;
    if (to->kind == TYPE_POINTER)
        return convert_pointer(reader, value, from, to);
    value.place = NULL;
    if (from->kind == TYPE_BOOL && (to->kind == TYPE_BOOL || is_tracked(to)))
        return value;
    if (!is_tracked(from) || !is_tracked(to))
        return without_number(value);
    const bool widens = to->bits > from->bits;
    if (widens)
        value = settle(reader, value, from);
    const bool keeps_value = widens
                                 ? from->is_unsigned || !to->is_unsigned
                                 : to->bits == from->bits && to->is_unsigned == from->is_unsigned;
    if (!keeps_value) {
        value.is_modular = to->bits < 64;
        value.ceilings[0] = value.ceilings[1] = NULL;
    }
    return value;
}

Value join_values(Reader *reader, Value a, Value b)
{
    return (Value){.assumptions = assumptions_join(reader->arena, a.assumptions, b.assumptions),
                   .is_invariant = a.is_invariant && b.is_invariant,
                   .may_trap = a.may_trap || b.may_trap,
                   .constancy = a.constancy > b.constancy ? a.constancy : b.constancy};
}

/* A huge multiplier is a hash, which is meant to wrap. */
static const Poly *unless_hash(Arena *arena, const Poly *poly)
{
    const Poly *folded = poly_fold(arena, poly, CONSTANT_OVERRIDABLE);
    for (int i = 0; folded && i < folded->count; i++)
        if (folded->terms[i].degree && magnitude(folded->terms[i].coefficient) > INT32_MAX)
            return NULL;
    return folded ? poly : NULL;
}

static const Poly *apply(Arena *arena, TokenKind op, const Poly *left, const Poly *right)
{
    int64_t places = 0;
    switch (op) {
    case TOKEN_PLUS:
        return poly_add(arena, left, right);
    case TOKEN_MINUS:
        return poly_subtract(arena, left, right);
    case TOKEN_STAR:
        return unless_hash(arena, poly_multiply(arena, left, right));
    case TOKEN_SHIFT_LEFT:
        if (!poly_is_constant(poly_fold(arena, right, CONSTANT_NAMED), &places) || places < 0 ||
            places > 30)
            return NULL;
        return unless_hash(arena, poly_scale(arena, left, INT64_C(1) << places));
    default:
        return NULL;
    }
}

static Value move_pointer(Reader *reader, TokenKind op, Value pointer, const Type *pointer_type,
                          Value distance, const Type *distance_type)
{
    if (pointer_type->base->kind == TYPE_VOID) /* GNU C counts in bytes */
        pointer.place = place_somewhere(reader->arena, pointer.place->base);
    distance = settle(reader, distance, distance_type);
    Value result = join_values(reader, pointer, distance);
    if (pointer.place)
        result.place =
            place_moved(reader->arena, pointer.place,
                        poly_scale(reader->arena, distance.poly, op == TOKEN_MINUS ? -1 : 1));
    return result;
}

Value compute(Reader *reader, TokenKind op, Value left, const Type *left_type, Value right,
              const Type *right_type)
{
    const bool adds = op == TOKEN_PLUS || op == TOKEN_MINUS;
    if (adds && left.place && type_is_integer(right_type))
        return move_pointer(reader, op, left, left_type, right, right_type);
    if (op == TOKEN_PLUS && right.place && type_is_integer(left_type))
        return move_pointer(reader, op, right, right_type, left, left_type);
    const bool divides = op == TOKEN_SLASH || op == TOKEN_PERCENT || op == TOKEN_SHIFT_RIGHT ||
                         op == TOKEN_AMPERSAND;
    if (!right.poly || !(left.poly || (divides && is_tracked(left_type))))
        return join_values(reader, left, right);

    const bool shifts = op == TOKEN_SHIFT_LEFT || op == TOKEN_SHIFT_RIGHT;
    const Type *type = shifts ? type_promoted(left_type) : type_common(left_type, right_type);
    left = convert(reader, left, left_type, type);
    right = shifts ? settle(reader, right, right_type) : convert(reader, right, right_type, type);
    if (divides)
        return divide(reader, op, left, settle(reader, right, type), type);
    Value result = join_values(reader, left, right);
    result.poly = apply(reader->arena, op, left.poly, right.poly);
    const bool wraps = type->is_unsigned || reader->analysis->options.signed_wraps;
    result.is_modular =
        result.poly && type->bits < 64 && (wraps || left.is_modular || right.is_modular);
    return result;
}
