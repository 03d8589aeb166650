#include "ast/type.h"

#include "support/checked.h"

#include <inttypes.h>
#include <limits.h>
#include <string.h>

static const Type basic_types[] = {
#define BASIC_TYPE(id, its_kind, spelling, lacks_sign, its_rank, its_size, its_alignment) \
    {.kind = (its_kind),                                                                  \
     .name = (spelling),                                                                  \
     .bits = (its_kind) == TYPE_BOOL ? 1                                                  \
             : (its_size) > 0        ? CHAR_BIT * (int)(its_size)                         \
                                     : 0,                                                        \
     .is_unsigned = (lacks_sign),                                                         \
     .rank = (its_rank),                                                                  \
     .size = (its_size),                                                                  \
     .alignment = (its_alignment)},
#include "ast/types.def"
#undef BASIC_TYPE
};

static const Type complex_types[] = {
#define BASIC_TYPE(id, its_kind, spelling, lacks_sign, its_rank, its_size, its_alignment) \
    {.kind = TYPE_COMPLEX,                                                                \
     .name = "_Complex " spelling,                                                        \
     .base = &basic_types[BASIC_##id],                                                    \
     .size = 2 * (int64_t)(its_size),                                                     \
     .alignment = (its_alignment)},
#include "ast/types.def"
#undef BASIC_TYPE
};

const Type *type_basic(BasicType which)
{
    return &basic_types[which];
}

const Type *type_unknown(void)
{
    return type_basic(BASIC_UNKNOWN);
}

static BasicType basic_named(const char *spelling)
{
    for (BasicType which = 0; which < BASIC_COUNT; which++)
        if (strcmp(basic_types[which].name, spelling) == 0)
            return which;
    return BASIC_UNKNOWN;
}

const Type *type_named(const char *spelling)
{
    return type_basic(basic_named(spelling));
}

const Type *type_integer_of_size(int64_t size, bool is_unsigned)
{
    for (const Type *type = basic_types; type < basic_types + BASIC_COUNT; type++)
        if (type->kind == TYPE_INTEGER && type->size == size && type->is_unsigned == is_unsigned)
            return type;
    return type_unknown();
}

const Type *type_pointer_sized(bool is_unsigned)
{
    return type_integer_of_size(sizeof(size_t), is_unsigned);
}

const Type *type_complex(const Type *component)
{
    const BasicType which = type_is_real(component) ? basic_named(component->name) : BASIC_UNKNOWN;
    return which == BASIC_UNKNOWN ? type_unknown() : &complex_types[which];
}

static Type *copy_of(Arena *arena, const Type *type)
{
    return arena_copy(arena, type, sizeof *type);
}

const Type *type_bit_precise(Arena *arena, int64_t bits, bool is_unsigned)
{
    enum { WIDEST = 65535, LIMB_BYTES = 8 };
    if (bits < 1 || bits > WIDEST)
        return type_unknown();
    Type type = {.kind = TYPE_INTEGER, .bits = (int)bits, .is_unsigned = is_unsigned, .size = 1};
    type.name = format_string(arena, "%s_BitInt(%d)", is_unsigned ? "unsigned " : "", type.bits);
    while (type.size * CHAR_BIT < bits)
        type.size += type.size < LIMB_BYTES ? type.size : LIMB_BYTES;
    type.alignment = type.size < LIMB_BYTES ? type.size : LIMB_BYTES;
    return copy_of(arena, &type);
}

static Type *derive(Arena *arena, TypeKind kind, const Type *base, int64_t size, int64_t alignment)
{
    const Type type = {.kind = kind,
                       .base = base,
                       .height = base->height + 1,
                       .size = size,
                       .alignment = alignment};
    return copy_of(arena, &type);
}

const Type *type_pointer(Arena *arena, const Type *pointee)
{
    return derive(arena, TYPE_POINTER, pointee, sizeof(void *), _Alignof(void *));
}

const Type *type_vector(Arena *arena, const Type *element, int64_t size)
{
    if (!type_is_real(element) || size < element->size)
        return type_unknown();
    /* The alignment of a wider vector depends on the compiler's -m options. */
    const int64_t alignment = size <= (int64_t) _Alignof(max_align_t) ? size : UNKNOWN_SIZE;
    Type *vector = derive(arena, TYPE_VECTOR, type_unqualified(element), size, alignment);
    vector->length = size / element->size;
    return type_qualified(arena, vector, element->qualifiers);
}

Type *type_array(Arena *arena, const Type *element, int64_t length)
{
    int64_t size = type_size(element);
    if (length < 0 || size < 0 || !checked_multiply(size, length, &size))
        size = UNKNOWN_SIZE;
    /* In an array, gcc does not give atomic elements their extra alignment. */
    const Type *aligner = element->qualifiers & QUALIFIER_ATOMIC ? element->unqualified : element;
    Type *array = derive(arena, TYPE_ARRAY, element, size, type_alignment(aligner));
    array->length = length < 0 ? UNKNOWN_SIZE : length;
    return array;
}

Type *type_function(Arena *arena, const Type *result)
{
    return derive(arena, TYPE_FUNCTION, result, 1, UNKNOWN_SIZE);
}

Type *type_record(Arena *arena, const Record *record)
{
    return copy_of(arena, &(Type){.kind = TYPE_RECORD, .record = record});
}

const Type *type_qualified(Arena *arena, const Type *type, unsigned added_qualifiers)
{
    if ((added_qualifiers & ~type->qualifiers) == 0)
        return type;
    Type *copy = copy_of(arena, type);
    if (type->kind == TYPE_ARRAY) {
        copy->base = type_qualified(arena, type->base, added_qualifiers);
        return copy;
    }
    copy->qualifiers |= added_qualifiers;
    copy->unqualified = type_unqualified(type);

    /* What one instruction can load is aligned so that it can. */
    enum { WIDEST_ATOMIC = 16 };
    const int64_t size = type_size(type);
    const bool fits_one_load = size > 0 && size <= WIDEST_ATOMIC && (size & (size - 1)) == 0;
    if ((added_qualifiers & QUALIFIER_ATOMIC) && fits_one_load && size > type_alignment(type))
        copy->alignment = size;
    return copy;
}

const Type *type_unqualified(const Type *type)
{
    return type->unqualified ? type->unqualified : type;
}

const Type *type_aligned(Arena *arena, const Type *type, int64_t alignment)
{
    Type *copy = copy_of(arena, type);
    copy->alignment = alignment;
    return copy;
}

const Type *type_aliased(Arena *arena, const Name *alias, const Type *aliased)
{
    Type *copy = copy_of(arena, aliased ? aliased : type_unknown());
    copy->alias = alias;
    copy->aliased = aliased;
    if (copy->unqualified)
        copy->unqualified = type_aliased(arena, alias, copy->unqualified);
    return copy;
}

const Type *type_decayed(Arena *arena, const Type *type)
{
    if (type->kind == TYPE_ARRAY)
        return type_pointer(arena, type->base);
    return type->kind == TYPE_FUNCTION ? type_pointer(arena, type) : type_unqualified(type);
}

int64_t type_size(const Type *type)
{
    if (type->kind != TYPE_RECORD)
        return type->size;
    return type->record->is_complete ? type->record->size : UNKNOWN_SIZE;
}

int64_t type_alignment(const Type *type)
{
    if (type->alignment)
        return type->alignment;
    return type->record->is_complete ? type->record->alignment : UNKNOWN_SIZE;
}

bool type_has_variable_size(const Type *type)
{
    for (; type->kind == TYPE_ARRAY; type = type->base)
        if (type->is_variable_length)
            return true;
    return type->kind == TYPE_RECORD && type->record->has_variable_size;
}

/* Compatibility. `steps` is a budget, since typedefs can build types of exponential size. */

static Compatibility compare(const Type *a, const Type *b, int *steps);

static Compatibility compatible_if(bool condition)
{
    return condition ? COMPATIBLE_YES : COMPATIBLE_NO;
}

static Compatibility both(Compatibility a, Compatibility b)
{
    return a == COMPATIBLE_NO || b == COMPATIBLE_YES ? a : b;
}

static Compatibility compare_qualified(const Type *a, const Type *b, int *steps)
{
    const bool is_known = a->kind != TYPE_UNKNOWN && b->kind != TYPE_UNKNOWN;
    if (is_known && ((a->qualifiers ^ b->qualifiers) & ~(unsigned)QUALIFIER_MAY_ALIAS))
        return COMPATIBLE_NO;
    return compare(a, b, steps);
}

/* Would a call without the prototype pass the same arguments? */
static bool survives_promotion(const Type *function)
{
    FOR_EACH(const Type *const, parameter, function->parameters) {
        const Type *type = type_unqualified(*parameter);
        if (type == type_basic(BASIC_FLOAT) || type_promoted(type)->size != type->size)
            return false;
    }
    return !function->is_variadic;
}

static Compatibility compare_parameters(const Type *a, const Type *b, int *steps)
{
    if (!a->has_prototype || !b->has_prototype)
        return compatible_if(survives_promotion(a) && survives_promotion(b));
    if (a->parameters.count != b->parameters.count || a->is_variadic != b->is_variadic)
        return COMPATIBLE_NO;
    Compatibility answer = COMPATIBLE_YES;
    for (size_t i = 0; i < a->parameters.count; i++)
        answer = both(answer, compare(a->parameters.items[i], b->parameters.items[i], steps));
    return answer;
}

static Compatibility compare_lengths(const Type *a, const Type *b)
{
    return compatible_if(a->length == b->length || a->length < 0 || b->length < 0);
}

static Compatibility compare(const Type *a, const Type *b, int *steps)
{
    if (a->kind == TYPE_UNKNOWN || b->kind == TYPE_UNKNOWN || *steps == 0)
        return COMPATIBLE_UNKNOWN;
    --*steps;
    if (a->kind != b->kind)
        return COMPATIBLE_NO;
    switch (a->kind) {
    case TYPE_POINTER:
        return compare_qualified(a->base, b->base, steps);
    case TYPE_ARRAY:
    case TYPE_VECTOR:
        return both(compare_lengths(a, b), compare_qualified(a->base, b->base, steps));
    case TYPE_FUNCTION:
        return both(compare(a->base, b->base, steps), compare_parameters(a, b, steps));
    case TYPE_RECORD:
        return compatible_if(a->record == b->record);
    default:
        if (a->is_enum && b->is_enum)
            return compatible_if(a->record == b->record);
        return compatible_if(a->name == b->name || strcmp(a->name, b->name) == 0);
    }
}

Compatibility type_compatibility(const Type *a, const Type *b)
{
    int steps = 1000;
    /* The qualifiers of an array are those of its elements. */
    while (a->kind == TYPE_ARRAY && b->kind == TYPE_ARRAY) {
        if (compare_lengths(a, b) == COMPATIBLE_NO)
            return COMPATIBLE_NO;
        a = a->base;
        b = b->base;
    }
    return compare(a, b, &steps);
}

bool type_same(const Type *a, const Type *b)
{
    return type_compatibility(a, b) == COMPATIBLE_YES;
}

/* Conversions (C11 6.3.1). A bit-precise integer has rank 0, and is never promoted. */

const Type *type_promoted(const Type *type)
{
    if (type_is_integer(type) && type->rank > 0 && type->rank < type_basic(BASIC_INT)->rank)
        return type_basic(BASIC_INT);
    return type->is_enum ? type_named(type->name) : type_unqualified(type);
}

static const Type *common_integer(const Type *a, const Type *b)
{
    if (a->bits != b->bits)
        return a->bits > b->bits ? a : b;
    if (a->rank == b->rank)
        return a->is_unsigned ? a : b;
    const Type *higher = a->rank > b->rank ? a : b;
    if (higher->is_unsigned || a->is_unsigned == b->is_unsigned)
        return higher;
    return type_basic(basic_named(higher->name) + 1);
}

static const Type *real_part(const Type *type)
{
    return type->kind == TYPE_COMPLEX ? type->base : type;
}

const Type *type_common(const Type *a, const Type *b)
{
    if (a->kind == TYPE_VECTOR || b->kind == TYPE_VECTOR)
        return type_unqualified(a->kind == TYPE_VECTOR ? a : b);
    if (a->kind == TYPE_COMPLEX && type_same(a, b))
        return type_unqualified(a);
    if (a->kind == TYPE_COMPLEX || b->kind == TYPE_COMPLEX)
        return type_complex(type_common(real_part(a), real_part(b)));
    if (!type_is_real(a) || !type_is_real(b))
        return type_unknown();
    if (type_is_integer(a) && type_is_integer(b))
        return common_integer(type_promoted(a), type_promoted(b));
    const bool a_wins = type_is_integer(b) || (!type_is_integer(a) && a->rank >= b->rank);
    return type_unqualified(a_wins ? a : b);
}

/* Descriptions. */

static void describe_parameters(Text *out, const Type *function, size_t limit);

static void describe(Text *out, const Type *type, size_t limit)
{
    static const char *const qualifiers[] = {"const", "volatile", "restrict", "atomic",
                                             "may_alias"};
    if (out->length > limit) {
        text_add(out, "...");
        return;
    }
    for (size_t bit = 0; bit < COUNT_OF(qualifiers); bit++)
        if (type->qualifiers & (1U << bit))
            text_format(out, "%s ", qualifiers[bit]);

    if (type->record) {
        const Record *record = type->record;
        text_add(out, type->is_enum ? "enum " : record->is_union ? "union " : "struct ");
        text_add(out, record->tag ? record->tag->text : "(unnamed)");
        return;
    }
    if (type->name) {
        text_add(out, type->name);
        return;
    }
    if (type->kind == TYPE_POINTER)
        text_add(out, "pointer to ");
    else if (type->kind == TYPE_FUNCTION)
        describe_parameters(out, type, limit);
    else if (type->length == UNKNOWN_SIZE)
        text_add(out, type->is_variable_length ? "array[*] of " : "array[] of ");
    else
        text_format(out, "%s[%" PRId64 "] of ", type->kind == TYPE_ARRAY ? "array" : "vector",
                    type->length);
    describe(out, type->base, limit);
}

static void describe_parameters(Text *out, const Type *function, size_t limit)
{
    text_add(out, "function(");
    for (size_t i = 0; i < function->parameters.count && out->length <= limit; i++) {
        text_add(out, i > 0 ? ", " : "");
        describe(out, function->parameters.items[i], limit);
    }
    if (function->is_variadic)
        text_add(out, function->parameters.count > 0 ? ", ..." : "...");
    else if (function->has_prototype && function->parameters.count == 0)
        text_add(out, "void");
    text_add(out, ") returning ");
}

void type_describe(Text *out, const Type *type)
{
    enum { LONGEST_DESCRIPTION = 1000 };
    describe(out, type, out->length + LONGEST_DESCRIPTION);
}
