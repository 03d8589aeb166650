#include "transform/kernel/conversion.h"

#include "analysis/program/world.h"
#include "analysis/symbolic/range.h"
#include "matcher/rules/rule.h"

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

static Conversion convert_integer(const Type *given, const Type *wanted)
{
    const int bits = type_basic(BASIC_LONG)->bits;
    if (given->is_unsigned == wanted->is_unsigned
            ? wanted->bits >= given->bits
            : given->is_unsigned && wanted->bits > given->bits)
        return (Conversion){.fit = FIT_SAFE};
    if (given->bits > bits)
        return (Conversion){.fit = FIT_DOUBTFUL, .needs_cast = true};
    return (Conversion){FIT_NARROWED, true,
                        given->is_unsigned || wanted->is_unsigned ? 0 : type_least(wanted),
                        wanted->bits >= bits ? INT64_MAX : type_greatest(wanted)};
}

static Conversion convert_number(const Type *given, const Type *wanted)
{
    if (is_same(given, wanted))
        return (Conversion){.fit = FIT_EXACT};
    if (type_is_integer(given) && wanted->kind == TYPE_INTEGER)
        return convert_integer(given, wanted);
    const bool loses =
        wanted->kind == given->kind ? wanted->rank < given->rank : wanted->kind < given->kind;
    return (Conversion){.fit = loses ? FIT_DOUBTFUL : FIT_SAFE, .needs_cast = loses};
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
        return (Conversion){.fit = FIT_UNKNOWN};
    if (from->kind == TYPE_FUNCTION || to->kind == TYPE_FUNCTION)
        return (Conversion){.fit = is_same(from, to) ? FIT_EXACT : FIT_IMPOSSIBLE};
    if (from->kind == TYPE_VOID || to->kind == TYPE_VOID)
        return (Conversion){.fit = from->kind == to->kind ? FIT_EXACT : FIT_SAFE};
    if (is_same(from, to))
        return (Conversion){FIT_EXACT, .needs_cast = from->kind == TYPE_RECORD};
    if (from->kind == TYPE_POINTER && to->kind == TYPE_POINTER)
        return (Conversion){convert_pointer(from, to).fit, .needs_cast = true};
    const bool is_alike = from->kind == to->kind && type_size(from) == type_size(to);
    const bool is_raw = to->kind == TYPE_INTEGER && type_size(to) == 1;
    const bool is_opaque = from->kind == TYPE_RECORD || to->kind == TYPE_RECORD;
    return (Conversion){is_alike || is_raw || is_opaque ? FIT_DOUBTFUL : FIT_IMPOSSIBLE,
                        .needs_cast = true};
}

static Conversion convert_pointer(const Type *given, const Type *wanted)
{
    const Type *from = innermost_element(given->base), *to = innermost_element(wanted->base);
    Conversion conversion = convert_elements(from, to);
    if (conversion.fit == FIT_IMPOSSIBLE)
        return conversion;
    if (have_other_rows(given->base, wanted->base) ||
        (from->qualifiers & ~to->qualifiers & (QUALIFIER_CONST | QUALIFIER_VOLATILE)))
        return (Conversion){FIT_DOUBTFUL, .needs_cast = true};
    conversion.needs_cast |= from != given->base;
    return conversion;
}

Conversion conversion_of(const Type *given, const Type *wanted)
{
    if (given->kind == TYPE_UNKNOWN || wanted->kind == TYPE_UNKNOWN)
        return (Conversion){.fit = FIT_UNKNOWN};
    if (is_arithmetic(given) && is_arithmetic(wanted))
        return convert_number(given, wanted);
    if (given->kind == TYPE_POINTER && wanted->kind == TYPE_POINTER)
        return convert_pointer(given, wanted);
    return (Conversion){.fit = FIT_IMPOSSIBLE};
}

static bool has_type(const Type *type, const Type *wanted)
{
    if (type->kind != TYPE_POINTER && type->kind != TYPE_ARRAY)
        return type->kind != TYPE_UNKNOWN && type_same(type, wanted);
    return has_type(type->base, wanted->kind == TYPE_POINTER ? wanted->base : wanted);
}

const char *why_not_listed(const Unit *unit, const Type *type, const char *list)
{
    Arena *arena = unit->context->arena;
    Text why = text_new(arena);
    text_add(&why, type_in_words(arena, type));
    const StringVec names = type_names(arena, list);
    FOR_EACH(const char *const, name, names) {
        const Type *wanted = unit_type_named(unit, *name);
        if (has_type(type, wanted))
            return NULL;
        if (wanted->kind == TYPE_UNKNOWN)
            text_format(&why, ", and this file has no type '%s'", *name);
    }
    return why.bytes;
}
