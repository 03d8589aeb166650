/* `memcpy(old, new, sizeof old)` is a sweep too, and so is one loop over all cells of a flat grid.
 * Each is read as a loop over the rows. */
#include "analysis/expression.h"
#include "analysis/library.h"
#include "analysis/stencil/finder.h"

/* Above those of the reader, and of what it might have made. */
enum { FIRST_ATOM_ID = 1 << 24 };

static const Range *made_range(Finder *finder, const Range *parent, const Poly *high)
{
    Arena *arena = finder->arena;
    Range *range = ARENA_NEW(arena, Range);
    *range = (Range){.parent = parent, .depth = parent->depth + 1, .counts_up = true, .high = high};
    range->start = range->low = poly_constant(arena, 0);
    range->step = poly_constant(arena, 1);
    for (Side side = FIRST; side < SIDE_COUNT; side++) {
        const Atom index = {FIRST_ATOM_ID + finder->made_atom_count++, .text = "#",
                            .type = type_pointer_sized(false), .range = range,
                            .constancy = NOT_CONSTANT};
        range->index[side] = arena_copy(arena, &index, sizeof index);
    }
    return range;
}

/* Gives the range along a row, and the number of the cell that the two ranges stand at. */
static const Range *make_rows(Finder *finder, Cut *cut, const Poly *stride, const Poly **cell)
{
    Arena *arena = finder->arena;
    if (!guard_not_negative(&finder->stencil->guard, poly_offset(arena, stride, -1)))
        return NULL;
    cut->range = made_range(finder, finder->stencil->body->range, NULL);
    cut->coordinate = poly_atom(arena, cut->range->index[FIRST]);
    cut->stride = stride;
    const Range *column = made_range(finder, cut->range, poly_offset(arena, stride, -1));
    *cell = poly_add(arena, poly_multiply(arena, cut->coordinate, stride),
                     poly_atom(arena, column->index[FIRST]));
    return column;
}

bool read_flat_loop(Finder *finder, const Notes *notes, const Range *range, Cut *cut)
{
    const Poly *cell = NULL;
    const Range *column = make_rows(finder, cut, finder->axes[0].stride, &cell);
    if (!column)
        return false;
    cell = poly_offset(finder->arena, cell, -cut->header.first);
    FOR_EACH(Contact, contact, finder->contacts) {
        Access *access = &contact->access;
        if (!holds_event(notes, cut->node->for_loop.body, contact->event))
            continue;
        access->place = place_substitute(finder->arena, access->place, range->index[FIRST], cell);
        access->range = column;
        access->facts = NULL;
    }
    return true;
}

/* The type of what the first subscript selects, if the block begins where its base does. */
static const Type *type_at_start(Arena *arena, const Access *block)
{
    const Place *place = block->place;
    const Symbol *object = place->base.object;
    const Type *given = type_decayed(arena, block->node->type);
    if (given->kind != TYPE_POINTER)
        return NULL;
    if (object && object->type->kind == TYPE_ARRAY &&
        (variable_of(block->node) == object || (!place->outer && !place->is_vague)))
        return type_same(given->base, object->type->base) ? given->base : NULL;
    const bool walks_from_start =
        place->depth == 1 && place_is_element(place) && place->base.kind != BASE_ROWS &&
        !block->range->loop &&
        poly_equal(place->index, poly_atom(arena, block->range->index[FIRST]));
    return walks_from_start && type_same(given->base, place->type) ? given->base : NULL;
}

bool read_grid_copy(Finder *finder, const Notes *notes, Cut *cut)
{
    Arena *arena = finder->arena;
    if (!is_one_of(library_name(cut->node), "memcpy memmove") || modifies_anything(cut->node) ||
        function_of(finder->analysis->world, callee_of(cut->node)))
        return false;
    Contact *blocks[2] = {0};
    const Type *types[2] = {0};
    FOR_EACH(Contact, contact, finder->contacts)
        if (contact->access.is_untyped && holds_event(notes, cut->node, contact->event)) {
            const bool writes = contact->access.writes;
            if (blocks[writes] || contact->event->notes != notes)
                return false;
            blocks[writes] = contact;
            types[writes] = type_at_start(arena, &contact->access);
        }
    if (!types[0] || !types[1] || !type_same(types[0], types[1]) ||
        base_equal(blocks[0]->access.place->base, blocks[1]->access.place->base))
        return false;
    const bool has_rows = types[0]->kind == TYPE_ARRAY;
    const Poly *stride = has_rows ? poly_constant(arena, 1) : finder->axes[0].stride;
    const Poly *subscript = NULL;
    const Range *column = make_rows(finder, cut, stride, &subscript);
    if (!column)
        return false;
    for (int side = 0; side < 2; side++) {
        const Place *place = blocks[side]->access.place;
        const Base base = place->base;
        const Place *whole =
            base.object ? place_of_object(arena, base.object, base.is_hidden) : place->outer;
        cut->elements[side] = place_element(arena, whole, poly_constant(arena, 0), types[side]);
        if (!guard_admit_place(&finder->stencil->guard, cut->elements[side]))
            return false;
    }
    for (int side = 0; side < 2; side++) {
        Access *access = &blocks[side]->access;
        access->place = place_moved(arena, cut->elements[side], subscript);
        access->range = column;
        access->facts = NULL;
    }
    return true;
}
