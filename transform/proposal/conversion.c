#include "transform/proposal/conversion.h"

#include "analysis/program/world.h"

const char *type_in_words(Arena *arena, const Type *type)
{
    Text text = text_new(arena);
    type_describe(&text, type_unqualified(type));
    return text.bytes;
}

static bool is_same(const Type *a, const Type *b)
{
    return type_same(a, b) || same_linked_type(type_unqualified(a), type_unqualified(b));
}

static bool is_arithmetic(const Type *type)
{
    return type_is_real(type) || type->kind == TYPE_COMPLEX;
}

static Conversion convert_number(const Type *given, const Type *wanted)
{
    if (is_same(given, wanted))
        return (Conversion){FIT_EXACT, false};
    if (wanted->kind < given->kind) /* it loses a fraction, or an imaginary part */
        return (Conversion){FIT_DOUBTFUL, true};
    const bool narrows = wanted->kind == TYPE_INTEGER && given->bits > wanted->bits;
    return (Conversion){narrows ? FIT_NARROWED : FIT_SAFE, false};
}

static const Type *element_of(const Type *type)
{
    while (type->kind == TYPE_ARRAY)
        type = type->base;
    return type;
}

static bool have_other_rows(const Type *a, const Type *b)
{
    for (; a->kind == TYPE_ARRAY && b->kind == TYPE_ARRAY; a = a->base, b = b->base)
        if (a->length != b->length && a->length != UNKNOWN_SIZE && b->length != UNKNOWN_SIZE)
            return true;
    return false;
}

static Conversion convert_pointer(const Type *given, const Type *wanted);

/* Elements are not converted, so a kernel for doubles would misread an array of floats. */
static Conversion convert_elements(const Type *from, const Type *to)
{
    if (from->kind == TYPE_UNKNOWN)
        return (Conversion){FIT_UNKNOWN, false};
    if (from->kind == TYPE_FUNCTION || to->kind == TYPE_FUNCTION)
        return (Conversion){is_same(from, to) ? FIT_EXACT : FIT_IMPOSSIBLE, false};
    if (from->kind == TYPE_VOID || to->kind == TYPE_VOID)
        return (Conversion){from->kind == to->kind ? FIT_EXACT : FIT_SAFE, false};
    if (is_same(from, to))
        return (Conversion){FIT_EXACT, from->kind == TYPE_RECORD};
    if (from->kind == TYPE_POINTER && to->kind == TYPE_POINTER)
        return (Conversion){convert_pointer(from, to).fit, true};
    const bool is_alike = from->kind == to->kind && type_size(from) == type_size(to);
    const bool is_raw = to->kind == TYPE_INTEGER && type_size(to) == 1;
    const bool is_opaque = from->kind == TYPE_RECORD || to->kind == TYPE_RECORD;
    return (Conversion){is_alike || is_raw || is_opaque ? FIT_DOUBTFUL : FIT_IMPOSSIBLE, true};
}

static Conversion convert_pointer(const Type *given, const Type *wanted)
{
    const Type *from = element_of(given->base), *to = element_of(wanted->base);
    Conversion conversion = convert_elements(from, to);
    if (conversion.fit == FIT_IMPOSSIBLE)
        return conversion;
    if (have_other_rows(given->base, wanted->base) ||
        (from->qualifiers & ~to->qualifiers & (QUALIFIER_CONST | QUALIFIER_VOLATILE)))
        return (Conversion){FIT_DOUBTFUL, true};
    conversion.needs_cast |= from != given->base;
    return conversion;
}

Conversion conversion_of(const Type *given, const Type *wanted)
{
    if (given->kind == TYPE_UNKNOWN || wanted->kind == TYPE_UNKNOWN)
        return (Conversion){FIT_UNKNOWN, false};
    if (is_arithmetic(given) && is_arithmetic(wanted))
        return convert_number(given, wanted);
    if (given->kind == TYPE_POINTER && wanted->kind == TYPE_POINTER)
        return convert_pointer(given, wanted);
    return (Conversion){FIT_IMPOSSIBLE, false};
}
