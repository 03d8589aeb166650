/* type.h - C's types, with the sizes of the machine that c2omp was built for. */
#ifndef AST_TYPE_H
#define AST_TYPE_H

#include "support/name.h"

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
    const Record *record;
};

typedef struct {
    const Name *name; /* NULL for an anonymous member */
    const Type *type;
    const Record *owner; /* the innermost, if it is reached through anonymous members */
    int64_t offset;      /* in bytes, within the owner */
    bool is_bit_field;
    int bit_width;
} Field;

struct Record {
    const Name *tag;
    bool is_union, is_complete;
    bool has_anonymous_union; /* at any depth of anonymous members, so named fields may overlap */
    VEC(Field *) fields;
    const Node *definition;
    const Record *enclosing; /* if it is the type of an anonymous member */
};

/* In bytes, or UNKNOWN_SIZE. */
int64_t type_size(const Type *type);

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

#endif
