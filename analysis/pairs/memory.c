/* Where the numbers of a loop over pairs lie, and the checks that no two cells overlap. */
#include "analysis/pairs/pairs.h"

#include "analysis/memory/dependence.h"
#include "analysis/memory/footprint.h"
#include "analysis/scalars/usage.h"

static const Atom *index_of(const Pairs *pairs)
{
    return pairs->loop->body->range->index[FIRST];
}

const Place *column_at(const Pairs *pairs, const Cell *column, int64_t skipped)
{
    Arena *arena = pairs->trial.graph.arena;
    return place_substitute(arena, column->place, index_of(pairs),
                            poly_offset(arena, pairs->first, skipped));
}

bool is_in_rows(const Cell *column)
{
    return column->place->base.kind == BASE_ROWS &&
           !poly_is_invariant(place_prefix(column->place, 1)->index);
}

static const Poly *slope_of(const Pairs *pairs, const Place *element)
{
    return poly_coefficient(pairs->trial.graph.arena, element->index, index_of(pairs));
}

/* Is `element` the only step of the path that moves, and by one for each partner? */
static bool moves_alone(const Pairs *pairs, const Place *place, const Place *element)
{
    int64_t slope = 0;
    for (; place->outer; place = place->outer)
        if (!place->field &&
            (!poly_is_constant(slope_of(pairs, place), &slope) || slope != (place == element)))
            return false;
    return !element->field;
}

bool is_contiguous(const Pairs *pairs, const Cell *column)
{
    return moves_alone(pairs, column->place, column->place);
}

/* The pointer to a row can be read beforehand only if the loop is sure to read it. */
static bool guard_row(Pairs *pairs, const Cell *cell)
{
    Arena *arena = pairs->trial.graph.arena;
    const Body *body = pairs->loop->body;
    const Place *row = place_prefix(cell->place, 1);
    Footprint entries = {0};
    return is_in_rows(cell) && moves_alone(pairs, cell->place, row) &&
           find_entries_read(
               &pairs->guard, body,
               place_element(arena, table_of_rows(arena, row->base), row->index, row->type),
               body->range, &entries);
}

static bool can_be_addressed(Pairs *pairs, const Cell *cell)
{
    const Place *place = cell->place;
    if (place->base.kind == BASE_UNKNOWN || !place_follows_indices(place) ||
        (place->base.kind == BASE_ROWS && !guard_row(pairs, cell)))
        return false;
    for (const Place *part = place; part->outer; part = part->outer)
        if (!part->field && !poly_is_invariant(slope_of(pairs, part)))
            return false;
    return guard_admit_place(&pairs->guard, column_at(pairs, cell, 0));
}

/* Gives none for a variable that no pointer can reach. */
static Access access_of(const Analysis *analysis, const Pairs *pairs, const Cell *cell)
{
    const Place *place = cell->place;
    if (!place && !cell->is_local && is_exposed(analysis, cell->variable))
        place = place_of_object(analysis->arena, cell->variable, false);
    return (Access){place, cell->node, .range = pairs->loop->body->range,
                    .writes = cell->is_written, .names_scalar = !cell->place};
}

bool is_read(const Pairs *pairs, const Cell *cell)
{
    FOR_EACH(Quantity *const, quantity, pairs->trial.graph.all)
        if ((*quantity)->is_needed && (*quantity)->cell == cell)
            return true;
    return false;
}

/* An integer may serve in a subscript, which no formula shows. */
static bool matters(const Pairs *pairs, const Cell *cell)
{
    return cell->is_written || is_read(pairs, cell) || type_is_integer(cell->type);
}

/* The bounds and pointers that the loop reads are no cells, but must stay as they are too. */
static bool keep_apart(const Analysis *analysis, Pairs *pairs, DependenceTest *test,
                       const Cell *sum)
{
    const Body *body = pairs->loop->body;
    const Access write = access_of(analysis, pairs, sum);
    if (!write.place)
        return true;
    if (!write.node ||
        (is_column(sum) && test_pair(test, &write, &write, body->range) != PAIR_APART))
        return false;
    FOR_EACH(Cell *const, cell, pairs->trial.cells) {
        const Access other = access_of(analysis, pairs, *cell);
        if (*cell != sum && other.place && matters(pairs, *cell) &&
            (!other.node || test_pair(test, &write, &other, NULL) != PAIR_APART))
            return false;
    }
    FOR_EACH(const Access, other, body->accesses)
        if ((!other->range || other->node->type->kind == TYPE_POINTER) &&
            test_pair(test, &write, other, NULL) != PAIR_APART)
            return false;
    return true;
}

static bool guard_dimensions(Pairs *pairs)
{
    Arena *arena = pairs->trial.graph.arena;
    FOR_EACH(Atom *const, atom, pairs->loop->body->invariants)
        if ((*atom)->place && place_scalar((*atom)->place) == pairs->dimensions)
            return guard_zero(&pairs->guard,
                              poly_offset(arena, poly_atom(arena, *atom), -USUAL_DIMENSIONS), true);
    return false;
}

const char *guard_pairs(const Analysis *analysis, Pairs *pairs)
{
    Guard *guard = &pairs->guard;
    bool is_checked = guard_admit(guard, pairs->first) &&
                      guard_not_negative(guard, poly_offset(analysis->arena, pairs->count, -2)) &&
                      guard_assumptions(guard, pairs->loop->body->range->assumptions) &&
                      (!pairs->dimensions || guard_dimensions(pairs));
    vouch_for_fields(guard, pairs->loop->body);
    FOR_EACH(const Access, access, pairs->loop->body->accesses)
        is_checked = is_checked && guard_access(guard, access);
    FOR_EACH(Cell *const, cell, pairs->trial.cells)
        if ((*cell)->place && ((*cell)->is_written || is_read(pairs, *cell)))
            is_checked = is_checked && can_be_addressed(pairs, *cell);
    if (!is_checked)
        return "it is not known beforehand where its operands lie";
    DependenceTest test = dependence_test_new(analysis, pairs->loop, guard);
    FOR_EACH(Cell *const, cell, pairs->trial.cells)
        if ((*cell)->is_written)
            is_checked = is_checked && keep_apart(analysis, pairs, &test, *cell);
    return is_checked && !test.assertions.count
               ? NULL
               : "it cannot be checked beforehand that its sums lie apart from its operands";
}
