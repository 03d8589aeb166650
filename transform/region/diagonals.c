#include "transform/region/diagonals.h"

#include "analysis/expression.h"
#include "transform/directives.h"

#include <math.h>
#include <string.h>

/* In operations for one point. The processor overlaps less by itself, and more makes too much code.
 */
enum { LEAST_WORK = 60, MOST_WORK_IN_LANES = 4000 };

/* Infinite unless all the loops inside are short enough to unroll. */
static double work_of_point(Arena *arena, const Range *range)
{
    double work = range->work;
    FOR_EACH(const Range *const, inner, range->children) {
        const Trips trips = count_trips(arena, *inner);
        const bool is_short = !trips.symbolic && !trips.is_guess && (*inner)->is_certain &&
                              trips.scale <= LONGEST_UNROLLED;
        work += is_short ? trips.scale * work_of_point(arena, *inner) : INFINITY;
    }
    return work;
}

static bool is_heavy(double work)
{
    return work >= LEAST_WORK && !isinf(work);
}

/* Its header is dropped, and its index declared anew in each point. */
static bool can_be_recounted(Guard *guard, const Range *range)
{
    const Symbol *index = range->loop->header.index;
    int64_t step = 0;
    return range_fixed_step(guard->arena, range, &step) && (step == 1 || step == -1) &&
           index->type->name && !is_ever_macro(guard->unit->input, index->name) &&
           guard_admit(guard, range->start) &&
           guard_admit(guard, range_extent(guard->arena, range));
}

/* No last value is kept, and clauses make all the copies. */
static bool shares_plainly(const Option *option, bool *has_reduction)
{
    FOR_EACH(const SharedScalar, clause, option->clauses) {
        *has_reduction |= clause->sharing == SHARE_REDUCTION;
        if (clause->sharing != SHARE_INDEX && clause->sharing != SHARE_PRIVATE &&
            clause->sharing != SHARE_COPY && clause->sharing != SHARE_REDUCTION)
            return false;
    }
    FOR_EACH(const HousedCopy, storage, option->region->storage)
        if (storage->home != HOME_CLAUSE || storage->redirects.count ||
            storage->copy->needs_old_values)
            return false;
    return !option->region->atomics.count && !option->proof->assertions.count;
}

static bool has_branch(const Node *node)
{
    if (node->kind == NODE_IF || node->kind == NODE_CONDITIONAL || node->kind == NODE_SWITCH ||
        node->kind == NODE_CALL || is_binary(node, TOKEN_AND) || is_binary(node, TOKEN_OR))
        return true;
    FOR_EACH_CHILD(child, node)
        if (has_branch(child))
            return true;
    return false;
}

static bool find_unrolled(const Unit *unit, const Loop *loop, Diagonals *diagonals)
{
    FOR_EACH(Loop *const, inner, loop->children) {
        Position start = 0;
        if ((*inner)->why_left_alone || (*inner)->node->kind != NODE_FOR ||
            !unit_editable_start(unit, (*inner)->keyword, &start) ||
            !find_unrolled(unit, *inner, diagonals))
            return false;
        VEC_PUSH(unit->context->arena, diagonals->unrolled, start);
    }
    return true;
}

/* An #if in a header might end in the body. */
static bool may_hold_directive(const Unit *unit, Span span)
{
    const char *bytes = source_bytes(unit->input->source, span.begin);
    return memchr(bytes, '#', span.end - span.begin);
}

void prefer_diagonals(const Sites *sites, const Site *site, Option *pipeline)
{
    const Unit *unit = sites->analysis->unit;
    Arena *arena = sites->analysis->arena;
    const Range *rows = site->loop->body->range, *columns = pipeline->region->cut;
    const Node *point = loop_statement(columns->loop);
    const double work = work_of_point(arena, columns);
    Diagonals diagonals = {.rows = rows};
    Guard guard = guard_copy(&pipeline->guard);
    bool has_reduction = false;
    if (!is_heavy(work) || !shares_plainly(pipeline, &has_reduction) ||
        !unit_editable(unit, point->tokens, &diagonals.point) ||
        may_hold_directive(unit, site->bytes) ||
        rows->loop->header.index->name == columns->loop->header.index->name ||
        !guard_runs(&guard, rows) || !can_be_recounted(&guard, rows) ||
        !can_be_recounted(&guard, columns))
        return;
    diagonals.allows_lanes = work <= MOST_WORK_IN_LANES && !has_reduction && !has_branch(point) &&
                             !why_no_loop_pragmas(unit) &&
                             find_unrolled(unit, columns->loop, &diagonals);
    Region *region = arena_copy(arena, pipeline->region, sizeof *region);
    region->diagonals = arena_copy(arena, &diagonals, sizeof diagonals);
    pipeline->region = region;
    pipeline->guard = guard;
}

static bool counts_down(const Loop *loop)
{
    return !loop->body->range->counts_up;
}

static bool is_beside_falling_sweep(const Analysis *analysis, const Loop *loop)
{
    for (const Node *item = loop->node->parent->block.items; item; item = item->next) {
        const Loop *other = map_get(&analysis->loop_of_node, item);
        if (other && other->pipeline && counts_down(other) &&
            is_heavy(work_of_point(analysis->arena, other->body->range->children.items[0])))
            return true;
    }
    return false;
}

bool wants_mirror(const Analysis *analysis, const Loop *loop, const Option *threads)
{
    FOR_EACH(const SharedScalar, clause, threads->clauses)
        if (clause->sharing == SHARE_LAST_VALUE || clause->sharing == SHARE_LINEAR)
            return false;
    return !threads->region && !threads->schedule.is_dynamic && !threads->schedule.chunk &&
           loop->children.count && counts_down(loop) && loop->node->parent->kind == NODE_BLOCK &&
           is_beside_falling_sweep(analysis, loop);
}
