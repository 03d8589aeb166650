/* linked_type.c - Compatibility of types between files (C11 6.2.7p1), which goes by structure. */
#include "analysis/program/world.h"

enum { MAX_STEPS = 4000, MAX_ASSUMED = 64 };

typedef struct {
    int steps;
    /* Pairs that are being compared, or were found alike: a list node points to its own kind. */
    const Record *assumed[MAX_ASSUMED][2];
    size_t assumed_count;
} Comparison;

static bool are_alike(Comparison *c, const Type *a, const Type *b);

static bool fields_are_alike(Comparison *c, const Field *a, const Field *b)
{
    return a->name == b->name && a->offset == b->offset && a->bit_width == b->bit_width &&
           a->bit_offset == b->bit_offset && are_alike(c, a->type, b->type);
}

static bool records_are_alike(Comparison *c, const Record *a, const Record *b)
{
    if (a == b)
        return true;
    if (a->tag != b->tag || a->is_union != b->is_union)
        return false;
    if (!a->is_complete || !b->is_complete)
        return true;
    for (size_t i = 0; i < c->assumed_count; i++)
        if (c->assumed[i][0] == a && c->assumed[i][1] == b)
            return true;
    if (a->fields.count != b->fields.count || a->size != b->size || c->assumed_count == MAX_ASSUMED)
        return false;
    c->assumed[c->assumed_count][0] = a;
    c->assumed[c->assumed_count++][1] = b;
    for (size_t i = 0; i < a->fields.count; i++)
        if (!fields_are_alike(c, a->fields.items[i], b->fields.items[i]))
            return false;
    return true;
}

static bool parameters_are_alike(Comparison *c, const Type *a, const Type *b)
{
    if (!a->has_prototype || !b->has_prototype)
        return true;
    if (a->parameters.count != b->parameters.count || a->is_variadic != b->is_variadic)
        return false;
    for (size_t i = 0; i < a->parameters.count; i++)
        if (!are_alike(c, a->parameters.items[i], b->parameters.items[i]))
            return false;
    return true;
}

static bool are_alike(Comparison *c, const Type *a, const Type *b)
{
    if (a->kind != b->kind || a->kind == TYPE_UNKNOWN || c->steps++ > MAX_STEPS)
        return false;
    switch (a->kind) {
    case TYPE_POINTER:
        return are_alike(c, a->base, b->base);
    case TYPE_ARRAY:
    case TYPE_VECTOR:
        return (a->length == b->length || a->length < 0 || b->length < 0) &&
               are_alike(c, a->base, b->base);
    case TYPE_FUNCTION:
        return are_alike(c, a->base, b->base) && parameters_are_alike(c, a, b);
    case TYPE_RECORD:
        return records_are_alike(c, a->record, b->record);
    default:
        return a->is_enum && b->is_enum ? type_same(type_named(a->name), type_named(b->name))
                                        : type_same(a, b);
    }
}

bool same_linked_type(const Type *a, const Type *b)
{
    if (type_same(a, b))
        return true;
    return are_alike(&(Comparison){0}, a, b);
}

bool same_linked_field(const Field *a, const Field *b)
{
    if (a == b)
        return true;
    return a && b && a->index == b->index && a->name == b->name &&
           records_are_alike(&(Comparison){0}, a->owner, b->owner);
}
