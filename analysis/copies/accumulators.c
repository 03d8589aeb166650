/* Copies of memory that is only ever added to. Each thread's starts from the identity. */
#include "analysis/copies/copy.h"
#include "analysis/expression.h"
#include "analysis/memory/footprint.h"

/* Each is compared with every other access. */
enum { MAX_SINGLE_ACCUMULATORS = 64 };

/* Every access to the place, or with NULL to the base, is part of an update with one operator. */
static bool find_updates(Prover *prover, const Group *group, const Place *place, Copy *copy)
{
    Arena *arena = prover->analysis->arena;
    const Body *body = prover->loop->body;
    Map is_in_update = {0}, seen = {0};
    for (int writes = 1; writes >= 0; writes--)
        FOR_EACH(const Event, event, body->events) {
            const Access *access =
                event->kind == EVENT_ACCESS ? &body->accesses.items[event->access] : NULL;
            if (!access || access->writes != writes ||
                !base_equal(access->place->base, group->base) ||
                (place && !place_equal(place, access->place)))
                continue;
            const Node *node = event->where.node;
            if (access->is_untyped || access->place->is_vague || (place && event->where.callee) ||
                !type_same(access->place->type, node->type))
                return false;
            const Reduction reduction = writes ? read_memory_update(prover->analysis, prover->loop,
                                                                    event->where, &is_in_update)
                                               : copy->reduction;
            if (!reduction || !map_get(&is_in_update, node) ||
                (copy->reduction &&
                 (reduction != copy->reduction || !type_same(copy->number, node->type))))
                return false;
            copy->reduction = reduction;
            copy->number = type_unqualified(node->type);
            if (place)
                add_copy_mention(arena, copy, &seen, event->where);
        }
    return copy->reduction != REDUCE_NONE;
}

static bool may_regroup(Prover *prover, const Copy *copy, bool is_one_number, const char *name)
{
    const AnalysisOptions *options = &prover->analysis->options;
    if (copy->number->kind != TYPE_FLOATING || options->may_reorder_floats)
        return true;
    if (is_one_number && options->may_regroup_floats)
        return prover->proof->needs_order = true;
    prover->proof->keeps_bits = true;
    return advise(prover,
                  "accumulating '%s' in another order could change its bits; --fp=fast allows that",
                  name);
}

/* With `c[i][j] += ...` in a loop over k, all of c would be copied for the sake of one row. */
static bool uses_many_rows(const Group *group)
{
    FOR_EACH(const Access *const, access, group->accesses)
        for (const Place *step = (*access)->place; step->outer; step = step->outer) {
            int64_t number = 0;
            if (step->depth == 1 && !step->field && step != (*access)->place &&
                poly_is_invariant(step->index) && !poly_is_constant(step->index, &number))
                return false;
        }
    return true;
}

/* Of the variable, or of what the pointer or a row leads to. */
static const Type *element_type(const Group *group)
{
    const BaseKind kind = group->base.kind;
    return place_prefix(group->accesses.items[0]->place, kind == BASE_OBJECT ? 0
                                                         : kind == BASE_ROWS ? 2
                                                                             : 1)
        ->type;
}

bool copy_accumulators(Prover *prover, const Group *group)
{
    const size_t mark = prover->proof->guard.checks.count;
    Copy copy = {0};
    return keep_copy(prover, &copy,
                     uses_many_rows(group) && find_updates(prover, group, NULL, &copy) &&
                         is_made_of(element_type(group), copy.number) &&
                         may_regroup(prover, &copy, false, base_text(group->base)) &&
                         describe_copy(prover, group, &copy),
                     mark);
}

/* The accumulator is read and written even if no iteration would have. */
static bool guard_place_exists(Guard *guard, const Group *group, const Place *place)
{
    bool is_declared = place->base.object != NULL;
    for (const Place *step = place; step->outer; step = step->outer) {
        int64_t index = 0;
        is_declared &=
            step->field ||
            (step->outer->type &&
             poly_is_constant(poly_fold(guard->arena, step->index, CONSTANT_NAMED), &index) &&
             index >= 0 && index < step->outer->type->length);
    }
    const size_t mark = guard->checks.count;
    FOR_EACH(const Access *const, access, group->accesses) {
        if (place_equal((*access)->place, place) && guard_access(guard, *access) &&
            (is_declared ||
             ((*access)->is_certain && (*access)->range && guard_runs(guard, (*access)->range))))
            return guard_admit_place(guard, place);
        guard->checks.count = mark;
    }
    return false;
}

static bool is_touched_otherwise(Prover *prover, const Group *group, const Place *place)
{
    FOR_EACH(const Access *const, update, group->accesses) {
        if (!(*update)->writes || !place_equal((*update)->place, place))
            continue;
        if (!guard_access(&prover->proof->guard, *update))
            return true;
        /* The copy is stored whatever the conditions and the loops round the update. */
        const Access always = {place, (*update)->node, .writes = true};
        FOR_EACH(const Access *const, other, group->accesses)
            if (!place_equal((*other)->place, place) &&
                test_pair(&prover->test, &always, *other, NULL) != PAIR_APART)
                return true;
    }
    return false;
}

static bool is_plain_lvalue(const Body *body, const Copy *copy)
{
    FOR_EACH(const Mention, mention, copy->mentions)
        if (has_effects(body, mention->node) ||
            (mention->node->field && mention->node->field->is_bit_field))
            return false;
    return true;
}

bool copy_one_accumulator(Prover *prover, const Group *group, const Place *place)
{
    Guard *guard = &prover->proof->guard;
    const size_t mark = guard->checks.count;
    Copy copy = {.place = place};
    return keep_copy(
        prover, &copy,
        prover->proof->copies.count < MAX_SINGLE_ACCUMULATORS && place->outer &&
            place_is_invariant(place) && find_updates(prover, group, place, &copy) &&
            is_plain_lvalue(prover->loop->body, &copy) &&
            !is_touched_otherwise(prover, group, place) &&
            guard_place_exists(guard, group, place) &&
            may_regroup(prover, &copy, true, place_text(guard->arena, place, poly_text)),
        mark);
}
