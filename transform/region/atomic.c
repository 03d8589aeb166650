#include "transform/region/atomic.h"

/* In operations, for each update. One whose cache line another core holds costs about half that. */
enum { WORK_FOR_EACH_UPDATE = 400, GUESSED_TRIPS = 8 };

static double work_of_iteration(const Range *range, const Guard *guard)
{
    double work = range->work;
    FOR_EACH(const Range *const, child, range->children) {
        const Amount inner = estimate_work(*child, true, guard);
        work += inner.unit * (inner.count ? GUESSED_TRIPS : 1);
    }
    return work;
}

static bool is_worth_it(const Proof *proof, const Range *range)
{
    double updates = 0;
    FOR_EACH(const AtomicUpdate, update, proof->atomics)
        updates += update->range == range;
    return work_of_iteration(range, &proof->guard) >= updates * WORK_FOR_EACH_UPDATE;
}

const char *place_atomics(const Sites *sites, const Option *option, Region *region)
{
    const Unit *unit = sites->analysis->unit;
    FOR_EACH(const AtomicUpdate, update, option->proof->atomics) {
        Span bytes;
        if (!unit_editable(unit, update->target->parent->parent->tokens, &bytes) ||
            is_ever_macro(unit->input, intern_string(&unit->context->names, "atomic")))
            return "an update of a shared sum lies in a macro, so it cannot be made atomic";
        if (sites->min_work && !is_worth_it(option->proof, update->range))
            return "its updates of shared sums would have to be atomic, and it does too little "
                   "else for that to pay";
        VEC_PUSH(sites->analysis->arena, region->atomics, bytes);
    }
    return NULL;
}
