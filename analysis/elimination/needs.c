/* What the other statements of a step need of a matrix: a column, a row, or nothing. */
#include "analysis/elimination/steps.h"

#include "analysis/memory/footprint.h"
#include "ast/print.h"

typedef struct {
    Elimination *elimination;
    DelayedMatrix *matrix;
    Arena *arena;
    const Body *body;
} Finder;

static bool moves_rows_in(const Body *body, const Node *statement)
{
    FOR_EACH(const Event, event, body->events)
        if (event->kind == EVENT_ACCESS && body->accesses.items[event->access].moves_row &&
            node_lies_in(event->origin, statement))
            return true;
    return false;
}

static bool name_row(const Finder *finder, const HeldIntegers *held, RowNeed *need)
{
    const Loop *steps = &finder->elimination->loop;
    if (follows_steps(finder->elimination, need->row))
        return names_hold_at(steps, need->statement, NULL);
    FOR_EACH(const HeldInteger, each, *held) {
        const Poly *rest = poly_subtract(finder->arena, need->row, each->value);
        if (follows_steps(finder->elimination, rest) &&
            names_hold_at(steps, need->statement, each->variable)) {
            need->row = rest;
            need->variable = each->variable;
            return true;
        }
    }
    return false;
}

/* The last statement before which the kernel can be told, outside any inner loop. C89 takes no
 * statement before a declaration. */
static bool add_need(const Finder *finder, const Node *use, RowNeed need)
{
    const Elimination *elimination = finder->elimination;
    const HeldIntegers *held = NULL;
    Span bytes = {0};
    for (need.statement = use; need.statement != elimination->loop.node;
         need.statement = need.statement->parent) {
        const NodeKind around = need.statement->parent->kind;
        held = map_get(&finder->body->notes.integers_before, need.statement);
        if (held && (around == NODE_BLOCK || around == NODE_IF) &&
            need.statement->kind != NODE_DECLARATION &&
            unit_editable(elimination->analysis->unit, need.statement->tokens, &bytes))
            break;
    }
    if (need.statement == elimination->loop.node || !held || !need.row ||
        (!need.is_entry && (node_lies_in(finder->matrix->operation.statement, need.statement) ||
                            moves_rows_in(finder->body, need.statement))) ||
        !name_row(finder, held, &need) || !is_safe_at_once(elimination, need.row))
        return false;
    FOR_EACH(const RowNeed, old, finder->matrix->needs)
        if (old->statement == need.statement && old->is_entry == need.is_entry &&
            old->variable == need.variable && poly_equal(old->row, need.row))
            return true;
    VEC_PUSH(finder->arena, finder->matrix->needs, need);
    return true;
}

/* Then no element that may owe anything has other coordinates too. */
static bool guard_own_row(const Finder *finder, const Poly *column)
{
    Arena *arena = finder->arena;
    const DelayedMatrix *matrix = finder->matrix;
    Guard *guard = &finder->elimination->guard;
    if (matrix->layout.stride) {
        const Poly *reach = poly_offset(arena, matrix->layout.stride, -1);
        return guard_at_most(guard, matrix->last, poly_add(arena, column, reach)) &&
               guard_at_most(guard, column, poly_add(arena, matrix->first_column, reach));
    }
    if (!has_table(matrix))
        return true;
    const Assumption *assumptions = NULL;
    const Footprint owing = {matrix->target->place->outer->outer, matrix->first_column,
                             matrix->last, matrix->first_row, matrix->last_row};
    Footprint used = owing;
    used.first = poly_extreme(arena, column, LEAST, &assumptions);
    used.last = poly_extreme(arena, column, GREATEST, &assumptions);
    return used.first && used.last && guard_assumptions(guard, assumptions) &&
           guard_footprints(guard, CHECK_ROWS_APART, owing, used);
}

/* The kernel keeps the step's column up to date, and those before it unless rows are whole. */
static bool is_in_step_column(const Finder *finder, const Access *access, const Poly *column)
{
    DelayedMatrix *matrix = finder->matrix;
    const Range *steps = finder->body->range;
    if (!matrix->updates_whole_rows) {
        if (is_at_most(access, column, matrix->column))
            return true;
        if (!poly_equal(column, matrix->first))
            return false;
        matrix->column = column;
        return true;
    }
    const Poly *index = poly_atom(finder->arena, steps->index[FIRST]);
    if (!matrix->column && steps->counts_up &&
        poly_is_invariant(poly_subtract(finder->arena, column, index)))
        matrix->column = column;
    return poly_equal(column, matrix->column);
}

static bool place_element_use(const Finder *finder, const Event *event, const Access *access)
{
    Arena *arena = finder->arena;
    DelayedMatrix *matrix = finder->matrix;
    const Coordinates at = coordinates_in(arena, &matrix->layout, access->place);
    if (!at.column || !guard_access(&finder->elimination->guard, access) ||
        !guard_own_row(finder, at.column))
        return false;
    const Poly *next = poly_offset(arena, at.column, 1);
    if (is_at_most(access, poly_offset(arena, matrix->last, 1), at.column))
        return true;
    if (access->range == matrix->target->range) {
        /* The factor is worked out once, so the loop must not write what that reads. */
        if (!node_lies_in(event->where.node, matrix->operation.factor) &&
            (place_equal(access->place, matrix->target->place) ||
             place_equal(access->place, matrix->pivot->place)))
            return true;
        if (!is_at_most(access, next, matrix->first))
            return false;
    }
    if (matrix->updates_whole_rows && is_at_most(access, next, matrix->first))
        return true;
    if (!is_in_step_column(finder, access, at.column))
        return add_need(finder, event->origin, (RowNeed){.row = at.row});
    matrix->uses_columns = true;
    return true;
}

/* Only the rows that the guard has seen are known not to overlap. */
static bool place_entry_use(const Finder *finder, const Event *event, const Access *access)
{
    DelayedMatrix *matrix = finder->matrix;
    Guard *guard = &finder->elimination->guard;
    const Poly *row = access->place->index;
    matrix->moves_rows |= access->moves_row;
    if (!guard_access(guard, access))
        return false;
    if (poly_equal(row, matrix->row) ||
        (!poly_follows_indices(row) &&
         add_need(finder, event->origin, (RowNeed){.is_entry = true, .row = row})))
        return true;
    return guard_at_most(guard, matrix->first_row, row) &&
           guard_at_most(guard, row, matrix->last_row);
}

static bool place_use(const Finder *finder, const Event *event)
{
    const Access *access = &finder->body->accesses.items[event->access];
    const Place *place = access->place, *model = finder->matrix->target->place;
    if (has_table(finder->matrix)) {
        const Place *table = table_of_rows(finder->arena, model->base);
        if (base_equal(place->base, table->base) && !places_plainly_differ(place, table))
            return place_is_element(place) && place_equal(place->outer, table) &&
                   place_entry_use(finder, event, access);
    }
    if (!base_equal(place->base, model->base))
        return true;
    const Place *whole = finder->matrix->layout.stride ? model->outer : model->outer->outer;
    return places_plainly_differ(place, whole) ||
           (access->range && place_element_use(finder, event, access));
}

/* A table is read before the loop has got to its later steps, so the first must show its length. */
static bool find_extent(const Finder *finder)
{
    Arena *arena = finder->arena;
    DelayedMatrix *matrix = finder->matrix;
    Guard *guard = &finder->elimination->guard;
    const Range *steps = finder->body->range, *rows = matrix->target->range->parent;
    const Poly *first_pivot =
        poly_substitute(arena, matrix->pivot_row, steps->index[FIRST], steps->start);
    const Assumption *assumptions = NULL;
    matrix->first_row = poly_extreme_of_both(arena, matrix->row, first_pivot, LEAST, &assumptions);
    matrix->last_row =
        poly_extreme_of_both(arena, matrix->row, first_pivot, GREATEST, &assumptions);
    matrix->first_column = poly_extreme(arena, matrix->first, LEAST, &assumptions);
    if (has_table(matrix) && !poly_is_invariant(steps->counts_up ? rows->high : rows->low))
        return false;
    return guard_access(guard, matrix->target) && guard_assumptions(guard, assumptions) &&
           guard_admit(guard, matrix->first_row) && guard_admit(guard, matrix->last_row) &&
           guard_admit(guard, matrix->first_column) && guard_admit(guard, matrix->last) &&
           guard_admit_place(
               guard, place_in_matrix(arena, &matrix->layout,
                                      (Coordinates){matrix->first_row, matrix->first_column}));
}

const char *find_needs(Elimination *elimination, DelayedMatrix *matrix)
{
    const Analysis *analysis = elimination->analysis;
    const Finder finder = {elimination, matrix, analysis->arena, elimination->loop.body};
    if (!find_extent(&finder) || !is_safe_at_once(elimination, matrix->row) ||
        !is_safe_at_once(elimination, matrix->pivot_row) ||
        !is_safe_at_once(elimination, matrix->first) ||
        !names_hold_at(&elimination->loop, matrix->operation.statement, NULL))
        return "the extent of its matrix cannot be worked out beforehand";
    if (!matrix->updates_whole_rows)
        matrix->column = poly_offset(finder.arena, matrix->first, -1);
    FOR_EACH(const Event, event, finder.body->events)
        if (event->kind == EVENT_ACCESS && !place_use(&finder, event))
            return format_string(finder.arena,
                                 "'%s' may use an element that a row operation would still owe",
                                 print_excerpt(analysis->unit, event->origin));
    return matrix->column && !is_safe_at_once(elimination, matrix->column)
               ? "the column of a step cannot be worked out beforehand"
               : NULL;
}
