#include "analysis/proof.h"

#include "analysis/scalars/sharing.h"
#include "ast/print.h"

const char *verdict_name(Verdict verdict)
{
    static const char *const names[] = {"independent", "guarded", "asserted", "dependent",
                                        "unknown"};
    return names[verdict];
}

void proof_refute(Proof *proof, Verdict verdict, const char *format, ...)
{
    Text text = text_new(proof->guard.arena);
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&text, format, arguments);
    va_end(arguments);
    proof->verdict = verdict;
    proof->reason = text.bytes;
}

void proof_note(Proof *proof, const Node *node, const char *text)
{
    if (node)
        VEC_PUSH(proof->guard.arena, proof->notes, (ProofNote){node, text});
}

static void refute_aliasing(Proof *proof, const Access *write, const Access *other,
                            const char *written, const char *touched)
{
    if (write->place->base.kind == BASE_UNKNOWN)
        proof_refute(
            proof, VERDICT_UNKNOWN,
            "'%s' is written through a pointer that changes between iterations, and two such "
            "pointers may be equal; one flat array would help",
            written);
    else if (other->place->base.kind == BASE_UNKNOWN)
        proof_refute(
            proof, VERDICT_UNKNOWN,
            "'%s' is reached through a pointer that changes between iterations, and may be "
            "'%s'; one flat array would help",
            touched, written);
    else
        proof_refute(
            proof, VERDICT_UNKNOWN,
            "'%s' and '%s' may overlap, and their extents cannot be checked before the loop; "
            "'restrict' parameters would help",
            written, touched);
}

void refute_pair(const Unit *unit, Proof *proof, PairAnswer answer, const Access *write,
                 const Access *other)
{
    const char *written = print_excerpt(unit, write->node),
               *touched = print_excerpt(unit, other->node);
    const bool is_alone = place_equal(write->place, other->place) || write->node == other->node;
    if (answer == PAIR_OVER_BUDGET) {
        proof_refute(proof, VERDICT_UNKNOWN, "it has too many pairs of accesses to compare");
        return;
    }
    if (answer == PAIR_MAY_ALIAS)
        refute_aliasing(proof, write, other, written, touched);
    else if (answer == PAIR_OPAQUE && is_alone)
        proof_refute(proof, VERDICT_UNKNOWN,
                     "'%s' may be the same element in two iterations: its subscript, or a bound, "
                     "is not affine",
                     written);
    else if (answer == PAIR_OPAQUE)
        proof_refute(proof, VERDICT_UNKNOWN,
                     "'%s' and '%s' may be the same element: a subscript or a bound is not affine",
                     written, touched);
    else if (is_alone)
        proof_refute(proof, VERDICT_DEPENDENT, "different iterations can write the same '%s'",
                     written);
    else
        proof_refute(proof, VERDICT_DEPENDENT, "'%s' in one iteration can be '%s' in another",
                     written, touched);
    proof_note(proof, write->node, "written here");
    if (other->node != write->node)
        proof_note(proof, other->node, other->writes ? "also written here" : "read here");
}

static void test_accesses(const Analysis *analysis, const Loop *loop, Proof *proof)
{
    const Body *body = loop->body;
    DependenceTest test = dependence_test_new(analysis, loop, &proof->guard);
    FOR_EACH(const Access, write, body->accesses) {
        if (!write->writes)
            continue;
        FOR_EACH(const Access, other, body->accesses) {
            const bool is_one_scalar = write->names_scalar && other->names_scalar &&
                                       base_equal(write->place->base, other->place->base);
            if (is_one_scalar || (other->writes && other < write))
                continue;
            const PairAnswer answer = test_pair(&test, write, other, body->range);
            if (answer != PAIR_APART) {
                refute_pair(analysis->unit, proof, answer, write, other);
                return;
            }
        }
    }
}

void check_hazards(const Analysis *analysis, const Body *body, Proof *proof)
{
    const Hazards *hazards = &analysis->hazards;
    if (body->math_call && hazards->errno_read) {
        proof_refute(proof, VERDICT_UNKNOWN,
                     "'%s' may set errno, which the program reads, and each thread has its own",
                     print_excerpt(analysis->unit, body->math_call));
        proof_note(proof, hazards->errno_read, "errno is read here");
    } else if (body->float_operation && hazards->float_environment) {
        proof_refute(
            proof, VERDICT_UNKNOWN,
            "the program uses the floating-point environment, and each thread has its own");
        proof_note(proof, hazards->float_environment, "it is used here");
    }
}

Proof *prove_loop(Analysis *analysis, const Loop *loop)
{
    Proof *proof = ARENA_NEW(analysis->arena, Proof);
    proof->guard = guard_new(analysis->unit);
    const Body *body = loop->body;
    if (body->obstacle) {
        proof_refute(proof, VERDICT_UNKNOWN, "%s", body->obstacle);
        proof_note(proof, body->obstacle_node, "here");
        return proof;
    }
    if (!guard_assumptions(&proof->guard, body->range->assumptions))
        proof_refute(proof, VERDICT_UNKNOWN,
                     "it cannot be checked beforehand that its index steps towards its bound");
    if (!proof->reason)
        share_scalars(analysis, loop, proof);
    if (!proof->reason)
        test_accesses(analysis, loop, proof);
    if (!proof->reason)
        check_hazards(analysis, body, proof);
    if (!proof->reason)
        proof->verdict = proof->guard.checks.count ? VERDICT_GUARDED : VERDICT_INDEPENDENT;
    return proof;
}
