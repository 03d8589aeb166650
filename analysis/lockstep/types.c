/* The types that the lines may use. */
#include "analysis/expression.h"
#include "analysis/lockstep/lockstep.h"

enum { MAX_NESTING = 8 };

bool is_vector_element(const Type *type)
{
    return type_same(type, type_basic(BASIC_DOUBLE)) || type_same(type, type_basic(BASIC_FLOAT));
}

bool is_struct(const Type *type)
{
    return type->kind == TYPE_RECORD;
}

bool has_lane_value(const Type *type)
{
    return is_vector_element(type) || is_struct(type);
}

/* The same members in the same order must give the same layout, with no attribute to help. */
static bool can_mirror_record(const Record *record)
{
    if (record->is_union || !record->is_complete || record->has_variable_size)
        return false;
    int64_t end = 0, widest = 1;
    FOR_EACH(Field *const, each, record->fields) {
        const Field *field = *each;
        const Type *part = innermost_element(field->type);
        const int64_t alignment = type_is_aggregate(part) ? type_alignment(part) : type_size(part);
        if (!field->name || field->is_bit_field || type_size(field->type) <= 0 ||
            !can_mirror(field->type) ||
            field->offset != (end + alignment - 1) / alignment * alignment)
            return false;
        end = field->offset + type_size(field->type);
        widest = alignment > widest ? alignment : widest;
    }
    return end && record->alignment == widest &&
           record->size == (end + widest - 1) / widest * widest;
}

/* A pointer to any other type is mirrored as `void *`, and cannot be followed. */
bool can_mirror(const Type *type)
{
    if (type->qualifiers & (QUALIFIER_VOLATILE | QUALIFIER_ATOMIC | QUALIFIER_MAY_ALIAS) ||
        type->height > MAX_NESTING)
        return false;
    switch (type->kind) {
    case TYPE_BOOL:
    case TYPE_POINTER:
        return true;
    case TYPE_INTEGER:
        return type->name && type->bits <= 64 && type_named(type->name)->kind == TYPE_INTEGER;
    case TYPE_FLOATING:
        return is_vector_element(type);
    case TYPE_ARRAY:
        return can_mirror(type->base) &&
               (type->length > 0 || type->is_variable_length || type->lacks_length);
    case TYPE_RECORD:
        return can_mirror_record(type->record);
    default:
        return false;
    }
}

const Type *only_number(const Type *type)
{
    const Type *part = type;
    while (type_is_aggregate(part) && can_mirror(part))
        part = part->kind == TYPE_ARRAY ? part->base : part->record->fields.items[0]->type;
    return type_is_real(part) && can_mirror(part) && is_made_of(type, part) ? part : NULL;
}

bool has_varying_rows(const Type *type)
{
    for (type = type->base; type; type = type->base)
        if (type->is_variable_length)
            return true;
    return false;
}

bool same_layout(const Type *a, const Type *b)
{
    if (a->kind != b->kind || (a->kind != TYPE_ARRAY && a->kind != TYPE_POINTER))
        return same_linked_type(a, b);
    return (a->kind == TYPE_POINTER || a->length <= 0 || b->length <= 0 ||
            a->length == b->length) &&
           same_layout(a->base, b->base);
}

/* Counts the derivations from the name outwards, and notes the length of number `depth`. */
static int count_derivations(const Node *declarator, int depth, const Node **length)
{
    if (!declarator || declarator->kind == NODE_NAME_DECLARATOR)
        return 0;
    const int inner = count_derivations(declarator_inner(declarator), depth, length);
    if (declarator->kind == NODE_ARRAY_DECLARATOR && inner == depth)
        *length = declarator->array_declarator.length;
    return inner + (declarator->kind != NODE_PAREN_DECLARATOR &&
                    declarator->kind != NODE_ATTRIBUTED_DECLARATOR);
}

const Node *written_length(const Node *declarator, int depth)
{
    const Node *length = NULL;
    count_derivations(declarator, depth, &length);
    return length;
}
