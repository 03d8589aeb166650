/* Keeps other memory away from the matrices, and writes away from what subscripts rest on. */
#include "analysis/elimination/steps.h"

#include "analysis/memory/alias.h"
#include "analysis/memory/footprint.h"
#include "analysis/memory/overlap.h"
#include "ast/print.h"

static bool keep_apart(DependenceTest *test, const Access *write, const Access *other)
{
    return base_equal(write->place->base, other->place->base) ||
           prove_bases_apart(test, &(Pair){.access = {write, other}});
}

/* A table is taken to have an entry for each index that the bounds of the loops give it. */
static bool find_hull(Elimination *elimination, const Access *access, Footprint *hull)
{
    Guard *guard = &elimination->guard;
    const Place *place = access->place;
    if (place->base.kind != BASE_ROWS)
        return find_footprint(guard, elimination->loop.body, access, hull);
    if (place->depth != 2 || !place_follows_indices(place) || !guard_access(guard, access))
        return false;
    const Assumption *assumptions = NULL;
    *hull = (Footprint){place->outer->outer,
                        poly_extreme(guard->arena, place->index, LEAST, &assumptions),
                        poly_extreme(guard->arena, place->index, GREATEST, &assumptions),
                        poly_extreme(guard->arena, place->outer->index, LEAST, &assumptions),
                        poly_extreme(guard->arena, place->outer->index, GREATEST, &assumptions)};
    return hull->first && hull->last && hull->first_row && hull->last_row &&
           guard_assumptions(guard, assumptions);
}

bool keep_hulls_apart(Elimination *elimination, const Access *write, const Access *other)
{
    const Base a = write->place->base, b = other->place->base;
    DependenceTest test =
        dependence_test_new(elimination->analysis, &elimination->loop, &elimination->guard);
    if (a.kind != BASE_ROWS && b.kind != BASE_ROWS)
        return !base_equal(a, b) && a.kind != BASE_UNKNOWN && keep_apart(&test, write, other);
    if (!base_equal(a, b) && never_alias(test.analysis, write, other))
        return true;
    Footprint hulls[2] = {0};
    const bool leads = a.kind == BASE_ROWS;
    return a.kind != BASE_UNKNOWN && find_hull(elimination, write, &hulls[!leads]) &&
           find_hull(elimination, other, &hulls[leads]) &&
           guard_footprints(test.guard, CHECK_ROWS_APART, hulls[0], hulls[1]);
}

static bool is_relied_on(const Body *body, const Access *access)
{
    if (access->names_scalar)
        return access->place->type->kind != TYPE_FLOATING;
    FOR_EACH(const Place *const, place, body->trusted)
        if (base_equal((*place)->base, access->place->base))
            return !places_plainly_differ(*place, access->place);
    return false;
}

static Footprint rows_of(const DelayedMatrix *matrix)
{
    return (Footprint){matrix->target->place->outer->outer, matrix->first_column, matrix->last,
                       matrix->first_row, matrix->last_row};
}

/* The guard must not read a table beyond the rows of steps that an exit may prevent. */
static bool find_safe_footprint(Elimination *elimination, const DelayedMatrix *matrix,
                                const Access *access, Footprint *footprint)
{
    FOR_EACH(const DelayedMatrix, other, elimination->matrices)
        if (has_table(other) && (access == other->target || access == other->pivot)) {
            *footprint = rows_of(other);
            return true;
        }
    Guard *guard = &elimination->guard;
    return find_footprint(guard, elimination->loop.body, access, footprint) &&
           (!footprint->first_row || !elimination->exits.count ||
            guard_not_negative(guard,
                               poly_subtract(guard->arena, matrix->last_row, footprint->last_row)));
}

static bool keep_from_matrix(Elimination *elimination, DependenceTest *test,
                             const DelayedMatrix *matrix, const Access *other)
{
    const Base base = other->place->base;
    if (base_equal(base, matrix->target->place->base) ||
        never_alias(test->analysis, matrix->target, other))
        return true;
    if (!has_table(matrix) && base.kind != BASE_ROWS)
        return keep_apart(test, matrix->target, other) && keep_apart(test, matrix->pivot, other);
    Footprint theirs = {0}, ours[2] = {0};
    if (!find_safe_footprint(elimination, matrix, other, &theirs) ||
        !find_safe_footprint(elimination, matrix, matrix->target, &ours[0]) ||
        !find_safe_footprint(elimination, matrix, matrix->pivot, &ours[1]))
        return false;
    const bool leads = has_table(matrix);
    for (size_t i = 0; i < COUNT_OF(ours); i++)
        if (!guard_footprints(test->guard, CHECK_ROWS_APART, leads ? ours[i] : theirs,
                              leads ? theirs : ours[i]))
            return false;
    return true;
}

static bool keep_access_apart(Elimination *elimination, DependenceTest *test, const Access *access)
{
    const Body *body = elimination->loop.body;
    if (access->place->base.kind == BASE_UNKNOWN)
        return false;
    FOR_EACH(const DelayedMatrix, matrix, elimination->matrices)
        if (!keep_from_matrix(elimination, test, matrix, access))
            return false;
    FOR_EACH(const Access, other, body->accesses)
        if (access->writes && other->place->base.kind != BASE_UNKNOWN &&
            is_relied_on(body, other) && !keep_apart(test, access, other))
            return false;
    return true;
}

const char *keep_matrices_apart(Elimination *elimination)
{
    const Analysis *analysis = elimination->analysis;
    DependenceTest test = dependence_test_new(analysis, &elimination->loop, &elimination->guard);
    FOR_EACH(const Access, access, elimination->loop.body->accesses)
        if (!keep_access_apart(elimination, &test, access))
            return format_string(analysis->arena, "no check could tell what '%s' may overlap",
                                 print_excerpt(unit_of(analysis, access->callee), access->node));
    return NULL;
}
