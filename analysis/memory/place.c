#include "analysis/memory/place.h"

enum { MAX_PATH_DEPTH = 16 };

static const Place *keep(Arena *arena, Place place)
{
    return arena_copy(arena, &place, sizeof place);
}

const Place *place_of_object(Arena *arena, const Symbol *object)
{
    return keep(arena, (Place){.base = {BASE_OBJECT, .object = object}, .type = object->type});
}

const Place *place_of_pointee(Arena *arena, const Atom *pointer)
{
    const Place *whole = keep(arena, (Place){.base = {BASE_POINTER, .pointer = pointer}});
    return place_element(arena, whole, poly_constant(arena, 0), pointer->type->base);
}

const Place *place_somewhere(Arena *arena, Base base)
{
    return keep(arena, (Place){.base = base, .is_vague = true});
}

static const Place *extend(Arena *arena, const Place *outer, Place step)
{
    if (outer->is_vague || outer->depth == MAX_PATH_DEPTH)
        return place_somewhere(arena, outer->base);
    step.base = outer->base;
    step.outer = outer;
    step.depth = outer->depth + 1;
    return keep(arena, step);
}

const Place *place_element(Arena *arena, const Place *array, const Poly *index, const Type *type)
{
    return extend(arena, array, (Place){.index = index, .type = type});
}

const Place *place_field(Arena *arena, const Place *record, const Field *field)
{
    return extend(arena, record, (Place){.field = field, .type = field->type});
}

const Place *place_moved(Arena *arena, const Place *place, const Poly *distance)
{
    if (poly_is_zero(distance))
        return place;
    if (!place_is_element(place))
        return place_somewhere(arena, place->base);
    return place_element(arena, place->outer, poly_add(arena, place->index, distance), place->type);
}

const Place *place_prefix(const Place *place, int depth)
{
    while (place->depth > depth)
        place = place->outer;
    return place;
}

bool base_equal(Base a, Base b)
{
    return a.kind == b.kind && a.object == b.object && a.pointer == b.pointer &&
           (a.object || a.pointer);
}

bool place_equal(const Place *a, const Place *b)
{
    if (!base_equal(a->base, b->base) || a->depth != b->depth || a->is_vague || b->is_vague)
        return false;
    for (; a->outer; a = a->outer, b = b->outer)
        if (a->field != b->field || (!a->field && !poly_equal(a->index, b->index)))
            return false;
    return true;
}

bool place_is_invariant(const Place *place)
{
    for (; place->outer; place = place->outer)
        if (!place->field && !poly_is_invariant(place->index))
            return false;
    return !place->is_vague;
}

static const char *base_text(Base base)
{
    if (base.object)
        return base.object->name->text;
    return base.pointer && base.pointer->text ? base.pointer->text : "?";
}

const char *place_text(Arena *arena, const Place *place, SubscriptWriter *subscript_text)
{
    const Place *outer = place->outer;
    if (!outer)
        return format_string(arena, "%s%s", base_text(place->base), place->is_vague ? "[...]" : "");
    if (!place->field)
        return format_string(arena, "%s[%s]", place_text(arena, outer, subscript_text),
                             subscript_text(arena, place->index));
    if (outer->depth == 1 && place->base.pointer && poly_is_zero(outer->index))
        return format_string(arena, "%s->%s", base_text(place->base), place->field->name->text);
    return format_string(arena, "%s.%s", place_text(arena, outer, subscript_text),
                         place->field->name->text);
}
