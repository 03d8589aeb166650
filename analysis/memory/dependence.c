#include "analysis/memory/dependence.h"

#include "analysis/expression.h"
#include "analysis/memory/alias.h"
#include "analysis/memory/flattened.h"

enum { MAX_DIMENSIONS = 16, BASE_BUDGET = 300, TOKENS_PER_HARD_PAIR = 2 };

typedef struct {
    const Access *access[SIDE_COUNT];
    const Range *carrier;
    int count;
    const Poly *subscripts[MAX_DIMENSIONS][SIDE_COUNT]; /* of the dimensions where both are known */
    bool is_opaque;                                     /* some are not */
} Pair;

/* Ways to a proof, from the one that asks least of the run. */
typedef enum { OUTRIGHT, CHECK_STRIDES, PIN_CONSTANTS, ATTEMPT_COUNT } Attempt;

DependenceTest dependence_test_new(const Analysis *analysis, const Loop *loop, Guard *guard)
{
    const TokenRange tokens = loop->node->tokens;
    return (DependenceTest){analysis, guard,
                            BASE_BUDGET + (int)(tokens.end - tokens.begin) / TOKENS_PER_HARD_PAIR};
}

/* Neighbouring bit-fields are one memory location (C11 3.14), and union members share storage. */
static bool fields_are_apart(const Place *a, const Place *b)
{
    const Record *record = a->outer->type->record;
    return !record->is_union && !record->has_anonymous_union &&
           !(a->field->is_bit_field && b->field->is_bit_field);
}

/* Lines the two paths up. False if they part ways at different fields. */
static bool align(Pair *pair)
{
    const Place *a = pair->access[FIRST]->place, *b = pair->access[SECOND]->place;
    pair->is_opaque = a->is_vague || b->is_vague;
    for (int depth = 1; depth <= a->depth && depth <= b->depth; depth++) {
        const Place *step_a = place_prefix(a, depth), *step_b = place_prefix(b, depth);
        if (step_a->field != step_b->field)
            return !step_a->field || !step_b->field || !fields_are_apart(step_a, step_b);
        if (step_a->field)
            continue;
        pair->is_opaque |= !step_a->index || !step_b->index;
        if (step_a->index && step_b->index) {
            pair->subscripts[pair->count][FIRST] = step_a->index;
            pair->subscripts[pair->count++][SECOND] = step_b->index;
        }
    }
    return true;
}

/* c*index + invariants, for a number c */
static bool follows_only(const Poly *poly, const Atom *index)
{
    bool found = false;
    for (const Term *term = poly->terms; term < poly->terms + poly->count; term++)
        for (int i = 0; i < term->degree; i++) {
            if (term->atoms[i]->range && (term->atoms[i] != index || term->degree > 1))
                return false;
            found |= term->atoms[i] == index;
        }
    return found;
}

/* Most pairs are a[i][...] with a[i][...], or a[...][0] with a[...][1], and need no solver. */
static bool is_plainly_apart(const Pair *pair)
{
    for (int d = 0; d < pair->count; d++) {
        const Poly *subscript = pair->subscripts[d][FIRST];
        int64_t distance = 0;
        if (poly_differ_by_constant(subscript, pair->subscripts[d][SECOND], &distance) &&
            (distance ? poly_is_invariant(subscript)
                      : pair->carrier && follows_only(subscript, pair->carrier->index[FIRST])))
            return true;
    }
    return false;
}

static const Poly *difference(Arena *arena, const Pair *pair, int dimension)
{
    const Poly *const *subscripts = pair->subscripts[dimension];
    return poly_subtract(arena, subscripts[FIRST], poly_on_side(arena, subscripts[SECOND], SECOND));
}

/* One side's index is at least a step beyond the other's. */
static bool may_differ(System *system, const Range *carrier)
{
    Arena *arena = system->arena;
    const Poly *gap = poly_subtract(arena, poly_atom(arena, carrier->index[FIRST]),
                                    poly_atom(arena, carrier->index[SECOND]));
    const Poly *step = carrier->parent ? poly_constant(arena, 1) : range_stride(arena, carrier);
    return system_allows(system, poly_subtract(arena, gap, step)) ||
           system_allows(system, poly_subtract(arena, poly_scale(arena, gap, -1), step));
}

static bool pin_all_constants(Guard *guard, const Pair *pair)
{
    bool pinned = true;
    for (Side side = FIRST; side < SIDE_COUNT; side++) {
        for (int d = 0; d < pair->count; d++)
            pinned &= guard_pin_constants(guard, pair->subscripts[d][side]);
        for (const Range *range = pair->access[side]->range; range; range = range->parent)
            pinned &=
                guard_pin_constants(guard, range->start) &&
                guard_pin_constants(guard, range->step) && guard_pin_constants(guard, range->low) &&
                guard_pin_constants(guard, range->high) && guard_pin_constants(guard, range->cap);
    }
    return pinned;
}

static bool attempt_proof(Arena *scratch, Guard *guard, const Pair *pair, Attempt attempt)
{
    System system = {.arena = scratch,
                     .trusted = attempt == PIN_CONSTANTS ? CONSTANT_OVERRIDABLE : CONSTANT_NAMED};
    Unflattening unflattening = {
        .system = &system, .carrier = pair->carrier, .may_assume = attempt == CHECK_STRIDES};
    for (Side side = FIRST; side < SIDE_COUNT; side++)
        system_add_bounds(&system, pair->access[side]->range, side);
    for (int d = 0; d < pair->count; d++)
        add_subscript_equation(&unflattening, difference(scratch, pair, d));
    if (pair->carrier ? may_differ(&system, pair->carrier) : system_may_hold(&system))
        return false;
    return guard_assumptions(guard, unflattening.assumptions) &&
           (attempt != PIN_CONSTANTS || pin_all_constants(guard, pair));
}

static bool is_enclosing_index(const Loop *loop, const Atom *atom)
{
    const Symbol *variable = atom->node ? variable_of(atom->node) : NULL;
    for (loop = loop->parent; loop && variable; loop = loop->parent)
        if (loop->header.index == variable)
            return true;
    return false;
}

/* In a[i] = a[i + offset] the two ranges may well be apart. In a[i] = a[i + 1], or with the index
 * of an enclosing loop for the offset, a check would almost always fail. */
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
            is_offset &= !term->atoms[i]->range;
        }
        found |= is_offset;
    }
    return found;
}

static bool guard_ranges_apart(Arena *scratch, Guard *guard, const Pair *pair, int dimension)
{
    const Poly *gap = difference(scratch, pair, dimension);
    if (!has_free_offset(poly_fold(scratch, gap, CONSTANT_NAMED), pair->access[FIRST]))
        return false;
    const Assumption *assumptions = NULL;
    const Poly *above = poly_offset(scratch, poly_extreme(scratch, gap, LEAST, &assumptions), -1);
    const Poly *below = poly_offset(
        scratch, poly_scale(scratch, poly_extreme(scratch, gap, GREATEST, &assumptions), -1), -1);
    return guard_assumptions(guard, assumptions) && guard_either_not_negative(guard, above, below);
}

static bool prove_apart(Arena *scratch, Guard *guard, const Pair *pair)
{
    const size_t mark = guard->checks.count;
    for (Attempt attempt = OUTRIGHT; attempt < ATTEMPT_COUNT; attempt++) {
        if (attempt_proof(scratch, guard, pair, attempt))
            return true;
        guard->checks.count = mark;
    }
    for (int d = 0; d < pair->count; d++) {
        if (guard_ranges_apart(scratch, guard, pair, d))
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
                if (atom->range && (!atom->range->low || !atom->range->high))
                    return true;
    return false;
}

static PairAnswer test_subscripts(DependenceTest *test, const Pair *pair)
{
    const Access *write = pair->access[FIRST], *other = pair->access[SECOND];
    if (!guard_access(test->guard, write) || !guard_access(test->guard, other))
        return PAIR_OPAQUE;
    if (is_plainly_apart(pair))
        return PAIR_APART;
    if (test->budget-- <= 0)
        return PAIR_OVER_BUDGET;
    Arena scratch = {0};
    const bool is_apart = prove_apart(&scratch, test->guard, pair);
    arena_free(&scratch);
    if (is_apart)
        return PAIR_APART;
    return pair->is_opaque || has_unknown_bounds(pair) ? PAIR_OPAQUE : PAIR_MEETS;
}

PairAnswer test_pair(DependenceTest *test, const Access *write, const Access *other,
                     const Range *carrier)
{
    if (!base_equal(write->place->base, other->place->base)) {
        if (never_alias(test->analysis, write, other))
            return PAIR_APART;
        return guard_no_overlap(test->guard, write, other) ? PAIR_APART : PAIR_MAY_ALIAS;
    }
    /* A value read from an invariant place has been taken as invariant, so it must not be written
     * even by the iteration that reads it. */
    const bool is_trusted_read = !other->writes && place_is_invariant(other->place);
    Pair pair = {.access = {write, other},
                 .carrier = is_trusted_read || !other->range ? NULL : carrier};
    return align(&pair) ? test_subscripts(test, &pair) : PAIR_APART;
}
