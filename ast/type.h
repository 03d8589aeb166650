/* type.h - C's types, with the sizes of the machine that c2omp was built for. */
#ifndef AST_TYPE_H
#define AST_TYPE_H

#include "support/map.h"
#include "support/name.h"
#include "support/text.h"

typedef struct Node Node;
typedef struct Type Type;
typedef struct Record Record;

typedef enum {
    TYPE_UNKNOWN, /* from a missing header or a builtin that we do not know */
    TYPE_VOID,
    TYPE_BOOL,
    TYPE_INTEGER, /* an enumeration is its underlying type, with `is_enum` */
    TYPE_FLOATING,
    TYPE_COMPLEX,
    TYPE_VECTOR,
    TYPE_POINTER,
    TYPE_ARRAY,
    TYPE_FUNCTION,
    TYPE_RECORD,
} TypeKind;

typedef enum {
    QUALIFIER_CONST = 1 << 0,
    QUALIFIER_VOLATILE = 1 << 1,
    QUALIFIER_RESTRICT = 1 << 2,
    QUALIFIER_ATOMIC = 1 << 3,
    QUALIFIER_MAY_ALIAS = 1 << 4,
} Qualifier;

enum { UNKNOWN_SIZE = -1 };

struct Type {
    TypeKind kind;
    unsigned qualifiers; /* an array's are on its elements */
    const char *name;    /* of an arithmetic type, as C spells it: "unsigned long" */
    int bits;            /* of an integer: 32 for int, N for _BitInt(N) */
    bool is_unsigned, is_enum;
    const Type *base; /* pointee, element, component or result */
    int64_t length;   /* of an array or vector, or UNKNOWN_SIZE */
    bool is_variable_length;
    bool lacks_length;    /* written with [], as opposed to having a length that we cannot fold */
    const Record *record; /* also of an enumeration, which has no fields */

    /* Only in a file that is read as written: the typedef name that the type was written with, and
     * the type that this name was declared as. That is NULL if the file does not declare it, as is
     * usual for size_t; the kind is then TYPE_UNKNOWN. */
    const Name *alias;
    const Type *aliased;

    VEC(const Type *) parameters;
    bool has_prototype, is_variadic;

    int rank;                /* orders the integer types, and the floating types */
    int height;              /* how many derivations lie beneath it */
    int64_t size, alignment; /* read them through type_size() and type_alignment() */
    const Type *unqualified; /* NULL if it has no qualifiers */
};

typedef struct {
    const Name *name; /* NULL for an anonymous member */
    const Type *type;
    const Record *owner; /* the innermost, if it is reached through anonymous members */
    int64_t offset;      /* in bytes, within the owner; or UNKNOWN_SIZE */
    bool is_bit_field;
    int bit_width;
    int bit_offset;    /* within the byte at `offset` */
    size_t index;      /* among the owner's fields */
    int64_t alignment; /* as laid out */
} Field;

struct Record {
    const Name *tag;
    bool is_union, is_complete;
    bool has_variable_size;   /* GNU C lets a local struct hold a variable-length array */
    bool has_anonymous_union; /* at any depth of anonymous members, so named fields may overlap */
    bool is_node;             /* see analysis/linked/marks.h */
    VEC(Field *) fields;
    const Node *definition;
    const Record *enclosing; /* if it is the type of an anonymous member */
    const Field *as_member;  /* that member */
    Map fields_by_name;      /* those of anonymous members too */
    int64_t size, alignment;
};

typedef enum {
#define BASIC_TYPE(id, kind, spelling, is_unsigned, rank, size, alignment) BASIC_##id,
#include "ast/types.def"
#undef BASIC_TYPE
    BASIC_COUNT
} BasicType;

const Type *type_basic(BasicType which);
const Type *type_unknown(void);

/* The basic type that C spells in this way, or the unknown type. */
const Type *type_named(const char *spelling);

/* The first standard integer type of this many bytes, or the unknown type. */
const Type *type_integer_of_size(int64_t size, bool is_unsigned);

/* size_t, or else ptrdiff_t. */
const Type *type_pointer_sized(bool is_unsigned);

const Type *type_complex(const Type *component);
const Type *type_bit_precise(Arena *arena, int64_t bits, bool is_unsigned);
const Type *type_pointer(Arena *arena, const Type *pointee);
const Type *type_vector(Arena *arena, const Type *element, int64_t size);
Type *type_array(Arena *arena, const Type *element, int64_t length);
Type *type_function(Arena *arena, const Type *result);
Type *type_record(Arena *arena, const Record *record);

const Type *type_qualified(Arena *arena, const Type *type, unsigned added_qualifiers);
const Type *type_unqualified(const Type *type);
const Type *type_aligned(Arena *arena, const Type *type, int64_t alignment);

/* `aliased`, or the unknown type for NULL, under a typedef name. */
const Type *type_aliased(Arena *arena, const Name *alias, const Type *aliased);

/* The type of an operand's value: arrays and functions become pointers, and qualifiers go. */
const Type *type_decayed(Arena *arena, const Type *type);

/* In bytes, or UNKNOWN_SIZE. */
int64_t type_size(const Type *type);
int64_t type_alignment(const Type *type);

/* Is its size known only at run time? */
bool type_has_variable_size(const Type *type);

typedef enum { COMPATIBLE_NO, COMPATIBLE_YES, COMPATIBLE_UNKNOWN } Compatibility;

/* C11 6.2.7, but for the qualifiers at the top level. */
Compatibility type_compatibility(const Type *a, const Type *b);

/* Compatible, but for the qualifiers at the top level. False if either is unknown. */
bool type_same(const Type *a, const Type *b);

/* After the integer promotions. */
const Type *type_promoted(const Type *type);

/* After the usual arithmetic conversions. */
const Type *type_common(const Type *a, const Type *b);

static inline bool type_is_integer(const Type *type)
{
    return type->kind == TYPE_INTEGER || type->kind == TYPE_BOOL;
}

static inline bool type_is_real(const Type *type)
{
    return type_is_integer(type) || type->kind == TYPE_FLOATING;
}

static inline bool type_is_aggregate(const Type *type)
{
    return type->kind == TYPE_ARRAY || type->kind == TYPE_RECORD;
}

/* What is left of an array type without its dimensions. */
static inline const Type *innermost_element(const Type *type)
{
    while (type->kind == TYPE_ARRAY)
        type = type->base;
    return type;
}

/* In words, from the outside in: "pointer to array[3] of const int". */
void type_describe(Text *out, const Type *type);

#endif
