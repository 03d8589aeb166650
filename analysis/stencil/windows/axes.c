/* Finds the axes of the grid, and where along each of them a statement works. */
#include "analysis/expression.h"
#include "analysis/stencil/finder.h"

/* A constant loop that is no longer goes over the parts of a cell, not over the grid. */
enum { MAX_CELL_PARTS = 9 };

/* Counts the subscripts from the last; NULL if there are too few. A macro is taken for its number,
 * as the reader takes it in a helper. */
static const Poly *subscript_at(Arena *arena, const Place *place, int level)
{
    for (; place->outer; place = place->outer)
        if (!place->field && level-- == 0)
            return poly_fold(arena, place->index, CONSTANT_NAMED);
    return NULL;
}

static bool find_axis(Arena *arena, const Place *place, const Range *range, Axis *axis)
{
    int64_t extent = 0;
    if (!range->loop || !range->index[FIRST] ||
        (poly_is_constant(poly_fold(arena, range_extent(arena, range), CONSTANT_NAMED), &extent) &&
         extent < MAX_CELL_PARTS))
        return false;
    for (int level = place->depth; level-- > 0;) {
        const Poly *subscript = subscript_at(arena, place, level);
        if (poly_mentions(subscript, range->index[FIRST])) {
            *axis = (Axis){level, poly_coefficient(arena, subscript, range->index[FIRST])};
            return poly_is_invariant(axis->stride);
        }
    }
    return false;
}

/* The loops inside the step that move the access over the grid, outermost first. Gives their
 * number, but keeps only as many as a stencil has axes. */
static int list_walkers(Arena *arena, const Place *place, const Range *range, const Range **ranges,
                        Axis *axes)
{
    if (!range || !range->parent)
        return 0;
    const int count = list_walkers(arena, place, range->parent, ranges, axes);
    Axis axis;
    if (!find_axis(arena, place, range, &axis))
        return count;
    if (count <= MAX_CUT_DIMENSIONS) {
        ranges[count] = range;
        axes[count] = axis;
    }
    return count + 1;
}

bool writes_grid(const Finder *finder, const Contact *contact)
{
    return contact->access.writes && is_grid(finder, contact->access.place->base);
}

/* Perhaps by way of a value such as (i + 1) % n, or of a loop from i - 1 to i + 1. */
static bool follows_index(const Poly *subscript, const Atom *index)
{
    if (subscript)
        FOR_EACH_ATOM(atom, subscript) {
            const Range *own = atom->range;
            if (atom == index ||
                (own && ((poly_mentions(own->low, index) && poly_mentions(own->high, index)) ||
                         (own->division && poly_mentions(own->division->dividend, index)))))
                return true;
        }
    return false;
}

/* Is a neighbour of some cell read, along the first axis of a write? */
static bool reads_neighbours(const Finder *finder, const Contact *write, const Range *row,
                             Axis axis)
{
    Arena *arena = finder->arena;
    const Poly *own = subscript_at(arena, write->access.place, axis.level);
    FOR_EACH(const Contact, read, finder->contacts) {
        const Poly *other = subscript_at(arena, read->access.place, axis.level);
        const Poly *gap = poly_quotient(arena, poly_subtract(arena, other, own), axis.stride);
        /* a[2 * i] and a[n - i] are no neighbours of b[i]. */
        const bool keeps_pace =
            !poly_mentions(other, row->index[FIRST]) || !poly_mentions(gap, row->index[FIRST]);
        if (!read->access.writes && follows_index(other, row->index[FIRST]) && gap &&
            !poly_is_zero(gap) && keeps_pace && is_grid(finder, read->access.place->base))
            return true;
    }
    return false;
}

/* Then the loop fills a table row by row, and never comes back to a cell. */
static bool moves_with_steps(const Finder *finder, const Place *place)
{
    return place_mentions(place, finder->stencil->body->range);
}

bool find_axes(Finder *finder)
{
    Stencil *stencil = finder->stencil;
    FOR_EACH(const Contact, write, finder->contacts) {
        const Range *ranges[MAX_CUT_DIMENSIONS + 1] = {0};
        Axis axes[MAX_CUT_DIMENSIONS + 1] = {{0}};
        const int count = writes_grid(finder, write)
                              ? list_walkers(finder->arena, write->access.place,
                                             write->access.range, ranges, axes)
                              : 0;
        if (!ranges[0] || count <= stencil->dimensions || count > MAX_CUT_DIMENSIONS + 1 ||
            moves_with_steps(finder, write->access.place) ||
            !reads_neighbours(finder, write, ranges[0], axes[0]))
            continue;
        stencil->dimensions = count;
        for (int d = 0; d < count; d++) {
            stencil->axes[d] = ranges[d];
            finder->axes[d] = axes[d];
        }
    }
    /* A sweep down the columns needs another order more than it needs blocks. */
    int64_t stride = 0;
    return stencil->dimensions == 1 ||
           (stencil->dimensions > 1 && finder->axes[0].level >= finder->axes[1].level &&
            (finder->axes[0].level > finder->axes[1].level ||
             !poly_is_constant(finder->axes[0].stride, &stride) || stride > MAX_CELL_PARTS));
}

/* The index of a loop, or an invariant; NULL if it is neither. */
static const Poly *find_coordinate(const Finder *finder, const Access *access, int dimension)
{
    Arena *arena = finder->arena;
    const Range *ranges[MAX_CUT_DIMENSIONS + 1] = {0};
    Axis ignored[MAX_CUT_DIMENSIONS + 1];
    if (list_walkers(arena, access->place, access->range, ranges, ignored) ==
            finder->stencil->dimensions &&
        ranges[dimension])
        return poly_atom(arena, ranges[dimension]->index[FIRST]);
    const Axis *axes = finder->axes;
    const Poly *rest = subscript_at(arena, access->place, axes[dimension].level),
               *coordinate = NULL;
    for (int d = 0; d <= dimension; d++) {
        if (axes[d].level != axes[dimension].level)
            continue;
        coordinate = poly_quotient(arena, rest, axes[d].stride);
        rest = poly_subtract(arena, rest, poly_multiply(arena, coordinate, axes[d].stride));
    }
    for (const Range *range = access->range; range && range->parent; range = range->parent)
        if (range->index[FIRST] && poly_mentions(coordinate, range->index[FIRST]))
            return poly_atom(arena, range->index[FIRST]);
    return poly_is_invariant(coordinate) ? coordinate : NULL;
}

/* A probe, as in `trace[t] = u[x][y]`, stands where it reads. */
static const Poly *coordinate_of_write(const Finder *finder, const Contact *write, int dimension)
{
    const Poly *own = find_coordinate(finder, &write->access, dimension);
    const Node *assignment = consumer_of(write->access.node);
    FOR_EACH(const Contact, read, finder->contacts)
        if (!own && !read->access.writes && is_grid(finder, read->access.place->base) &&
            holds_event(write->event->notes, assignment, read->event))
            own = find_coordinate(finder, &read->access, dimension);
    return own;
}

const Poly *common_coordinate(const Finder *finder, const Notes *notes, const Node *statement,
                              int dimension)
{
    const Poly *common = NULL;
    FOR_EACH(const Contact, write, finder->contacts) {
        if (!holds_event(notes, statement, write->event) || !writes_grid(finder, write))
            continue;
        const Poly *own = coordinate_of_write(finder, write, dimension);
        if (!own || (common && !poly_equal(own, common)))
            return NULL;
        common = own;
    }
    return common;
}
