#include "analysis/elimination/steps.h"

#include "analysis/proof.h"

/* Their pairs are compared. */
enum { MAX_ACCESSES = 300 };

/* Is it, or does it hold, a loop that the kernel makes? */
static bool holds_kernel_work(const Elimination *elimination, const Range *range)
{
    FOR_EACH(const DelayedMatrix, matrix, elimination->matrices)
        if (range_encloses(range, matrix->target->range))
            return true;
    FOR_EACH(const StepSum, sum, elimination->sums)
        if (range_encloses(range, sum->terms))
            return true;
    const Projection *projection = elimination->projection;
    return projection && range_encloses(projection->others, range);
}

/* Any other loop that is as deep would take as long, and lose its threads. */
static bool has_other_work(const Elimination *elimination, const Range *range)
{
    FOR_EACH(const Range *const, child, range->children)
        if (has_other_work(elimination, *child))
            return true;
    return range->depth >= 2 && !holds_kernel_work(elimination, range);
}

static bool read_matrices(Elimination *elimination, const RowOperations *operations)
{
    FOR_EACH(const RowOperation, operation, *operations) {
        DelayedMatrix matrix = {.operation = *operation};
        if (!read_matrix(elimination, &matrix))
            return false;
        FOR_EACH(const DelayedMatrix, earlier, elimination->matrices)
            if (earlier->target->range == matrix.target->range &&
                base_equal(earlier->target->place->base, matrix.target->place->base))
                return false;
        VEC_PUSH(elimination->analysis->arena, elimination->matrices, matrix);
    }
    return true;
}

static bool read_sums(Elimination *elimination, const SumSpellings *spellings)
{
    FOR_EACH(const SumSpelling, spelling, *spellings) {
        StepSum sum = {.spelling = *spelling};
        if (!read_sum(elimination, &sum))
            return false;
        VEC_PUSH(elimination->analysis->arena, elimination->sums, sum);
    }
    return true;
}

static bool is_made_by_first_step(const Elimination *elimination, const Access *access)
{
    return access->is_certain && (!access->range || holds_kernel_work(elimination, access->range));
}

/* The guard is checked after a step, so it may read `m->data` even if only inner loops do. */
static void admit_what_is_read(Elimination *elimination)
{
    const Body *body = elimination->loop.body;
    FOR_EACH(Atom *const, atom, body->invariants) {
        const Range *evaluated_in = (*atom)->evaluated_in;
        if (!(*atom)->may_trap || (evaluated_in && evaluated_in->depth < 0))
            continue;
        map_set(elimination->analysis->arena, &elimination->late_atoms, *atom, *atom);
        FOR_EACH(const Access, access, body->accesses) {
            const Place *place = access->place, *source = (*atom)->place;
            const bool is_table = !(*atom)->node && place_is_element(place);
            if (source && place_equal(is_table ? place->outer : place, source) &&
                is_made_by_first_step(elimination, access))
                (*atom)->may_trap = false;
        }
    }
}

bool is_safe_at_once(const Elimination *elimination, const Poly *poly)
{
    FOR_EACH_ATOM(atom, poly)
        if (!atom->text || map_get(&elimination->late_atoms, atom))
            return false;
    return true;
}

static const char *prove(Elimination *elimination)
{
    const Body *body = elimination->loop.body;
    if (body->accesses.count > MAX_ACCESSES)
        return "it has too many accesses to compare";
    if (body->assertions.count || !guard_premises(&elimination->guard, body))
        return "it makes a call that may use the matrix";
    FOR_EACH(DelayedMatrix, matrix, elimination->matrices) {
        const char *why_not = find_needs(elimination, matrix);
        if (why_not)
            return why_not;
    }
    FOR_EACH(const StepSum, sum, elimination->sums) {
        const char *why_not = prove_sum(elimination, sum);
        if (why_not)
            return why_not;
    }
    const char *why_not = elimination->projection ? prove_projection(elimination) : NULL;
    return why_not ? why_not : keep_matrices_apart(elimination);
}

Elimination *find_elimination(Analysis *analysis, const Loop *loop)
{
    if (!loop->header.index)
        return NULL;
    Projection projection = {0};
    const bool projects = find_projection(analysis, loop, &projection.spelling);
    const RowOperations operations =
        projects ? (RowOperations){0} : find_row_operations(analysis, loop);
    const SumSpellings sums =
        projects || operations.count ? (SumSpellings){0} : find_sum_loops(analysis, loop);
    if (!projects && !operations.count && !sums.count)
        return NULL;
    Elimination *elimination = ARENA_NEW(analysis->arena, Elimination);
    *elimination = (Elimination){analysis, *loop, .guard = guard_new(analysis->unit)};
    elimination->loop.assertions = (Assertions){0};
    find_exits(elimination, loop_statement(loop));
    Map exits = {0};
    FOR_EACH(const Node *const, exit, elimination->exits)
        map_set(analysis->arena, &exits, *exit, *exit);
    const Body *body = elimination->loop.body = read_body_in_order(analysis, loop, &exits);
    if (body->obstacle || body->has_own_counter || !read_matrices(elimination, &operations) ||
        !read_sums(elimination, &sums) || (projects && !read_projection(elimination, &projection)))
        return NULL;
    if (projects)
        elimination->projection = arena_copy(analysis->arena, &projection, sizeof projection);
    if (has_other_work(elimination, body->range))
        return NULL;
    admit_what_is_read(elimination);
    elimination->why_not = prove(elimination);
    guard_simplify(&elimination->guard);
    return elimination;
}
