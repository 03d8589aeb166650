/* Can the first pass run on any data at all? If an overlap shows only after it, it may have read
 * elements that the loop would have written first, and those may hold anything. */
#include "analysis/running/checker.h"
#include "ast/fold.h"

static bool is_integer_division(const Node *node)
{
    if (node->kind == NODE_BINARY)
        return (node->op == TOKEN_SLASH || node->op == TOKEN_PERCENT) &&
               type_is_integer(node->type);
    return node->kind == NODE_ASSIGN &&
           (node->op == TOKEN_SLASH_ASSIGN || node->op == TOKEN_PERCENT_ASSIGN) &&
           type_is_integer(node->type);
}

static bool is_made_in_every_iteration(const Loop *loop, const Node *node)
{
    const Node *statement = step_holding(node);
    if (statement->kind == NODE_INIT_DECLARATOR)
        statement = statement->parent;
    return !loop->has_continue && is_unconditional(node) &&
           (statement == loop_statement(loop) || statement->parent == loop_statement(loop));
}

static bool is_plain_number(const Node *node)
{
    int64_t value = 0;
    return fold_integer(node, &value) && value > 0;
}

/* Nothing is known here of a helper's parameters. */
static bool helper_may_fault(const Node *node)
{
    if (node_is_loop(node) || (is_integer_division(node) && !is_plain_number(node->kids[1])))
        return true;
    FOR_EACH_CHILD(child, node)
        if (helper_may_fault(child))
            return true;
    return false;
}

/* INT_MIN / -1 traps too. A dividend that was promoted from a narrower type is never that small. */
static bool may_overflow(const Node *division)
{
    const Type *dividend = division->kids[0]->type;
    const Type *type = type_common(dividend, division->kids[1]->type);
    return !type->is_unsigned && dividend->bits >= type->bits;
}

/* Notes that a check must keep the divisor from being -1. False if none can. */
static bool note_divisor(Checker *checker, const Node *divisor)
{
    Arena *arena = checker->prover.analysis->arena;
    FOR_EACH(Atom *const, atom, checker->prover.loop->body->invariants)
        if ((*atom)->text && !(*atom)->may_trap && (*atom)->node &&
            node_equal((*atom)->node, divisor)) {
            VEC_PUSH(arena, checker->signed_divisors, poly_atom(arena, *atom));
            return true;
        }
    return false;
}

/* A divisor that the loop itself is sure to use is not zero. */
static bool division_may_fault(Checker *checker, const Finder *finder, const Node *division)
{
    const Node *divisor = division->kids[1];
    if (is_plain_number(divisor))
        return false;
    return !stays_the_same(finder, divisor) ||
           !is_made_in_every_iteration(finder->loop, division) ||
           (may_overflow(division) && !note_divisor(checker, divisor));
}

static bool text_may_fault(Checker *checker, const Finder *finder, const Node *node)
{
    if (map_get(&finder->sum->first_pass, node)) {
        if (is_integer_division(node) && division_may_fault(checker, finder, node))
            return true;
        if (node->kind == NODE_CALL)
            FOR_EACH(const Function *const, callee, finder->loop->body->callees)
                if (helper_may_fault((*callee)->node))
                    return true;
    }
    FOR_EACH_CHILD(child, node)
        if (text_may_fault(checker, finder, child))
            return true;
    return false;
}

/* Is it run in full in each iteration, whatever the data? */
static bool is_fixed(const Range *range, const Range *outermost)
{
    for (; range && range != outermost; range = range->parent)
        if (!range->is_certain || !range->is_exact || !poly_follows_indices(range->low) ||
            !poly_follows_indices(range->high))
            return false;
    return true;
}

static bool are_inner_loops_counted(const Range *outer)
{
    FOR_EACH(const Range *const, range, outer->children)
        if (!poly_follows_indices((*range)->low) || !poly_follows_indices((*range)->high) ||
            !are_inner_loops_counted(*range))
            return false;
    return true;
}

/* It is if the loop itself is sure to touch that place. */
static bool is_valid_address(const Body *body, const Access *access)
{
    const Place *place = access->place;
    if (place->base.kind == BASE_OBJECT && place_is_invariant(place))
        return true;
    FOR_EACH(const Access, sure, body->accesses)
        if (sure->is_certain && is_fixed(sure->range, body->range) &&
            place_follows_indices(place) && place_equal(sure->place, place))
            return true;
    return false;
}

bool first_pass_may_fault(Checker *checker, const Finder *finder)
{
    const Body *body = finder->loop->body;
    FOR_EACH(const Touch, touch, checker->touches)
        if (touch->is_in_first_pass && !is_valid_address(body, touch->access))
            return true;
    return !are_inner_loops_counted(body->range) ||
           text_may_fault(checker, finder, loop_statement(finder->loop));
}

bool guard_divisors(Checker *checker)
{
    Guard *guard = checker->early.guard;
    if (checker->needs_true_inputs || !checker->sum->late_guard.checks.count)
        return true; /* the first pass reads only what the loop does */
    FOR_EACH(const Poly *const, divisor, checker->signed_divisors)
        if (!guard_zero(guard, poly_offset(guard->arena, *divisor, 1), false))
            return false;
    return true;
}
