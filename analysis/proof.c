#include "analysis/proof.h"

#include "analysis/assertions/trusted.h"
#include "analysis/memory/conflicts.h"
#include "analysis/rehearsal/butterfly.h"
#include "analysis/scalars/sharing.h"
#include "ast/print.h"

const char *verdict_name(Verdict verdict)
{
    static const char *const names[] = {"independent", "guarded", "asserted", "dependent",
                                        "unknown"};
    return names[verdict];
}

void check_hazards(const Analysis *analysis, const Body *body, Proof *proof)
{
    const Hazards *hazards = &analysis->hazards;
    if (body->math_call.node && hazards->errno_read) {
        proof_refute(
            proof, VERDICT_UNKNOWN,
            "'%s' may set errno, which the program reads, and each thread has its own",
            print_excerpt(unit_of(analysis, body->math_call.callee), body->math_call.node));
        proof_note(proof, hazards->errno_read, "errno is read here");
    } else if (body->float_operation && hazards->float_environment) {
        proof_refute(
            proof, VERDICT_UNKNOWN,
            "the program uses the floating-point environment, and each thread has its own");
        proof_note(proof, hazards->float_environment, "it is used here");
    }
}

bool guard_premises(Guard *guard, const Body *body)
{
    FOR_EACH(const Premise, premise, body->premises)
        if (premise->kind == PREMISE_NOT_NEGATIVE
                ? !guard_not_negative(guard, premise->poly)
                : !guard_zero(guard, premise->poly, premise->kind == PREMISE_ZERO))
            return false;
    return true;
}

static bool guard_ranges(Guard *guard, const Range *range)
{
    return !range ||
           (guard_ranges(guard, range->parent) && guard_assumptions(guard, range->assumptions));
}

static void check_order(Proof *proof, Order order)
{
    bool is_linear = false;
    FOR_EACH(const SharedScalar, scalar, proof->scalars) {
        is_linear |= scalar->sharing == SHARE_LINEAR;
        /* The winners of the blocks meet after the loop, when no copy is left to look at. */
        if (scalar->contest && (proof->copies.count || proof->atomics.count))
            proof_refute(proof, VERDICT_DEPENDENT,
                         "a value is carried from one iteration to the next in '%s'",
                         scalar->variable->name->text);
    }
    if (proof->needs_order && (is_linear || order != ORDER_CARRIED))
        proof_refute(proof, VERDICT_DEPENDENT,
                     "its partial results must be combined in order, which needs a plain 'for' "
                     "loop with no second counter");
}

static bool watches_for_nan(const Proof *proof)
{
    FOR_EACH(const SharedScalar, scalar, proof->scalars)
        if (scalar->restarting)
            return true;
    return false;
}

Prover start_proof(Analysis *analysis, const Loop *loop, Order order)
{
    Proof *proof = ARENA_NEW(analysis->arena, Proof);
    proof->guard = guard_new(analysis->unit);
    const Body *body = loop->body;
    if (body->obstacle) {
        proof_refute(proof, VERDICT_UNKNOWN, "%s", body->obstacle);
        proof_note(proof, body->obstacle_at.node, "here");
        return (Prover){analysis, loop, .proof = proof};
    }
    Prover prover = {analysis, loop,
                     order == ORDER_CARRIED ? body->range : body->range->children.items[0], proof,
                     .test = dependence_test_new(analysis, loop, &proof->guard)};
    prover.test.order = order;
    if (!guard_assumptions(&proof->guard, body->range->assumptions))
        proof_refute(proof, VERDICT_UNKNOWN,
                     "it cannot be checked beforehand that its index steps towards its bound");
    else if (!guard_premises(&proof->guard, body))
        proof_refute(
            proof, VERDICT_UNKNOWN,
            "it cannot be checked beforehand that it makes no call that must keep its order");
    else if ((body->has_own_counter || order != ORDER_CARRIED) &&
             !(guard_runs(&proof->guard, prover.unit) && guard_ranges(&proof->guard, prover.unit)))
        proof_refute(proof, VERDICT_UNKNOWN, "its iterations cannot be counted before it starts");
    return prover;
}

void finish_proof(const Prover *prover)
{
    const Analysis *analysis = prover->analysis;
    const Loop *loop = prover->loop;
    const Body *body = loop->body;
    Proof *proof = prover->proof;
    if (!proof->reason)
        check_hazards(analysis, body, proof);
    if (!proof->reason)
        check_order(proof, prover->test.order);
    if (proof->reason)
        return;
    proof->assertions = prover->test.assertions;
    FOR_EACH(const Assertion *const, assertion, body->assertions)
        rest_on(analysis->arena, &proof->assertions, *assertion);
    drop_assumed_checks(&proof->guard, loop, &proof->assertions);
    const bool is_checked = proof->guard.checks.count || watches_for_nan(proof) || proof->skeleton;
    proof->verdict = proof->assertions.count ? VERDICT_ASSERTED
                     : is_checked            ? VERDICT_GUARDED
                                             : VERDICT_INDEPENDENT;
}

typedef void Resolver(Prover *prover);

static Proof *prove(Analysis *analysis, const Loop *loop, Order order, Resolver *resolve)
{
    Prover prover = start_proof(analysis, loop, order);
    if (!prover.proof->reason)
        share_scalars(&prover, NULL);
    if (!prover.proof->reason)
        resolve(&prover);
    finish_proof(&prover);
    return prover.proof;
}

/* Is the body just one counted loop, with the same bounds each time? */
static bool is_perfect_nest(Arena *arena, const Loop *loop)
{
    const Body *body = loop->body;
    if (body->obstacle || body->has_own_counter || body->inductions.count ||
        body->range->children.count != 1)
        return false;
    const Node *inside = loop_statement(loop);
    while (inside->kind == NODE_BLOCK && inside->block.items && !inside->block.items->next)
        inside = inside->block.items;
    const Range *inner = body->range->children.items[0];
    if (!inner->loop || inner->loop->node != inside || !inner->loop->body ||
        inner->loop->body->obstacle || inner->loop->body->has_own_counter)
        return false;
    return inner->is_exact && poly_is_invariant(inner->start) &&
           poly_is_invariant(range_extent(arena, inner));
}

static Proof *if_parallel(Proof *proof)
{
    return is_parallel(proof) ? proof : NULL;
}

void prove_loop(Analysis *analysis, Loop *loop)
{
    loop->proof = prove(analysis, loop, ORDER_CARRIED, resolve_conflicts);
    if (!is_parallel(loop->proof) && !loop->body->assertions.count && holds_fast_transform(loop))
        loop->rehearsed = prove(analysis, loop, ORDER_CARRIED, resolve_by_rehearsal);
    if (!is_perfect_nest(analysis->arena, loop))
        return;
    if (is_parallel(loop->proof))
        loop->collapsed = if_parallel(prove(analysis, loop, ORDER_COLLAPSED, resolve_conflicts));
    else if (loop->proof->conflict[FIRST])
        loop->pipeline = if_parallel(prove(analysis, loop, ORDER_CROSSED, resolve_conflicts));
}
