#include "analysis/memory/alias.h"

#include "analysis/scalars/usage.h"

static const Symbol *pointer_variable(Base base)
{
    return base.kind == BASE_POINTER ? place_scalar(base.pointer->place) : NULL;
}

static bool is_restricted(const Analysis *analysis, const Symbol *pointer)
{
    return is_unchanged_parameter(analysis, pointer) &&
           (pointer->type->qualifiers & QUALIFIER_RESTRICT);
}

static bool is_read_only(const Type *type)
{
    return innermost_element(type)->qualifiers & QUALIFIER_CONST;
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
    if (access->is_untyped)
        return NULL;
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

/* The member of a node that the lvalue is, or is part of; else NULL. An array of one element or
 * none may reach past its struct. */
static const Field *member_of_node(const Node *lvalue)
{
    const Node *whole = lvalue->kind == NODE_MEMBER || lvalue->kind == NODE_INDEX
                            ? node_strip(lvalue->kids[0])
                            : NULL;
    if (!whole || (lvalue->kind == NODE_INDEX &&
                   (whole->type->kind != TYPE_ARRAY || whole->type->length <= 1)))
        return NULL;
    if (lvalue->kind == NODE_MEMBER && lvalue->field && lvalue->field->owner->is_node)
        return lvalue->field;
    return lvalue->op == TOKEN_ARROW ? NULL : member_of_node(whole);
}

/* Two nodes of one type are the same or apart, so `q->rank` is never `p->next_rank`. */
static bool members_are_apart(const Access *a, const Access *b)
{
    const Field *first = a->is_untyped ? NULL : member_of_node(a->node);
    const Field *second = b->is_untyped ? NULL : member_of_node(b->node);
    return first && second && first != second && first->owner == second->owner &&
           !first->owner->is_union && !(first->is_bit_field && second->is_bit_field);
}

const Targets *targets_of_base(const Analysis *analysis, Base base)
{
    if (base.object)
        return targets_of_variable(analysis->world, base.object);
    return base.kind == BASE_POINTER && base.pointer->node
               ? targets_of_pointer(analysis->world, base.pointer->node)
               : NULL;
}

const Targets *targets_of_access(const Analysis *analysis, const Access *access)
{
    const Base base = access->place->base;
    if (base.kind == BASE_OBJECT || base.kind == BASE_POINTER)
        return targets_of_base(analysis, base);
    return (access->is_untyped ? targets_of_pointer : targets_of_lvalue)(analysis->world,
                                                                         access->node);
}

bool is_start_of_object(const Analysis *analysis, Base base)
{
    if (base.object)
        return base.object->type->kind == TYPE_ARRAY && !base.object->has_other_name;
    return targets_are_starts(targets_of_base(analysis, base));
}

bool bases_never_alias(const Analysis *analysis, Base a, Base b)
{
    if ((a.object && object_is_apart(analysis, a.object, b)) ||
        (b.object && object_is_apart(analysis, b.object, a)))
        return true;
    return pointer_is_apart(analysis, pointer_variable(a), pointer_variable(b)) ||
           pointer_is_apart(analysis, pointer_variable(b), pointer_variable(a)) ||
           (!(a.object && b.object) &&
            !targets_may_meet(analysis->world, targets_of_base(analysis, a),
                              targets_of_base(analysis, b)));
}

bool never_alias(const Analysis *analysis, const Access *a, const Access *b)
{
    const Base first = a->place->base, second = b->place->base;
    return bases_never_alias(analysis, first, second) ||
           (analysis->options.trusts_types && (types_are_apart(a, b) || members_are_apart(a, b))) ||
           (!(first.object && second.object) &&
            !targets_may_meet(analysis->world, targets_of_access(analysis, a),
                              targets_of_access(analysis, b)));
}
