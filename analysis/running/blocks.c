/* Proves that blocks of iterations can make both passes at once.
 * Beyond an ordinary proof, the first pass must not read what the loop has yet to write, and
 * nothing else may touch the sums or a cursor's slots. Where those lie may be known only after the
 * first pass. */
#include "analysis/expression.h"
#include "analysis/memory/footprint.h"
#include "analysis/running/checker.h"
#include "analysis/scalars/sharing.h"
#include "ast/print.h"

/* Is the lvalue the element, or a part of it? */
static bool lies_in(const Node *lvalue, const Node *element)
{
    while (lvalue != element &&
           ((lvalue->kind == NODE_MEMBER && lvalue->op == TOKEN_DOT) ||
            (lvalue->kind == NODE_INDEX && lvalue->index.base->type->kind == TYPE_ARRAY)))
        lvalue = node_strip(lvalue->kids[0]);
    return lvalue == element;
}

static Touch read_touch(const RunningSum *sum, const Body *body, const Event *event)
{
    const Node *node = event->where.node;
    Touch touch = {&body->accesses.items[event->access],
                   .is_in_first_pass = map_get(&sum->first_pass, event->origin) != NULL};
    if (touch.access->is_untyped)
        return touch;
    if (sum->previous && node == sum->previous)
        touch.role = ROLE_PREVIOUS;
    if (sum->previous && node == sum->total && touch.access->writes)
        touch.role = ROLE_LATEST;
    if (!sum->variable && is_mentioned_sum(sum, node))
        return (Touch){touch.access, ROLE_SUM, .element = sum->entry};
    FOR_EACH(const Node *const, origin, sum->origin_reads)
        if (*origin == node)
            return (Touch){touch.access, ROLE_ORIGIN, .element = node};
    FOR_EACH(const CursorSlot, slot, sum->slots)
        if (lies_in(node, slot->element))
            return (Touch){touch.access, ROLE_SLOT, slot->element, .slot = slot};
    return touch;
}

/* Are they kept apart by the way in which the sums are worked out? */
static bool is_settled(const Touch *write, const Touch *other)
{
    const CursorSlot *a = write->slot, *b = other->slot;
    if (a && b)
        return a->offset == b->offset &&
               (a->scale && b->scale ? node_equal(a->scale, b->scale) : a->scale == b->scale) &&
               node_equal(a->array, b->array);
    return (write->role == ROLE_SUM && other->role == ROLE_SUM) ||
           (write->role == ROLE_LATEST && other->role == ROLE_PREVIOUS);
}

/* Would it do harm if the two met even within one iteration? */
static bool must_never_meet(const Checker *checker, const Touch *write, const Touch *other)
{
    if (write->element || other->element || write->role == ROLE_SUM || other->role == ROLE_SUM)
        return true;
    if (other->access->writes)
        return write != other && (write->role || other->role);
    const bool reads_first =
        other < write && !checker->sum->entry && !checker->prover.loop->body->range->children.count;
    return other->role == ROLE_PREVIOUS || (other->is_in_first_pass && !reads_first);
}

static bool has_own_copy(const Proof *proof, const Access *access)
{
    FOR_EACH(const SharedScalar, scalar, proof->scalars)
        if (scalar->variable == access->place->base.object)
            return true;
    return false;
}

static const char *excerpt_of(const Checker *checker, const Touch *touch)
{
    const Access *access = touch->access;
    return print_excerpt(unit_of(checker->prover.analysis, access->callee), access->node);
}

static void check_pair(Checker *checker, const Touch *write, const Touch *other)
{
    Prover *prover = &checker->prover;
    Guard *guard = &prover->proof->guard;
    checker->sum->is_in_place |= other->is_in_first_pass &&
                                 base_equal(write->access->place->base, other->access->place->base);
    if (is_settled(write, other) ||
        (has_own_copy(prover->proof, write->access) &&
         base_equal(write->access->place->base, other->access->place->base)))
        return;
    const size_t mark = guard->checks.count;
    const bool never = must_never_meet(checker, write, other);
    prover->test.allows_same_array = !never;
    const PairAnswer answer = test_pair(&prover->test, write->access, other->access,
                                        never ? NULL : prover->loop->body->range);
    if (answer == PAIR_APART)
        return;
    guard->checks.count = mark;
    if (write != other && guard_apart(checker, write, other))
        return;
    if (write == other)
        proof_refute(prover->proof, VERDICT_UNKNOWN, "two iterations may write the same '%s'",
                     excerpt_of(checker, write));
    else
        proof_refute(prover->proof, VERDICT_UNKNOWN, "'%s' may be the same as '%s'",
                     excerpt_of(checker, write), excerpt_of(checker, other));
}

/* Each block starts from what the last iteration before it wrote, so every iteration must. */
static bool check_recurrence(Checker *checker)
{
    Guard *guard = &checker->prover.proof->guard;
    FOR_EACH(const Touch, touch, checker->touches)
        if (touch->role >= ROLE_LATEST &&
            !(touch->access->is_certain && guard_access(guard, touch->access)))
            return false;
    const Loop *loop = checker->prover.loop;
    const Node *statement = checker->sum->update->parent;
    return !loop->has_continue &&
           (statement == loop_statement(loop) || statement->parent == loop_statement(loop)) &&
           guard_admit_place(guard, checker->sum->first_previous);
}

/* A histogram makes no second pass, so it may do nothing but add to its table. */
static bool has_other_results(const Checker *checker)
{
    const Proof *proof = checker->prover.proof;
    FOR_EACH(const Touch, touch, checker->touches)
        if (touch->access->writes && !touch->role && !has_own_copy(proof, touch->access))
            return true;
    FOR_EACH(const SharedScalar, scalar, proof->scalars)
        if (scalar->sharing > SHARE_PRIVATE && scalar->sharing != SHARE_COPY &&
            scalar->sharing != SHARE_LINEAR &&
            (scalar->sharing != SHARE_LAST_VALUE ||
             scalar->variable != checker->prover.loop->header.index ||
             checker->prover.loop->body->has_own_counter))
            return true;
    return false;
}

static bool is_in_first_pass(const Checker *checker, const Symbol *variable)
{
    FOR_EACH(ScalarUse *const, use, checker->prover.loop->body->scalars)
        FOR_EACH(const Node *const, name, (*use)->uses)
            if ((*use)->variable == variable && map_get(&checker->sum->first_pass, *name))
                return true;
    return false;
}

static const char *find_fault(Checker *checker)
{
    const Proof *proof = checker->prover.proof;
    if (proof->needs_order)
        return "its other results must be combined in order";
    const Node *start = checker->prover.loop->header.start;
    FOR_EACH(const SharedScalar, scalar, proof->scalars) {
        if (scalar->reduction && is_in_first_pass(checker, scalar->variable))
            return "what it adds depends on another of its results";
        if (start && scalar->sharing != SHARE_COPY && count_mentions(start, scalar->variable))
            return "it starts from a variable that it changes";
    }
    /* Such a check would look at a table before the loop has changed it. */
    FOR_EACH(const Check, check, proof->guard.checks)
        if (check->kind >= CHECK_INJECTIVE)
            return "its other subscripts come from tables";
    if (!guard_divisors(checker))
        return "its first pass might divide by -1";
    if (checker->sum->previous && !check_recurrence(checker))
        return "not every iteration adds to the sum";
    return checker->sum->kind == RUNNING_HISTOGRAM && has_other_results(checker)
               ? "it has other results"
               : NULL;
}

const char *prove_blocks(const Finder *finder)
{
    Arena *arena = finder->analysis->arena;
    const Body *body = finder->loop->body;
    RunningSum *sum = finder->sum;
    Checker checker = {start_proof(finder->analysis, finder->loop, ORDER_CARRIED), .sum = sum};
    Proof *proof = sum->proof = checker.prover.proof;
    if (!proof->reason)
        share_scalars(&checker.prover, sum->variable);
    FOR_EACH(const Event, event, body->events)
        if (event->kind == EVENT_ACCESS)
            VEC_PUSH(arena, checker.touches, read_touch(sum, body, event));
    checker.needs_true_inputs = first_pass_may_fault(&checker, finder);
    find_cursor_bounds(&checker);
    /* A write that meets itself gives the plainest reason. */
    FOR_EACH(const Touch, write, checker.touches)
        if (!proof->reason && write->access->writes)
            check_pair(&checker, write, write);
    FOR_EACH(const Touch, write, checker.touches)
        FOR_EACH(const Touch, other, checker.touches)
            if (!proof->reason && write->access->writes && other != write)
                check_pair(&checker, write, other);
    const char *fault = proof->reason ? NULL : find_fault(&checker);
    finish_proof(&checker.prover);
    return fault ? fault : proof->reason;
}
