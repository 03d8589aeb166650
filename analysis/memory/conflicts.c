#include "analysis/memory/conflicts.h"

#include "analysis/assertions/trusted.h"
#include "analysis/copies/liveness.h"
#include "analysis/expression.h"
#include "analysis/memory/alias.h"
#include "analysis/rehearsal/rehearsal.h"

enum { MAX_CROSS_PAIRS = 100000 };

typedef VEC(Group) Groups;

typedef struct {
    PairAnswer answer;
    const Access *write, *other;
    bool is_doubtful; /* apart only by a check on the nest's own bounds, which may well fail */
} Conflict;

static Group *group_of(Arena *arena, Groups *groups, Base base)
{
    FOR_EACH(Group, group, *groups)
        if (base_equal(group->base, base) || (!base_key(base) && !base_key(group->base)))
            return group;
    VEC_PUSH(arena, *groups, (Group){.base = base});
    return &VEC_LAST(*groups);
}

static Groups find_groups(Arena *arena, const Loop *loop)
{
    Groups groups = {0};
    FOR_EACH(const Access, access, loop->body->accesses) {
        Group *group = group_of(arena, &groups, access->place->base);
        VEC_PUSH(arena, group->accesses, access);
        *(access->writes ? &group->is_written : &group->is_read) = true;
    }
    return groups;
}

static bool is_shared_as_scalar(const Proof *proof, Base base)
{
    FOR_EACH(const SharedScalar, scalar, proof->scalars)
        if (scalar->variable == base.object)
            return true;
    return false;
}

static bool has_own_copy(const Proof *proof, const Access *access)
{
    FOR_EACH(const Copy, copy, proof->copies)
        if (copy->place->outer && place_equal(copy->place, access->place))
            return true;
    return false;
}

/* The first pair of a write of `writer` and an access of `others` that cannot be kept apart. */
static Conflict find_conflict(Prover *prover, const Group *writer, const Group *others)
{
    const Proof *proof = prover->proof;
    const bool is_one_group = writer == others;
    bool is_doubtful = false;
    FOR_EACH(const Access *const, write, writer->accesses) {
        if (!(*write)->writes || (is_one_group && has_own_copy(proof, *write)))
            continue;
        FOR_EACH(const Access *const, other, others->accesses) {
            if (((*other)->writes && *other < *write) ||
                (is_one_group && has_own_copy(proof, *other)))
                continue;
            const PairAnswer answer =
                test_pair(&prover->test, *write, *other, prover->loop->body->range);
            if (answer != PAIR_APART)
                return (Conflict){answer, *write, .other = *other};
            is_doubtful |= prover->test.compares_ranges && is_certain_pair(*write, *other);
        }
    }
    return (Conflict){PAIR_APART, .is_doubtful = is_doubtful};
}

static bool is_always_made(const Access *access)
{
    bool is_certain = access->is_certain;
    for (const Range *range = access->range; range && range->depth > 0; range = range->parent)
        is_certain &= range->is_certain && range->is_exact;
    return is_certain;
}

bool is_certain_pair(const Access *write, const Access *other)
{
    return is_always_made(write) && is_always_made(other) &&
           !meeting_hangs_on_unknown(write, other);
}

/* Does each iteration that makes it start at the same element, as in `for (j = 0; ...) w[j]`? */
static bool ignores_iteration(const Access *access)
{
    for (const Place *place = access->place; place->outer; place = place->outer) {
        if (!place->field && !place->index)
            return false;
        if (!place->field)
            FOR_EACH_ATOM(atom, place->index)
                if (atom->range && (atom->range->depth == 0 || atom->range->is_value ||
                                    !atom->range->start || !poly_is_invariant(atom->range->start)))
                    return false;
    }
    return !access->place->is_vague;
}

static bool may_be_read_back(const Group *group, const Access *write)
{
    FOR_EACH(const Access *const, read, group->accesses)
        if (!(*read)->writes && pair_align(&(Pair){.access = {write, *read}}))
            return true;
    return false;
}

/* Among results, a write that only some iterations make is more likely to be for a boundary. */
static bool looks_like_scratch(const Group *group)
{
    bool is_rewritten = false, is_surely_rewritten = false, has_results = false;
    FOR_EACH(const Access *const, write, group->accesses) {
        if (!(*write)->writes || !(*write)->range)
            continue;
        const bool is_fixed = ignores_iteration(*write),
                   is_used = is_fixed && may_be_read_back(group, *write);
        has_results |= !is_fixed;
        is_rewritten |= is_used;
        is_surely_rewritten |= is_used && (*write)->is_certain;
    }
    return base_key(group->base) && !(group->base.pointer && group->base.pointer->range) &&
           (is_surely_rewritten || (is_rewritten && !has_results));
}

bool is_used_as_scratch(Arena *arena, const Loop *loop, const Symbol *variable)
{
    const Groups groups = loop->body->obstacle ? (Groups){0} : find_groups(arena, loop);
    FOR_EACH(const Group, group, groups) {
        const Base base = group->base;
        if ((base.pointer ? variable_of(base.pointer->node) : base.object) == variable &&
            looks_like_scratch(group))
            return true;
    }
    return false;
}

/* Some OpenACC compilers make scratch private unasked, so a claim does not cover it. */
static bool is_beyond_claims(const Prover *prover, const Group *group)
{
    const Assertion *vouched = find_assertion(prover->loop, ASSERT_INDEPENDENT, NULL);
    return vouched && vouched->is_claim && looks_like_scratch(group);
}

/* `independent` stands in for any proof, and for any check. */
static bool is_vouched_for(Prover *prover, size_t mark, Conflict conflict)
{
    const Assertion *vouched = find_assertion(prover->loop, ASSERT_INDEPENDENT, NULL);
    if (!vouched || prover->test.order != ORDER_CARRIED)
        return false;
    if (vouched->is_claim &&
        (conflict.is_doubtful ||
         (conflict.answer == PAIR_MEETS && is_certain_pair(conflict.write, conflict.other))))
        return false;
    prover->proof->guard.checks.count = mark;
    rest_on(prover->analysis->arena, &prover->test.assertions, vouched);
    return true;
}

static void refute(Prover *prover, Conflict conflict)
{
    Proof *proof = prover->proof;
    refute_pair(prover->analysis, proof, conflict.answer, conflict.write, conflict.other);
    advise_on_pair(proof, conflict.answer, conflict.write, conflict.other, prover->advice,
                   prover->is_nearly_scratch);
}

/* In `count[key[i]]++` the keys are all but sure to repeat, so a scan for that would be wasted. */
static void prefer_accumulators(Prover *prover, Group *group, size_t mark)
{
    Guard *guard = &prover->proof->guard;
    bool scans = false;
    for (size_t i = mark; i < guard->checks.count; i++)
        scans |= guard->checks.items[i].kind == CHECK_INJECTIVE;
    if (!scans || group->has_copy)
        return;
    const Guard scanning = guard_copy(guard);
    guard->checks.count = mark;
    const Access *const *write = group->accesses.items;
    while (!(*write)->writes)
        write++;
    group->has_copy =
        copy_accumulators(prover, group) || update_atomically(prover, group, (*write)->place);
    if (!group->has_copy)
        *guard = scanning;
}

/* Gives the conflict that a copy has settled, if one has. */
static Conflict resolve_group(Prover *prover, Group *group)
{
    Guard *guard = &prover->proof->guard;
    for (;;) {
        const size_t mark = guard->checks.count;
        const Conflict conflict = find_conflict(prover, group, group);
        if (conflict.answer == PAIR_APART) {
            if (guard->checks.count > mark && !is_vouched_for(prover, mark, conflict))
                prefer_accumulators(prover, group, mark);
            return conflict;
        }
        guard->checks.count = mark;
        prover->advice = NULL;
        prover->is_nearly_scratch = false;
        if (copy_one_accumulator(prover, group, conflict.write->place)) {
            group->has_copy = true;
            continue;
        }
        if (!group->has_copy && (copy_accumulators(prover, group) || copy_scratch(prover, group) ||
                                 (!find_assertion(prover->loop, ASSERT_INDEPENDENT, NULL) &&
                                  update_atomically(prover, group, conflict.write->place))))
            group->has_copy = true;
        else if (is_beyond_claims(prover, group) || !is_vouched_for(prover, mark, conflict))
            refute(prover, conflict);
        return conflict;
    }
}

static void resolve_across_groups(Prover *prover, const Groups *groups)
{
    Proof *proof = prover->proof;
    size_t pairs = 0;
    prover->advice = NULL;
    prover->is_nearly_scratch = false;
    FOR_EACH(const Group, writer, *groups)
        FOR_EACH(const Group, others, *groups) {
            if (proof->reason || !writer->is_written || writer == others ||
                bases_never_alias(prover->analysis, writer->base, others->base))
                continue;
            const size_t mark = proof->guard.checks.count;
            pairs += writer->accesses.count * others->accesses.count;
            prover->test.allows_same_array = !writer->has_copy && !others->has_copy;
            const Conflict conflict = pairs > MAX_CROSS_PAIRS
                                          ? (Conflict){PAIR_OVER_BUDGET, writer->accesses.items[0],
                                                       .other = others->accesses.items[0]}
                                          : find_conflict(prover, writer, others);
            const bool is_outright =
                conflict.answer == PAIR_APART && proof->guard.checks.count == mark;
            if (!is_outright && !is_vouched_for(prover, mark, conflict) &&
                conflict.answer != PAIR_APART)
                refute(prover, conflict);
        }
}

/* A variable that is only handed to functions that we cannot see has no access of its own. */
static void add_unseen_privates(Prover *prover, Groups *groups)
{
    Arena *arena = prover->analysis->arena;
    FOR_EACH(const BaseUse, use, prover->loop->body->base_uses) {
        const Symbol *object = use->base.object;
        if (!object || use->base.is_hidden || object->type->kind == TYPE_POINTER ||
            !find_assertion(prover->loop, ASSERT_PRIVATE, object->name->text))
            continue;
        Group *group = group_of(arena, groups, use->base);
        const Access whole = {place_of_object(arena, object, false), use->mention.node,
                              use->mention.callee, .writes = true, .is_untyped = true};
        if (!group->accesses.count)
            VEC_PUSH(arena, group->accesses, arena_copy(arena, &whole, sizeof whole));
        group->is_written = true;
    }
}

static bool has_result(const Prover *prover, const Groups *groups)
{
    FOR_EACH(const SharedScalar, scalar, prover->proof->scalars)
        if (scalar->reduction)
            return true;
    FOR_EACH(const Copy, copy, prover->proof->copies)
        if (copy->reduction)
            return true;
    FOR_EACH(const Group, group, *groups)
        if (group->is_written && !group->has_copy &&
            !is_shared_as_scalar(prover->proof, group->base))
            return true;
    return prover->loop->body->assertions.count || prover->proof->atomics.count;
}

void resolve_conflicts(Prover *prover)
{
    Proof *proof = prover->proof;
    Groups groups = find_groups(prover->analysis->arena, prover->loop);
    if (find_assertion(prover->loop, ASSERT_PRIVATE, NULL))
        add_unseen_privates(prover, &groups);
    Conflict copied = {.answer = PAIR_APART};
    FOR_EACH(Group, group, groups) {
        if (proof->reason || !group->is_written || is_shared_as_scalar(proof, group->base))
            continue;
        group->has_copy = copy_asserted(prover, group);
        const Conflict conflict = group->has_copy ? copied : resolve_group(prover, group);
        copied = group->has_copy && copied.answer == PAIR_APART ? conflict : copied;
    }
    /* The iterations of a loop that repeats a computation, to time it, only overwrite each other.
     */
    if (!proof->reason && copied.answer != PAIR_APART && !has_result(prover, &groups))
        refute_pair(prover->analysis, proof, copied.answer, copied.write, copied.other);
    resolve_across_groups(prover, &groups);
}

static bool is_isolated(const Analysis *analysis, const Groups *groups, const Group *group)
{
    FOR_EACH(const Group, others, *groups) {
        if (others == group || bases_never_alias(analysis, group->base, others->base))
            continue;
        if (group->accesses.count * others->accesses.count > MAX_CROSS_PAIRS)
            return false;
        FOR_EACH(const Access *const, own, group->accesses)
            FOR_EACH(const Access *const, other, others->accesses)
                if (!never_alias(analysis, *own, *other))
                    return false;
    }
    return true;
}

/* Leaves the proof as it was if it fails. Checks could fail where a rehearsal would not. */
static bool settle_group(Prover *prover, Group *group)
{
    Proof *proof = prover->proof;
    const Proof before = *proof;
    const Guard guard = guard_copy(&proof->guard);
    resolve_group(prover, group);
    if (!proof->reason && proof->atomics.count == before.atomics.count &&
        (group->has_copy || proof->guard.checks.count == guard.checks.count))
        return true;
    const Proof after = *proof;
    *proof = before;
    proof->guard = guard;
    proof->notes = after.notes; /* as vectors, these may have moved */
    proof->copies = after.copies;
    proof->copies.count = before.copies.count;
    proof->atomics = after.atomics;
    proof->atomics.count = before.atomics.count;
    return false;
}

void resolve_by_rehearsal(Prover *prover)
{
    const Analysis *analysis = prover->analysis;
    Proof *proof = prover->proof;
    Groups groups = find_groups(analysis->arena, prover->loop);
    Bases settled = {0};
    FOR_EACH(Group, group, groups) {
        if (!group->is_written || !base_key(group->base))
            continue;
        const bool is_alone = is_isolated(analysis, &groups, group);
        if (!is_shared_as_scalar(proof, group->base)) {
            if (is_alone && settle_group(prover, group))
                VEC_PUSH(analysis->arena, settled, group->base);
        } else if (!is_alone) {
            proof_refute(proof, VERDICT_UNKNOWN, "a pointer may lead to '%s'",
                         base_text(group->base));
        }
    }
    if (!proof->reason)
        rehearse_unsettled(prover, &settled);
}
