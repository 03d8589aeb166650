#include "analysis/memory/alias.h"

#include "analysis/expression.h"
#include "analysis/scalars/usage.h"

static const Symbol *pointer_variable(Base base)
{
    return base.pointer ? variable_of(base.pointer->node) : NULL;
}

static bool is_restricted(const Analysis *analysis, const Symbol *pointer)
{
    return is_unchanged_parameter(analysis, pointer) &&
           (pointer->type->qualifiers & QUALIFIER_RESTRICT);
}

static bool is_read_only(const Type *type)
{
    while (type->kind == TYPE_ARRAY)
        type = type->base;
    return type->qualifiers & QUALIFIER_CONST;
}

static bool object_is_apart(const Analysis *analysis, const Symbol *object, Base other)
{
    if (other.object)
        return !object->has_other_name && !other.object->has_other_name;
    const Symbol *pointer = pointer_variable(other);
    /* The caller cannot have passed the address of a variable that did not exist yet. */
    const bool is_younger = object->storage <= STORAGE_PARAMETER &&
                            is_unchanged_parameter(analysis, pointer) &&
                            object->function == pointer->function;
    return !is_exposed(analysis, object) || is_read_only(object->type) || is_younger ||
           holds_fresh_memory(analysis, pointer) || is_restricted(analysis, pointer);
}

/* `other` is older than fresh memory, and cannot have been derived from a restricted pointer. */
static bool pointer_is_apart(const Analysis *analysis, const Symbol *pointer, const Symbol *other)
{
    if (!pointer || !other || pointer->function != other->function)
        return false;
    return (holds_fresh_memory(analysis, pointer) || is_restricted(analysis, pointer)) &&
           (holds_fresh_memory(analysis, other) || is_unchanged_parameter(analysis, other));
}

/* The type by which C11 6.5p7 tells accesses apart; NULL if this one may alias any other. */
static const Type *strict_type(const Access *access)
{
    const Type *type = access->node->type;
    for (const Node *part = access->node; part->kind == NODE_MEMBER || part->kind == NODE_INDEX;) {
        if (part->kind == NODE_MEMBER &&
            (!part->field || part->field->owner->is_union || part->field->owner->enclosing))
            return NULL;
        const Node *whole =
            node_strip(part->kind == NODE_MEMBER ? part->member.base : part->index.base);
        if (whole->type->kind == TYPE_VECTOR || (whole->type->qualifiers & QUALIFIER_MAY_ALIAS))
            return NULL;
        if (whole->type->kind == TYPE_POINTER)
            break;
        part = whole;
    }
    const bool is_plain = (type_is_real(type) && type_size(type) > 1) || type->kind == TYPE_POINTER;
    return is_plain && !(type->qualifiers & QUALIFIER_MAY_ALIAS) ? type : NULL;
}

/* Allocated memory may be reused for another type, as when samples are widened in place. So types
 * tell accesses apart only if one of them keeps its type throughout: a declared object, a value
 * that is read again and again, or a pointer that is followed. */
static bool keeps_its_type(const Access *access)
{
    return access->place->base.object ||
           (!access->writes &&
            (place_is_invariant(access->place) || access->node->type->kind == TYPE_POINTER));
}

static bool types_are_apart(const Access *a, const Access *b)
{
    const Type *first = strict_type(a), *second = strict_type(b);
    return first && second && (keeps_its_type(a) || keeps_its_type(b)) &&
           (first->kind != second->kind || type_size(first) != type_size(second));
}

bool never_alias(const Analysis *analysis, const Access *a, const Access *b)
{
    const Base first = a->place->base, second = b->place->base;
    if ((first.object && object_is_apart(analysis, first.object, second)) ||
        (second.object && object_is_apart(analysis, second.object, first)))
        return true;
    return pointer_is_apart(analysis, pointer_variable(first), pointer_variable(second)) ||
           pointer_is_apart(analysis, pointer_variable(second), pointer_variable(first)) ||
           (analysis->options.trusts_types && types_are_apart(a, b));
}

bool guard_access(Guard *guard, const Access *access)
{
    for (const Range *range = access->range; range; range = range->parent)
        if (range->index[FIRST] && !guard_assumptions(guard, range->assumptions))
            return false;
    return guard_assumptions(guard, access->assumptions);
}

/* Trailing arrays of no length, or of one element, are allocated larger than they are declared. */
static bool has_honest_size(const Place *place)
{
    const Type *type = place->type;
    if (type && type->kind == TYPE_ARRAY && place->field)
        return type->length > 1;
    return type && (type_size(type) != UNKNOWN_SIZE || type->is_variable_length);
}

/* The path is followed while it is invariant; the first subscript that varies gives the range. */
static bool find_footprint(Guard *guard, const Place *place, Footprint *footprint)
{
    if (place->is_vague)
        place = place->base.object ? place_of_object(guard->arena, place->base.object) : NULL;
    if (!place)
        return false;
    if (place->field && place->field->is_bit_field)
        place = place->outer;
    const Place *varying = NULL;
    for (const Place *step = place; step->outer; step = step->outer)
        if (!step->field && !poly_is_invariant(step->index))
            varying = step;
    if (!varying) {
        *footprint = place_is_element(place)
                         ? (Footprint){place->outer, .first = place->index, .last = place->index}
                         : (Footprint){.place = place};
        return has_honest_size(place);
    }
    const Assumption *assumptions = NULL;
    *footprint = (Footprint){
        varying->outer, .first = poly_extreme(guard->arena, varying->index, LEAST, &assumptions),
        .last = poly_extreme(guard->arena, varying->index, GREATEST, &assumptions)};
    if (footprint->first && footprint->last)
        return guard_assumptions(guard, assumptions);
    footprint->first = footprint->last = NULL;
    return has_honest_size(varying->outer);
}

bool guard_no_overlap(Guard *guard, const Access *a, const Access *b)
{
    Footprint first = {0}, second = {0};
    return guard_access(guard, a) && guard_access(guard, b) &&
           find_footprint(guard, a->place, &first) && find_footprint(guard, b->place, &second) &&
           guard_apart(guard, first, second);
}
