#include "analysis/memory/place.h"

#include "analysis/expression.h"

enum { MAX_PATH_DEPTH = 16 };

static const Place *keep(Arena *arena, Place place)
{
    return arena_copy(arena, &place, sizeof place);
}

const Place *place_of_object(Arena *arena, const Symbol *object, bool is_hidden)
{
    const Base base = {BASE_OBJECT, .object = object, .is_hidden = is_hidden};
    return keep(arena, (Place){.base = base, .type = object->type});
}

const Place *place_of_table(Arena *arena, const Atom *table)
{
    return keep(arena, (Place){.base = {BASE_ROWS, .pointer = table}});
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

const Place *place_substitute(Arena *arena, const Place *place, const Atom *atom, const Poly *value)
{
    if (!place->outer)
        return place;
    const Place *outer = place_substitute(arena, place->outer, atom, value);
    return place->field
               ? place_field(arena, outer, place->field)
               : place_element(arena, outer, poly_substitute(arena, place->index, atom, value),
                               place->type);
}

const Place *place_prefix(const Place *place, int depth)
{
    while (place->depth > depth)
        place = place->outer;
    return place;
}

const Place *place_whole(Arena *arena, const Place *place)
{
    if (!place->is_vague)
        return place_prefix(place, 0);
    const Symbol *object = place->base.object;
    return keep(arena, (Place){.base = place->base, .type = object ? object->type : NULL});
}

const Place *table_of_rows(Arena *arena, Base rows)
{
    return rows.pointer->node ? place_of_pointee(arena, rows.pointer)->outer : rows.pointer->place;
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

uintptr_t place_hash(const Place *place)
{
    enum { MULTIPLIER = 1000003 };
    uintptr_t hash = (uintptr_t)place->base.object + (uintptr_t)place->base.pointer;
    for (; place->outer; place = place->outer) {
        hash = hash * MULTIPLIER + (uintptr_t)place->field;
        for (int i = 0; place->index && i < place->index->count; i++) {
            const Term *term = &place->index->terms[i];
            hash = hash * MULTIPLIER + (uintptr_t)term->coefficient +
                   (term->degree ? (uintptr_t)term->atoms[0] : 0);
        }
    }
    return hash;
}

bool fields_are_apart(const Place *a, const Place *b)
{
    const Record *record = a->outer->type->record;
    return record && !record->is_union && !record->has_anonymous_union &&
           !(a->field->is_bit_field && b->field->is_bit_field);
}

bool places_plainly_differ(const Place *a, const Place *b)
{
    for (int depth = 1; depth <= a->depth && depth <= b->depth; depth++) {
        const Place *step_a = place_prefix(a, depth), *step_b = place_prefix(b, depth);
        int64_t gap = 0;
        if (step_a->field != step_b->field)
            return step_a->field && step_b->field && fields_are_apart(step_a, step_b);
        if (poly_differ_by_constant(step_a->index, step_b->index, &gap) && gap &&
            poly_is_invariant(step_a->index))
            return true;
    }
    return false;
}

const Symbol *place_scalar(const Place *place)
{
    const Symbol *object = place && !place->outer && !place->is_vague ? place->base.object : NULL;
    return object && is_scalar_type(object->type) ? object : NULL;
}

bool place_follows_indices(const Place *place)
{
    for (; place->outer; place = place->outer)
        if (!place->field && !poly_follows_indices(place->index))
            return false;
    return !place->is_vague;
}

bool place_mentions(const Place *place, const Range *range)
{
    for (; place->outer; place = place->outer)
        if (!place->field && poly_mentions(place->index, range->index[FIRST]))
            return true;
    return false;
}

bool place_is_invariant(const Place *place)
{
    for (; place->outer; place = place->outer)
        if (!place->field && !poly_is_invariant(place->index))
            return false;
    return !place->is_vague;
}

const char *base_text(Base base)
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
