#include "analysis/normal/separable.h"

#include "analysis/memory/footprint.h"
#include "analysis/normal/statements/update.h"
#include "analysis/normal/triangle.h"
#include "analysis/scalars/flow.h"
#include "ast/print.h"

typedef struct {
    const NormalNest *nest;
    const NormalStatement *replaced;
    bool is_in_place;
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
    return (Access){.place = normal_place(nest, node),
                    .node = node,
                    .range = statement->range,
                    .writes = node == node_strip(statement->target)};
}

/* Two statements are to run one after the other. So a loop round both must not bring them to one
 * element in different iterations. */
static void keep_in_order(Prover *prover, const Access *write, const Access *other)
{
    if (!base_equal(write->place->base, other->place->base))
        return;
    if (place_scalar(write->place))
        proof_refute(prover->proof, VERDICT_DEPENDENT, "'%s' is used while it is still changing",
                     base_text(write->place->base));
    for (const Range *range = write->range; range; range = range->parent)
        if (range_encloses(range, other->range))
            require_apart(prover, write, other, range);
}

/* Each loop of a statement either selects its element, or is one that it sums over. */
static void check_target(Prover *prover, const NormalStatement *statement)
{
    const NormalNest *nest = prover->nest;
    const Access write = access_in(nest, statement, statement->target);
    for (const Range *range = statement->range; range; range = range->parent)
        if (place_mentions(write.place, range))
            require_apart(prover, &write, &write, range);
    if (can_be_reordered(nest, statement) && !is_reduction(nest, statement))
        proof_refute(prover->proof, VERDICT_DEPENDENT,
                     "what '%s' ends up as depends on the order of the iterations",
                     print_excerpt(prover->test.analysis->unit, statement->target));
    for (const NormalStatement *other = nest->statements.items; other < statement; other++) {
        const Access earlier = access_in(nest, other, other->target);
        if (!share_a_reduction(nest, other, statement))
            keep_in_order(prover, &earlier, &write);
    }
}

/* Is it b[k][j], for k > i, in a statement that writes b[i][j] with i going up? Then it sees the
 * old value. The row must be among those written, which are shown to lie apart. */
static bool reads_later_row(Prover *prover, const NormalStatement *statement, const Place *read)
{
    Arena *arena = prover->test.analysis->arena;
    for (const Range *later = statement->range; later; later = later->parent) {
        const Range *rows = bound_leader(arena, later, later->low);
        const Poly *row = rows ? poly_atom(arena, rows->index[FIRST]) : NULL;
        int64_t lead = 0;
        if (rows && rows->counts_up && poly_differ_by_constant(later->low, row, &lead) &&
            lead > 0 && !place_mentions(read, rows) &&
            place_equal(place_substitute(arena, read, later->index[FIRST], row),
                        normal_place(prover->nest, statement->target)))
            return guard_not_negative(&prover->proof->guard,
                                      poly_subtract(arena, rows->high, later->high));
    }
    return false;
}

/* Of its own array, a statement may read its own element, and elements that it never writes. One
 * that stays a loop may also meet itself within an iteration, as c[j][i] = c[i][j] does. */
static void check_reads(Prover *prover, const NormalStatement *statement, const Node *node)
{
    const NormalNest *nest = prover->nest;
    if (node == node_strip(node) && normal_place(nest, node) &&
        !is_same_lvalue(nest, statement->target, node)) {
        const Access read = access_in(nest, statement, node);
        const bool sees_old_value = prover->is_in_place && statement == prover->replaced &&
                                    reads_later_row(prover, statement, read.place);
        FOR_EACH(const NormalStatement, other, nest->statements) {
            const Access write = access_in(nest, other, other->target);
            if (sees_old_value && other >= statement &&
                is_same_lvalue(nest, statement->target, other->target))
                continue;
            if (other != statement || (prover->replaced && statement != prover->replaced))
                keep_in_order(prover, &write, &read);
            else if (base_equal(write.place->base, read.place->base))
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
            const bool is_trusted = !other->writes && !other->names_scalar &&
                                    place_is_invariant(other->place) &&
                                    !place_equal(write->place, other->place);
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
            const bool has_own_counter = loop == nest->loop && loop->body->has_own_counter;
            is_inside |= loop->header.index == use->variable && !has_own_counter &&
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
        if (!(*use)->first_write || map_get(&nest->place_of_variable, variable) ||
            !is_live_after(analysis, variable, nest->loop))
            continue;
        if (!is_only_an_index(nest, *use))
            proof_refute(proof, VERDICT_DEPENDENT, "the temporary '%s' may be read after the nest",
                         variable->name->text);
        VEC_PUSH(analysis->arena, proof->scalars,
                 (SharedScalar){variable, SHARE_LAST_VALUE, .reduction = REDUCE_NONE});
    }
}

static bool is_in_triangle(const Range *range)
{
    return !range_is_rectangular(range) || (range->parent && is_in_triangle(range->parent));
}

/* Some rows of a triangle may be empty, but not all. */
static bool guard_ever_runs(Guard *guard, const Range *range)
{
    if (!is_in_triangle(range))
        return guard_runs(guard, range);
    return range->is_certain && guard_assumptions(guard, range->entry_assumptions) &&
           guard_not_negative(guard, widest_extent(guard->arena, range));
}

Proof *prove_separable(Analysis *analysis, const NormalNest *nest, const NormalStatement *replaced,
                       bool is_in_place)
{
    Proof *proof = ARENA_NEW(analysis->arena, Proof);
    proof->guard = guard_new(analysis->unit);
    Prover prover = {nest, replaced, is_in_place,
                     dependence_test_new(analysis, nest->loop, &proof->guard), proof};
    FOR_EACH(const Range *const, range, nest->ranges)
        if (!guard_ever_runs(&proof->guard, *range) ||
            !guard_assumptions(&proof->guard, (*range)->assumptions))
            proof_refute(proof, VERDICT_UNKNOWN,
                         "one of its loops never runs, or that cannot be checked beforehand");
    if (!guard_assumptions(&proof->guard, nest->assumptions))
        proof_refute(proof, VERDICT_UNKNOWN,
                     "it cannot be checked beforehand that its counters do not wrap round");
    check_scalars(analysis, nest, proof);
    FOR_EACH(const Range *const, range, nest->ranges)
        if (proof->scalars.count && !range_is_rectangular(*range))
            proof_refute(proof, VERDICT_UNKNOWN, "it is triangular, and '%s' may be read after it",
                         proof->scalars.items[0].variable->name->text);
    FOR_EACH(const NormalStatement, statement, nest->statements) {
        check_reads(&prover, statement, statement->value);
        check_target(&prover, statement);
    }
    check_other_memory(&prover);
    proof->assertions = prover.test.assertions;
    check_hazards(analysis, nest->loop->body, proof);
    if (!proof->reason)
        proof->verdict = VERDICT_GUARDED;
    return proof;
}
