/* How far do the entries of a table of sums, and a cursor's slots, reach? Their subscripts are
 * data, so the checks for overlaps speak of extremes that as a rule only the first pass finds. */
#include "analysis/expression.h"
#include "analysis/memory/footprint.h"
#include "analysis/running/checker.h"
#include "ast/print.h"

#include <limits.h>

static const Atom *make_atom(Arena *arena, int number, const char *text, const Type *type)
{
    const Atom atom = {INT_MIN / 4 + number, .text = text, .type = type, .constancy = NOT_CONSTANT};
    return arena_copy(arena, &atom, sizeof atom);
}

static const Poly *make_bound(Arena *arena, Bound bound, const char *text, const Type *type)
{
    return poly_atom(arena, make_atom(arena, (int)bound, text, type));
}

static void find_bounds_of_table(Checker *checker)
{
    static const char *const names[] = {TALLY_NAME ".c2omp_first_key", TALLY_NAME ".c2omp_last_key",
                                        TALLY_NAME ".c2omp_lowest", TALLY_NAME ".c2omp_highest"};
    for (Bound bound = FIRST_KEY; bound < EXTREME_COUNT; bound++)
        checker->late.bounds[bound] = make_bound(checker->prover.analysis->arena, bound,
                                                 names[bound], type_basic(BASIC_LONG));
}

/* The cursor moves from `start`, and makes its last move from `extent` further on. */
static void set_travel(Arena *arena, Moment *moment, int step, const Poly *start,
                       const Poly *extent)
{
    moment->bounds[step > 0 ? LOWEST : HIGHEST] = start;
    moment->bounds[step > 0 ? HIGHEST : LOWEST] =
        poly_add(arena, start, poly_scale(arena, extent, step));
}

static void find_bounds_of_filter(Checker *checker)
{
    Arena *arena = checker->prover.analysis->arena;
    const RunningSum *sum = checker->sum;
    const Loop *loop = checker->prover.loop;
    const Type *type = sum->total->type;
    const Poly *zero = poly_constant(arena, 0);
    const Poly *kept = make_bound(arena, HIGHEST, FILTER_KEPT, type_basic(BASIC_LONG));
    set_travel(arena, &checker->late, sum->step,
               is_pointer_cursor(sum) ? zero : make_bound(arena, LOWEST, FILTER_START, type),
               poly_offset(arena, kept, -1));
    const Node *around = sum->update;
    while (!node_is_loop(around))
        around = around->parent;
    /* An index that moves at most once in each iteration needs no first pass to tell. Of a pointer
     * only the first slot is checked early, which spares a filter in place its first pass, unless
     * that pass might fault. */
    checker->is_travel_known = sum->variable && around == loop->node &&
                               (!is_pointer_cursor(sum) || checker->needs_true_inputs);
    if (checker->is_travel_known)
        set_travel(arena, &checker->early, sum->step,
                   is_pointer_cursor(sum)
                       ? zero
                       : make_bound(arena, FIRST_KEY, sum->variable->name->text, type),
                   range_extent(arena, loop->body->range));
    else if (is_pointer_cursor(sum))
        set_travel(arena, &checker->early, sum->step, zero, zero);
}

void find_cursor_bounds(Checker *checker)
{
    checker->early = (Moment){&checker->prover.proof->guard, .is_late = false};
    checker->late = (Moment){&checker->sum->late_guard, .is_late = true};
    if (checker->sum->entry)
        find_bounds_of_table(checker);
    else if (checker->sum->kind == RUNNING_FILTER)
        find_bounds_of_filter(checker);
}

/* The array as the user wrote it, so that its subscripts count from the same element. Late checks
 * are made only if the first pass has met an update. */
static const Place *array_as_written(Checker *checker, const Moment *moment, const Touch *touch)
{
    Analysis *analysis = checker->prover.analysis;
    const Node *array = touch->slot ? touch->slot->array : touch->element->index.base;
    const Place *real = touch->access->place;
    while (real->outer && !place_is_invariant(real))
        real = real->outer;
    const bool is_safe =
        variable_of(array) || (moment->is_late && (!touch->slot || touch->slot->is_sure));
    Text text = text_new(analysis->arena);
    if ((!is_safe && !guard_admit_place(&checker->prover.proof->guard, real)) ||
        !print_as_written(&text, analysis->unit, array, ""))
        return NULL;
    const Name *name = intern_string(&analysis->unit->context->names, text.bytes);
    if (!map_get(&checker->pointer_of_text, name))
        map_set(analysis->arena, &checker->pointer_of_text, name,
                make_atom(analysis->arena, EXTREME_COUNT + (int)checker->pointer_of_text.count,
                          text.bytes, array->type));
    return place_of_pointee(analysis->arena, map_get(&checker->pointer_of_text, name))->outer;
}

static bool find_reach(Checker *checker, const Moment *moment, const Touch *touch, Footprint *reach)
{
    Arena *arena = checker->prover.analysis->arena;
    Guard *guard = &checker->prover.proof->guard;
    if (!touch->element)
        return find_footprint(guard, checker->prover.loop->body, touch->access, reach) &&
               !reach->first_row;
    const Poly *const *ends = &moment->bounds[touch->slot ? LOWEST : FIRST_KEY];
    const int64_t offset = touch->slot ? touch->slot->offset : 0,
                  width = touch->slot ? touch->slot->width : 1;
    if (!ends[0] || !width || (touch->slot && checker->sum->origin.kind == ORIGIN_ROW))
        return false;
    *reach = (Footprint){
        array_as_written(checker, moment, touch),
        .first = poly_offset(arena, poly_scale(arena, ends[0], width), offset * width),
        .last = poly_offset(arena, poly_scale(arena, ends[1], width), (offset + 1) * width - 1)};
    return reach->place && reach->first && reach->last;
}

/* The late checks follow the early ones, so what makes them safe to evaluate may go in either. */
static bool guard_reaches(Checker *checker, const Moment *moment, const Touch *a, const Touch *b)
{
    Footprint first = {0}, second = {0};
    return find_reach(checker, moment, a, &first) && find_reach(checker, moment, b, &second) &&
           guard_footprints(moment->guard, CHECK_APART, first, second);
}

bool guard_apart(Checker *checker, const Touch *a, const Touch *b)
{
    if ((!a->element && !b->element) || base_equal(a->access->place->base, b->access->place->base))
        return false;
    const bool is_checked = guard_reaches(checker, &checker->early, a, b);
    if (checker->needs_true_inputs && b->is_in_first_pass)
        return is_checked && checker->is_travel_known;
    return (is_checked && checker->is_travel_known) || guard_reaches(checker, &checker->late, a, b);
}
