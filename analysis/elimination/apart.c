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
