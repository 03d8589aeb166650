/* The new nest counts with variables of its own, so it must end by giving the user's indices the
 * values that the old one would have left in them, if anything may read those. */
#include "analysis/regular/steps.h"
#include "analysis/scalars/flow.h"

static bool is_under_its_loop(const RegularNest *nest, const Node *name)
{
    const TokenRange whole = nest->loop->node->tokens;
    for (const Node *node = name; node && lies_within(node, whole); node = node->parent) {
        const Loop *loop = node->kind == NODE_FOR ? analysis_loop(nest->analysis, node) : NULL;
        if (loop && loop->header.index == name->symbol)
            return loop->header.start && !lies_within(name, loop->header.start->tokens);
    }
    return false;
}

bool only_counts(const RegularNest *nest, const Symbol *index)
{
    FOR_EACH(ScalarUse *const, use, nest->loop->body->scalars) {
        if ((*use)->variable != index)
            continue;
        FOR_EACH(const Node *const, name, (*use)->uses)
            if (!is_under_its_loop(nest, *name))
                return false;
        return !(*use)->is_named_by_callee && !(*use)->address;
    }
    return false;
}

/* Of the regular loops inside `range`. */
static size_t count_loops_over(const RegularNest *nest, const Symbol *index, const Range *range)
{
    size_t count = 0;
    FOR_EACH(const Range *const, inner, nest->ranges)
        count += index_variable(*inner) == index && range_encloses(range, *inner);
    return count;
}

typedef struct {
    RegularNest *nest;
    const Range *target;               /* the last loop that counts with the index */
    const Poly *lasts[MAX_LOOP_DEPTH]; /* of the loops round it, when it last starts; by depth */
} Ending;

static const Poly *at_lasts(const Ending *ending, const Poly *poly, const Range *innermost)
{
    for (const Range *range = innermost; range; range = range->parent)
        poly = poly_substitute(ending->nest->arena, poly, range->index[FIRST],
                               ending->lasts[range->depth]);
    return poly;
}

/* In `for (k < n) for (i = k + 1; i < n; i++) TARGET`, the last k does not get as far as that. */
static int64_t count_idle_trips(const Ending *ending, const Range *range)
{
    Arena *arena = ending->nest->arena;
    const Range *inner = ending->target->parent;
    while (inner != range && inner->parent != range)
        inner = inner->parent;
    const Poly *extent = range_extent(arena, inner);
    int64_t slope = 0, last_extent = 0;
    const bool runs_dry =
        inner != range &&
        poly_is_constant(poly_coefficient(arena, extent, range->index[FIRST]), &slope) &&
        slope == (range->counts_up ? -1 : 1) &&
        poly_is_constant(at_lasts(ending, extent, range), &last_extent) && last_extent < 0;
    return runs_dry && count_loops_over(ending->nest, index_variable(ending->target), range) == 1
               ? -last_extent
               : 0;
}

/* Checks that the loop and those round it run, when the outer indices have their last values. */
static bool find_lasts(Ending *ending, const Range *range)
{
    if (!range)
        return true;
    if (!find_lasts(ending, range->parent))
        return false;
    Arena *arena = ending->nest->arena;
    const Poly **last = &ending->lasts[range->depth];
    *last = at_lasts(ending, range->counts_up ? range->high : range->low, range->parent);
    const int64_t idle = count_idle_trips(ending, range);
    *last = poly_offset(arena, *last, range->counts_up ? -idle : idle);
    const Poly *extent = at_lasts(ending, range_extent(arena, range), range->parent);
    return *last && guard_not_negative(&ending->nest->guard, poly_offset(arena, extent, -idle));
}

/* One step past the far bound, which is also the start of a loop that only just fails to run. */
static const Poly *find_exit_value(RegularNest *nest, const Range *range)
{
    Arena *arena = nest->arena;
    Ending ending = {nest, range, {0}};
    if (!find_lasts(&ending, range->parent))
        return NULL;
    const Poly *trips =
        poly_offset(arena, at_lasts(&ending, range_extent(arena, range), range->parent), 1);
    const Poly *beyond =
        range->counts_up ? poly_offset(arena, range->high, 1) : poly_offset(arena, range->low, -1);
    return guard_not_negative(&nest->guard, trips) ? at_lasts(&ending, beyond, range->parent)
                                                   : NULL;
}

void find_exit_values(RegularNest *nest)
{
    const Range *const *end = nest->ranges.items + nest->ranges.count;
    FOR_EACH(const Range *const, range, nest->ranges) {
        const Symbol *index = index_variable(*range);
        bool is_last = true;
        for (const Range *const *later = range + 1; later < end; later++)
            is_last &= index_variable(*later) != index;
        if (!is_last || !is_live_after(nest->analysis, index, nest->loop))
            continue;
        const Poly *value = only_counts(nest, index) ? find_exit_value(nest, *range) : NULL;
        if (!value)
            refuse_nest(nest, "the value that it leaves in '%s' cannot be worked out",
                        index->name->text);
        VEC_PUSH(nest->arena, nest->exit_values, (ExitValue){index, value});
    }
}
