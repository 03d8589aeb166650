#include "analysis/memory/footprint.h"

#include "support/checked.h"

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

static bool find_bounds(Guard *guard, const Poly *subscript, Footprint *footprint)
{
    const Assumption *assumptions = NULL;
    footprint->first = poly_extreme(guard->arena, subscript, LEAST, &assumptions);
    footprint->last = poly_extreme(guard->arena, subscript, GREATEST, &assumptions);
    return footprint->first && footprint->last && guard_assumptions(guard, assumptions);
}

/* In `for (i...) for (j = 0; j < i; j++) m[i][j]`, the first row is never read. */
static bool trim_to_triangle(Arena *arena, const Poly *subscript, const Poly *extent,
                             Footprint *entries)
{
    for (int sign = -1; sign <= 1; sign += 2) {
        const Poly *limit = poly_subtract(arena, subscript, poly_scale(arena, extent, sign));
        const Poly **end = sign > 0 ? &entries->first : &entries->last;
        int64_t cut = 0;
        if (poly_differ_by_constant(limit, *end, &cut)) {
            *end = cut * sign > 0 ? limit : *end;
            return true;
        }
    }
    return false;
}

/* Does the loop run for the first entry and for the last? */
static bool guard_reaches_ends(Guard *guard, const Range *range, const Poly *subscript,
                               Footprint *entries)
{
    Arena *arena = guard->arena;
    const Poly *extent = range_extent(arena, range);
    int64_t step = 0;
    if (!range->is_certain || !range->is_exact || !poly_follows_indices(extent) ||
        !guard_assumptions(guard, range->entry_assumptions) ||
        (poly_mentions(subscript, range->index[FIRST]) &&
         !(range_fixed_step(arena, range, &step) && magnitude(step) == 1)))
        return false;
    if (!poly_is_invariant(range->low) && !poly_is_invariant(range->high) &&
        !poly_is_invariant(extent))
        return false;
    if (poly_shares_index(extent, subscript) &&
        !trim_to_triangle(arena, subscript, extent, entries))
        return false;
    const Assumption *assumptions = NULL;
    const Poly *longest = poly_extreme(arena, extent, GREATEST, &assumptions);
    return longest && guard_assumptions(guard, assumptions) && guard_not_negative(guard, longest);
}

static bool guard_entries(Guard *guard, const Access *read, Footprint *entries)
{
    const Poly *subscript = read->place->index;
    *entries = (Footprint){.place = read->place->outer};
    if (!guard_access(guard, read) || !poly_follows_indices(subscript) ||
        !find_bounds(guard, subscript, entries))
        return false;
    int triangles = 0;
    for (const Range *range = read->range; range; range = range->parent) {
        triangles += !poly_is_invariant(range_extent(guard->arena, range));
        if (triangles > 1 || !guard_reaches_ends(guard, range, subscript, entries))
            return false;
    }
    return true;
}

/* Trimming to a triangle is right only for the reads inside that triangle. */
static bool has_fixed_extents(Arena *arena, const Range *range)
{
    for (; range; range = range->parent)
        if (!poly_is_invariant(range_extent(arena, range)))
            return false;
    return true;
}

bool find_entries_read(Guard *guard, const Body *body, const Place *entry, const Range *user,
                       Footprint *entries)
{
    const size_t mark = guard->checks.count;
    FOR_EACH(const Access, read, body->accesses) {
        if (!read->is_certain || !place_equal(read->place, entry) ||
            !(range_encloses(read->range, user) || has_fixed_extents(guard->arena, read->range)))
            continue;
        if (guard_entries(guard, read, entries))
            return true;
        guard->checks.count = mark;
    }
    return false;
}

static bool find_rows(Guard *guard, const Body *body, const Access *access, Footprint *footprint)
{
    Arena *arena = guard->arena;
    const Place *place = access->place;
    if (place->is_vague)
        return false;
    const Place *element = place_prefix(place, 2), *row = element->outer;
    const Place *table = table_of_rows(arena, place->base);
    Footprint entries = {0};
    if (!row->index ||
        !find_entries_read(guard, body, place_element(arena, table, row->index, row->type),
                           access->range, &entries))
        return false;
    *footprint = (Footprint){row->outer, .first_row = entries.first, .last_row = entries.last};
    return find_bounds(guard, element->index, footprint);
}

/* The path is followed while it is invariant; the first subscript that varies gives the range. */
bool find_footprint(Guard *guard, const Body *body, const Access *access, Footprint *footprint)
{
    const Place *place = access->place;
    if (!guard_access(guard, access))
        return false;
    if (place->base.kind == BASE_ROWS)
        return find_rows(guard, body, access, footprint);
    if (place->is_vague && !place->base.object)
        return false;
    if (place->is_vague)
        place = place_whole(guard->arena, place);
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
    *footprint = (Footprint){.place = varying->outer};
    const bool is_declared = has_honest_size(varying->outer);
    const size_t mark = guard->checks.count;
    if ((!is_declared || poly_follows_indices(varying->index)) &&
        find_bounds(guard, varying->index, footprint))
        return true;
    guard->checks.count = mark;
    footprint->first = footprint->last = NULL;
    return is_declared;
}

bool find_subscript_bounds(Guard *guard, const Access *access, const Poly *subscript,
                           Footprint *footprint)
{
    return subscript && guard_access(guard, access) && find_bounds(guard, subscript, footprint);
}

bool find_reached(Guard *guard, const Access *access, const Place *step, Footprint *elements)
{
    Access part = *access;
    part.place = step;
    return access->is_certain && guard_entries(guard, &part, elements);
}

const Place *whole_element(const Place *place)
{
    int64_t index = 0;
    while (place->outer && place->outer->type &&
           (place->field || (poly_is_constant(place->index, &index) && index >= 0 &&
                             index < place->outer->type->length && place->outer->type->length > 1)))
        place = place->outer;
    return place;
}

void vouch_for_fields(Guard *guard, const Body *body)
{
    FOR_EACH(Atom *const, each, body->invariants) {
        const Atom *atom = *each;
        if (!atom->may_trap || atom->evaluated_in || !atom->place || !atom->place->field)
            continue;
        FOR_EACH(Atom *const, sure, body->invariants)
            if ((*sure)->place && (*sure)->evaluated_in && !map_get(&guard->vouched, atom) &&
                place_equal(whole_element(atom->place), whole_element((*sure)->place)) &&
                guard_admit(guard, poly_atom(guard->arena, *sure)))
                map_set(guard->arena, &guard->vouched, atom, atom);
    }
}
