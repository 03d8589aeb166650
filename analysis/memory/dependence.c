#include "analysis/memory/dependence.h"

#include "analysis/assertions/trusted.h"
#include "analysis/expression.h"
#include "analysis/memory/footprint.h"
#include "analysis/memory/overlap.h"
#include "analysis/memory/pair.h"
#include "analysis/memory/tables.h"

enum { BASE_BUDGET = 300, TOKENS_PER_HARD_PAIR = 2 };

/* Ways to a proof, from the one that asks least of the run. */
typedef enum {
    OUTRIGHT,
    CHECK_STRIDE,
    CHECK_ROW_LENGTHS,
    PIN_CONSTANTS,
    ASSUMED,
    ATTEMPT_COUNT
} Attempt;

DependenceTest dependence_test_new(const Analysis *analysis, const Loop *loop, Guard *guard)
{
    size_t tokens = loop->node->tokens.end - loop->node->tokens.begin;
    FOR_EACH(const Function *const, callee, loop->body->callees)
        tokens += (*callee)->node->tokens.end - (*callee)->node->tokens.begin;
    return (DependenceTest){analysis, loop, guard,
                            .budget = BASE_BUDGET + (int)tokens / TOKENS_PER_HARD_PAIR};
}

static bool pin_all_constants(Guard *guard, const Pair *pair)
{
    bool pinned = true;
    for (Side side = FIRST; side < SIDE_COUNT; side++) {
        for (int d = 0; d < pair->count; d++)
            pinned &= guard_pin_constants(guard, pair->subscripts[d][side]);
        for (const Assumption *fact = pair->access[side]->facts; fact; fact = fact->next)
            pinned &= guard_pin_constants(guard, fact->poly);
        for (const Range *range = pair->access[side]->range; range; range = range->parent)
            pinned &=
                guard_pin_constants(guard, range->start) &&
                guard_pin_constants(guard, range->step) && guard_pin_constants(guard, range->low) &&
                guard_pin_constants(guard, range->high) && guard_pin_constants(guard, range->cap);
    }
    return pinned;
}

static bool attempt_proof(Arena *scratch, DependenceTest *test, const Pair *pair, Attempt attempt)
{
    System system = {.arena = scratch,
                     .trusted = attempt == PIN_CONSTANTS ? CONSTANT_OVERRIDABLE : CONSTANT_NAMED};
    if (attempt == ASSUMED && !system_add_assumed(&system, test->loop, NULL, NULL))
        return false;
    const Assumption *assumptions = system_add_pair(&system, pair, attempt == CHECK_ROW_LENGTHS);
    if (pair_may_meet(&system, pair))
        return false;
    if (attempt == ASSUMED)
        system_add_assumed(&system, test->loop, &test->assertions, test->guard->arena);
    return guard_assumptions(test->guard, assumptions) &&
           (attempt != PIN_CONSTANTS || pin_all_constants(test->guard, pair));
}

bool is_enclosing_index(const Loop *loop, const Atom *atom)
{
    const Symbol *variable = atom->node ? variable_of(atom->node) : NULL;
    for (loop = loop->parent; loop && variable; loop = loop->parent)
        if (loop->header.index == variable)
            return true;
    return false;
}

static bool is_in_stride(const Poly *poly, const Atom *atom)
{
    for (const Term *term = poly->terms; term < poly->terms + poly->count; term++) {
        bool has_atom = false, has_index = false;
        for (int i = 0; i < term->degree; i++) {
            has_atom |= term->atoms[i] == atom;
            has_index |= term->atoms[i]->range != NULL;
        }
        if (has_atom && has_index)
            return true;
    }
    return false;
}

/* In a[i] = a[i + offset] the two ranges may well be apart. In a[i] = a[i + 1], or with a row's
 * length or the index of an enclosing loop for the offset, a check would almost always fail. */
static bool has_free_offset(const Poly *difference, const Access *access)
{
    const Range *outermost = access->range;
    while (outermost && outermost->parent)
        outermost = outermost->parent;
    bool found = false;
    for (int t = 0; difference && outermost && t < difference->count; t++) {
        const Term *term = &difference->terms[t];
        bool is_offset = term->degree > 0;
        for (int i = 0; i < term->degree; i++) {
            if (is_enclosing_index(outermost->loop, term->atoms[i]))
                return false;
            is_offset &= !term->atoms[i]->range && !is_in_stride(difference, term->atoms[i]);
        }
        found |= is_offset;
    }
    return found;
}

static bool is_in_bounds(const Access *access, const Atom *atom)
{
    for (const Range *range = access->range; range; range = range->parent)
        if ((range->low && poly_mentions(range->low, atom)) ||
            (range->high && poly_mentions(range->high, atom)) ||
            (!range->parent && is_enclosing_index(range->loop, atom)))
            return true;
    return false;
}

/* Rows i and k of an elimination never coincide, but its innermost loop cannot see that. */
static bool compares_enclosing_index(const Access *access, const Poly *gap)
{
    const Range *outermost = access->range;
    while (outermost && outermost->parent)
        outermost = outermost->parent;
    bool has_index = false, has_two = false;
    const Atom *first = NULL;
    FOR_EACH_ATOM(atom, gap) {
        if (atom->range || atom->constancy != NOT_CONSTANT || !outermost)
            continue;
        has_index |= is_enclosing_index(outermost->loop, atom);
        has_two |= first && first != atom;
        first = first ? first : atom;
    }
    return has_index && has_two;
}

bool meeting_hangs_on_unknown(const Access *write, const Access *other)
{
    Pair pair = {.access = {write, other}};
    Arena scratch = {0};
    bool found = false;
    for (int d = pair_align(&pair) ? pair.count : 0; d-- > 0;) {
        const Poly *gap = pair_difference(&scratch, &pair, d);
        if (!gap)
            continue;
        found |= compares_enclosing_index(write, gap);
        FOR_EACH_ATOM(atom, gap)
            found |= !atom->range && atom->constancy == NOT_CONSTANT && !is_in_stride(gap, atom) &&
                     !is_in_bounds(write, atom) && !is_in_bounds(other, atom);
    }
    arena_free(&scratch);
    return found;
}

/* In a[i] = a[n - i] for i < n, the ranges are apart only if there is no second iteration. */
static bool allows_two_iterations(Arena *scratch, const Pair *pair, const Poly *check)
{
    const Poly *extent = pair->carrier ? range_extent(scratch, pair->carrier) : NULL;
    if (!check || !poly_is_invariant(extent))
        return true;
    System system = {.arena = scratch, .trusted = CONSTANT_NAMED};
    system_add_not_negative(&system, poly_offset(scratch, extent, -1));
    return system_allows(&system, check);
}

static bool guard_ranges_apart(Arena *scratch, Guard *guard, const Pair *pair, int dimension)
{
    const Poly *gap = pair_difference(scratch, pair, dimension);
    if (!has_free_offset(poly_fold(scratch, gap, CONSTANT_NAMED), pair->access[FIRST]))
        return false;
    const Assumption *assumptions = NULL;
    const Poly *above = poly_offset(scratch, poly_extreme(scratch, gap, LEAST, &assumptions), -1);
    const Poly *below = poly_offset(
        scratch, poly_scale(scratch, poly_extreme(scratch, gap, GREATEST, &assumptions), -1), -1);
    if (!allows_two_iterations(scratch, pair, above) &&
        !allows_two_iterations(scratch, pair, below))
        return false;
    return guard_assumptions(guard, assumptions) && guard_either_not_negative(guard, above, below);
}

/* x[i * inc] is a different element each time, whichever way it goes. */
static bool guard_stride(Arena *scratch, Guard *guard, const Pair *pair)
{
    const Range *carrier = pair->order == ORDER_CARRIED ? pair->carrier : NULL;
    for (int d = 0; d < pair->count && carrier; d++) {
        const Poly *subscript = pair->subscripts[d][FIRST];
        const Poly *stride = poly_coefficient(scratch, subscript, carrier->index[FIRST]);
        const Poly *rest =
            poly_substitute(scratch, subscript, carrier->index[FIRST], poly_constant(scratch, 0));
        if (poly_equal(subscript, pair->subscripts[d][SECOND]) && poly_is_invariant(stride) &&
            poly_is_invariant(rest) && !poly_is_zero(stride))
            return guard_zero(guard, stride, false);
    }
    return false;
}

static bool prove_apart(Arena *scratch, DependenceTest *test, const Pair *pair)
{
    Guard *guard = test->guard;
    const size_t mark = guard->checks.count;
    for (Attempt attempt = OUTRIGHT; attempt < ATTEMPT_COUNT; attempt++) {
        if ((attempt == CHECK_STRIDE && guard_stride(scratch, guard, pair)) ||
            (attempt != CHECK_STRIDE && attempt_proof(scratch, test, pair, attempt)))
            return true;
        guard->checks.count = mark;
    }
    if (prove_by_tables(scratch, test, pair))
        return true;
    guard->checks.count = mark;
    for (int d = 0; d < pair->count; d++) {
        test->compares_ranges = guard_ranges_apart(scratch, guard, pair, d);
        if (test->compares_ranges)
            return true;
        guard->checks.count = mark;
    }
    return false;
}

static bool has_unknown_bounds(const Pair *pair)
{
    for (int d = 0; d < pair->count; d++)
        for (Side side = FIRST; side < SIDE_COUNT; side++)
            FOR_EACH_ATOM(atom, pair->subscripts[d][side])
                if (atom->range &&
                    (atom->range->is_value || !poly_follows_indices(atom->range->low) ||
                     !poly_follows_indices(atom->range->high)))
                    return true;
    return false;
}

static PairAnswer test_subscripts(DependenceTest *test, const Pair *pair)
{
    const Access *write = pair->access[FIRST], *other = pair->access[SECOND];
    if (!guard_access(test->guard, write) || !guard_access(test->guard, other))
        return PAIR_OPAQUE;
    if (pair_is_plainly_apart(pair))
        return PAIR_APART;
    if (test->budget-- <= 0)
        return PAIR_OVER_BUDGET;
    Arena scratch = {0};
    const bool is_apart = prove_apart(&scratch, test, pair);
    arena_free(&scratch);
    if (is_apart)
        return PAIR_APART;
    return pair->is_opaque || has_unknown_bounds(pair) ? PAIR_OPAQUE : PAIR_MEETS;
}

PairAnswer test_pair(DependenceTest *test, const Access *write, const Access *other,
                     const Range *carrier)
{
    /* A value read from an invariant place may have been taken as invariant, so it must not be
     * written even by the iteration that reads it. */
    const bool is_trusted_read = !other->writes && place_is_invariant(other->place);
    Pair pair = {.access = {write, other},
                 .carrier = is_trusted_read || !other->range || !write->range ? NULL : carrier,
                 .order = test->order};
    test->compares_ranges = false;
    if (!base_equal(write->place->base, other->place->base))
        return prove_bases_apart(test, &pair) ? PAIR_APART : PAIR_MAY_ALIAS;
    const PairAnswer answer = pair_align(&pair) ? test_subscripts(test, &pair) : PAIR_APART;
    if (answer == PAIR_APART && write->place->base.kind == BASE_ROWS &&
        !prove_rows_apart(test, &pair))
        return PAIR_MAY_ALIAS;
    return answer;
}
