#include "analysis/normal/separable.h"

#include "analysis/memory/footprint.h"
#include "analysis/scalars/flow.h"

typedef struct {
    const NormalNest *nest;
    DependenceTest test;
    Proof *proof;
} Prover;

static void require_apart(Prover *prover, const Access *write, const Access *other,
                          const Range *carrier)
{
    if (prover->proof->reason)
        return;
    const PairAnswer answer = test_pair(&prover->test, write, other, carrier);
    if (answer != PAIR_APART)
        refute_pair(prover->test.analysis, prover->proof, answer, write, other);
}

static Access access_in(const NormalNest *nest, const NormalStatement *statement, const Node *node)
{
    node = node_strip(node);
    return (Access){.place = map_get(&nest->place_of_node, node),
                    .node = node,
                    .range = statement->range,
                    .writes = node == node_strip(statement->target)};
}

static bool selects_element(const Place *place, const Range *range)
{
    for (; place->outer; place = place->outer)
        if (!place->field && (!place->index || poly_mentions(place->index, range->index[FIRST])))
            return true;
    return place->is_vague;
}

/* A loop round both statements must not bring them to one element in different iterations. Nor may
 * a loop in one statement's subscripts; its other loops are the ones that it sums over. */
static void check_targets(Prover *prover, const NormalStatement *first,
                          const NormalStatement *second)
{
    const Access a = access_in(prover->nest, first, first->target),
                 b = access_in(prover->nest, second, second->target);
    for (const Range *range = first->range; range; range = range->parent)
        if (first == second ? selects_element(a.place, range)
                            : range_encloses(range, second->range))
            require_apart(prover, &a, &b, range);
}

/* Of the written array, a statement may read its own element, and elements that nobody writes. */
static void check_reads(Prover *prover, const NormalStatement *statement, const Node *node)
{
    const NormalNest *nest = prover->nest;
    const Place *place = map_get(&nest->place_of_node, node),
                *own = access_in(nest, statement, statement->target).place;
    if (place && base_equal(place->base, own->base) && !place_equal(place, own)) {
        const Access read = access_in(nest, statement, node);
        FOR_EACH(const NormalStatement, other, nest->statements) {
            const Access write = access_in(nest, other, other->target);
            require_apart(prover, &write, &read, NULL);
        }
    }
    FOR_EACH_CHILD(child, node)
        check_reads(prover, statement, child);
}

static void check_other_memory(Prover *prover)
{
    const Body *body = prover->nest->loop->body;
    FOR_EACH(const Access, write, body->accesses) {
        if (!guard_access(&prover->proof->guard, write))
            proof_refute(prover->proof, VERDICT_UNKNOWN,
                         "it cannot be checked beforehand that its subscripts do not wrap round");
        FOR_EACH(const Access, other, body->accesses) {
            /* A value that a bound or a subscript rests on may lie in the written array itself. */
            const bool is_trusted =
                !other->writes && !other->names_scalar && place_is_invariant(other->place);
            if (write->writes &&
                (is_trusted || !base_equal(write->place->base, other->place->base)))
                require_apart(prover, write, other, NULL);
        }
    }
}

static bool is_only_an_index(const NormalNest *nest, const ScalarUse *use)
{
    FOR_EACH(const Node *const, name, use->uses) {
        bool is_inside = false;
        FOR_EACH(const Range *const, range, nest->ranges) {
            const Loop *loop = (*range)->loop;
            is_inside |= loop->header.index == use->variable &&
                         (*name)->tokens.begin >= loop->node->tokens.begin &&
                         (*name)->tokens.begin < loop->node->tokens.end;
        }
        if (!is_inside)
            return false;
    }
    return true;
}

static void check_scalars(Analysis *analysis, const NormalNest *nest, Proof *proof)
{
    FOR_EACH(ScalarUse *const, use, nest->loop->body->scalars) {
        const Symbol *variable = (*use)->variable;
        if (!(*use)->first_write || !is_live_after(analysis, variable, nest->loop))
            continue;
        if (!is_only_an_index(nest, *use))
            proof_refute(proof, VERDICT_DEPENDENT, "the temporary '%s' may be read after the nest",
                         variable->name->text);
        VEC_PUSH(analysis->arena, proof->scalars,
                 (SharedScalar){variable, SHARE_LAST_VALUE, .reduction = REDUCE_NONE});
    }
}

Proof *prove_separable(Analysis *analysis, const NormalNest *nest)
{
    Proof *proof = ARENA_NEW(analysis->arena, Proof);
    proof->guard = guard_new(analysis->unit);
    Prover prover = {nest, dependence_test_new(analysis, nest->loop, &proof->guard), proof};
    FOR_EACH(const Range *const, range, nest->ranges)
        if (!guard_runs(&proof->guard, *range) ||
            !guard_assumptions(&proof->guard, (*range)->assumptions))
            proof_refute(proof, VERDICT_UNKNOWN,
                         "one of its loops never runs, or that cannot be checked beforehand");
    check_scalars(analysis, nest, proof);
    FOR_EACH(const NormalStatement, statement, nest->statements) {
        check_reads(&prover, statement, statement->value);
        for (const NormalStatement *other = nest->statements.items; other <= statement; other++)
            check_targets(&prover, other, statement);
    }
    check_other_memory(&prover);
    proof->assertions = prover.test.assertions;
    check_hazards(analysis, nest->loop->body, proof);
    if (!proof->reason)
        proof->verdict = VERDICT_GUARDED;
    return proof;
}
