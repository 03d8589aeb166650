#include "transform/computations/sparse.h"

#include "transform/directives.h"

/* The element whose value, plus `added`, the bound is; else NULL. */
static const Place *source_of(Arena *arena, const Poly *bound, int64_t added)
{
    if (bound)
        FOR_EACH_ATOM(atom, bound)
            if (atom->range && poly_equal(bound, poly_offset(arena, poly_atom(arena, atom), added)))
                return atom->range->source;
    return NULL;
}

/* The `start[i]` of an inner loop that every iteration runs; else NULL. */
static const Place *find_row_start(Arena *arena, const Range *rows)
{
    const Atom *index = rows->index[FIRST];
    const Poly *row = poly_atom(arena, index);
    FOR_EACH(const Range *const, inner, rows->children) {
        const Place *start = source_of(arena, (*inner)->low, 0),
                    *end = source_of(arena, (*inner)->high, -1);
        if (start && end && (*inner)->is_certain && (*inner)->is_exact && place_is_element(start) &&
            place_is_invariant(start->outer) &&
            poly_is_invariant(poly_subtract(arena, start->index, row)) &&
            place_equal(end, place_substitute(arena, start, index, poly_offset(arena, row, 1))))
            return start;
    }
    return NULL;
}

/* Each thread searches the table while others are at work, and may be left with no rows. */
static bool can_be_cut_anywhere(const Loop *loop, const Option *threads, const Place *start)
{
    FOR_EACH(const Access, access, loop->body->accesses)
        if (access->writes && base_equal(access->place->base, start->base))
            return false;
    FOR_EACH(const SharedScalar, scalar, threads->clauses)
        if (scalar->sharing == SHARE_LAST_VALUE || scalar->sharing == SHARE_LINEAR)
            return false;
    return !threads->region && !has_written_assertion(&threads->proof->assertions) &&
           !loop->body->assertions.count && !threads->schedule.is_dynamic &&
           start->type->kind == TYPE_INTEGER && start->type->name && !start->type->is_enum;
}

void balance_sparse_rows(const Sites *sites, Site *site)
{
    Arena *arena = sites->analysis->arena;
    const Loop *loop = site->loop;
    Option *threads = NULL;
    FOR_EACH(Option, option, site->options)
        threads = option->kind == OPTION_THREADS ? option : threads;
    if (!threads || !is_sought(sites, COMPUTATION_SPARSE_ROWS))
        return;
    const Range *rows = loop->body->range;
    const Place *start = find_row_start(arena, rows);
    if (!start)
        return;
    recognize(sites, site, (Recognition){.computation = COMPUTATION_SPARSE_ROWS});
    int64_t step = 0;
    Option balanced = {OPTION_THREADS, threads->proof, .computation = COMPUTATION_SPARSE_ROWS,
                       .row_starts =
                           place_substitute(arena, start, rows->index[FIRST], rows->start)};
    if (!range_fixed_step(arena, rows, &step) || step != 1 ||
        !can_be_cut_anywhere(loop, threads, start) ||
        prepare_threads(sites, site, rows, &balanced) ||
        !guard_admit_place(&balanced.guard, balanced.row_starts))
        return;
    guard_simplify(&balanced.guard);
    *threads = balanced;
}
