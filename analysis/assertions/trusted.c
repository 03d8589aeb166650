#include "analysis/assertions/trusted.h"

#include <string.h>

/* The operand has no blanks, and the text may also have parentheses round it. */
static bool is_spelt(const char *operand, const char *text)
{
    if (!text)
        return false;
    const bool is_wrapped = *text == '(' && *operand != '(';
    for (text += is_wrapped; *operand; operand++, text++) {
        text += strspn(text, " \t");
        if (*text != *operand)
            return false;
    }
    return strcmp(text, is_wrapped ? ")" : "") == 0;
}

static bool has_operand(const Assertion *assertion, const char *text)
{
    FOR_EACH(const char *const, operand, assertion->operands)
        if (is_spelt(*operand, text))
            return true;
    return false;
}

const Assertion *find_assertion(const Loop *loop, AssertionKind kind, const char *operand)
{
    FOR_EACH(const Assertion *const, assertion, loop->assertions)
        if ((*assertion)->kind == kind && (!operand || has_operand(*assertion, operand)))
            return *assertion;
    return NULL;
}

bool names_base(const Assertion *assertion, Base base)
{
    return base_key(base) && !base.is_hidden && has_operand(assertion, base_text(base));
}

void rest_on(Arena *arena, Assertions *used, const Assertion *assertion)
{
    FOR_EACH(const Assertion *, old, *used)
        if (*old == assertion)
            return;
    VEC_PUSH(arena, *used, assertion);
}

static const Poly *read_factor(Arena *arena, const Body *body, const char *factor)
{
    FOR_EACH(Atom *const, atom, body->invariants)
        if (type_is_integer((*atom)->type) && is_spelt(factor, (*atom)->text))
            return poly_atom(arena, *atom);
    return NULL;
}

/* NULL if it mentions what the loop does not use. */
static const Poly *read_sum(Arena *arena, const Body *body, const AssumedSum *sum)
{
    const Poly *poly = poly_constant(arena, 0);
    FOR_EACH(const AssumedTerm, term, *sum) {
        const Poly *product = poly_constant(arena, term->coefficient);
        FOR_EACH(const char *const, factor, term->factors)
            product = poly_multiply(arena, product, read_factor(arena, body, *factor));
        poly = poly_add(arena, poly, product);
    }
    return poly;
}

bool system_add_assumed(System *system, const Loop *loop, Assertions *used, Arena *arena)
{
    const size_t count = system->constraints.count;
    FOR_EACH(const Assertion *const, assertion, loop->assertions)
        FOR_EACH(const AssumedSum, sum, (*assertion)->sums) {
            const Poly *poly = read_sum(system->arena, loop->body, sum);
            system_add_not_negative(system, poly);
            if (poly && used)
                rest_on(arena, used, *assertion);
        }
    return system->constraints.count > count;
}

static bool is_implied(System *system, const Check *check)
{
    Arena *arena = system->arena;
    const Poly *negated = poly_scale(arena, check->poly, -1);
    switch (check->kind) {
    case CHECK_NOT_NEGATIVE:
    case CHECK_EITHER:
        return system_implies(system, check->poly) || system_implies(system, check->other);
    case CHECK_ZERO:
        return system_implies(system, check->poly) && system_implies(system, negated);
    case CHECK_NOT_ZERO:
        return system_implies(system, poly_offset(arena, check->poly, -1)) ||
               system_implies(system, poly_offset(arena, negated, -1));
    default:
        return false;
    }
}

void drop_assumed_checks(Guard *guard, const Loop *loop, Assertions *used)
{
    System system = {.arena = guard->arena, .trusted = CONSTANT_NAMED};
    if (!system_add_assumed(&system, loop, NULL, NULL))
        return;
    size_t kept = 0;
    FOR_EACH(const Check, check, guard->checks)
        if (!is_implied(&system, check))
            guard->checks.items[kept++] = *check;
    if (kept < guard->checks.count)
        system_add_assumed(&system, loop, used, guard->arena);
    guard->checks.count = kept;
}
