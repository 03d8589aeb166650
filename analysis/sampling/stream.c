#include "analysis/sampling/stream.h"

#include <math.h>
#include <string.h>

enum {
    MAX_DRAWS = 64,
    MAX_HALF_BITS = 26, /* the sum of two products of halves must fit into the 53 of a double */
};

typedef struct {
    Quantity *quantity;
    int draws;
} State;

typedef struct {
    Arena *arena;
    Stream stream;
    const Quantity *initial;
    VEC(State) states;
} Prover;

/* The first step names the constants, and the others must agree. */
static bool add_step(Prover *prover, Quantity *multiplier, Quantity *increment, Quantity *upper)
{
    Stream *stream = &prover->stream;
    if (stream->draws++)
        return stream->draws <= MAX_DRAWS && stream->multiplier == multiplier &&
               stream->increment == increment && stream->upper_half == upper;
    stream->multiplier = multiplier;
    stream->increment = increment;
    stream->upper_half = upper;
    return true;
}

/* Of `a op b` or `b op a`, gives the one that is invariant, and sets the other. */
static Quantity *invariant_operand(const Quantity *whole, TokenKind op, Quantity **other)
{
    if (!is_operation(whole, op) || whole->operands[0]->varies == whole->operands[1]->varies)
        return NULL;
    *other = whole->operands[whole->operands[1]->varies];
    return whole->operands[whole->operands[0]->varies];
}

/* The integer form. */

/* What is known of a number on the way from one state to the next: it is congruent to
 * `multiplier * state + increment`, as far as those are set, and lies from 0 to `most`. */
typedef struct {
    Quantity *multiplier, *increment;
    uint64_t most;
    bool overflows; /* `most` itself would */
} Progress;

static bool is_power_of_two(uint64_t modulus)
{
    return (modulus & (modulus - 1)) == 0;
}

/* For `x % m` and `x & (m - 1)`, gives x and sets m - 1. */
static Quantity *read_remainder(const Quantity *whole, uint64_t *most)
{
    Quantity *operand = whole->operands[0];
    const Quantity *mask = invariant_operand(whole, TOKEN_AMPERSAND, &operand);
    if (mask && is_natural(mask) && is_power_of_two(mask->bits + 1))
        *most = mask->bits;
    else if (is_operation(whole, TOKEN_PERCENT) && is_natural(whole->operands[1]) &&
             whole->operands[1]->bits)
        *most = whole->operands[1]->bits - 1;
    else
        return NULL;
    return operand;
}

/* Only a guess, which follow() then proves. */
static uint64_t guess_modulus(const Quantity *state)
{
    uint64_t least = UINT64_MAX;
    while (state && state->type->kind == TYPE_INTEGER) {
        uint64_t most = state->type->is_unsigned ? greatest_of(state->type) : UINT64_MAX;
        state = state->kind == QUANTITY_CAST ? state->operands[0] : read_remainder(state, &most);
        least = most < least ? most : least;
    }
    return least + 1;
}

/* An unsigned type wraps, which does no harm if the modulus divides its range. */
static bool fit_into(const Prover *prover, const Type *type, Progress *progress)
{
    const uint64_t modulus = prover->stream.modulus, greatest = greatest_of(type);
    if (!progress->overflows && progress->most <= greatest)
        return true;
    progress->most = greatest;
    progress->overflows = false;
    return type->is_unsigned && is_power_of_two(modulus) && modulus - 1 <= greatest;
}

static bool reach_state(Prover *prover, Quantity *state, const Progress *progress)
{
    if (progress->most > prover->stream.modulus - 1)
        return false;
    if (!progress->multiplier)
        return true;
    if (!add_step(prover, progress->multiplier, progress->increment, NULL))
        return false;
    /* A cast to a type that holds every state has changed nothing, if a state went in. */
    for (;; state = state->operands[0]) {
        VEC_PUSH(prover->arena, prover->states, (State){state, prover->stream.draws});
        if (state->kind != QUANTITY_CAST ||
            greatest_of(state->operands[0]->type) > greatest_of(state->type))
            return true;
    }
}

static bool follow(Prover *prover, Quantity *number, Progress *progress)
{
    const uint64_t modulus = prover->stream.modulus;
    if (number == prover->initial) {
        *progress = (Progress){.most = modulus - 1};
        return true;
    }
    if (number->type->kind != TYPE_INTEGER)
        return false;
    uint64_t most = 0;
    Quantity *operand = NULL, *dividend = read_remainder(number, &most);
    Quantity *factor = invariant_operand(number, TOKEN_STAR, &operand);
    Quantity *term = invariant_operand(number, TOKEN_PLUS, &operand);
    if (factor) {
        if (!follow(prover, operand, progress) || !reach_state(prover, operand, progress))
            return false;
        *progress = (Progress){factor, NULL, progress->most * factor->bits,
                               !is_natural(factor) ||
                                   (factor->bits && progress->most > UINT64_MAX / factor->bits)};
    } else if (term) {
        if (!follow(prover, operand, progress) || !progress->multiplier || progress->increment)
            return false;
        *progress = (Progress){progress->multiplier, term, progress->most + term->bits,
                               !is_natural(term) || progress->most > UINT64_MAX - term->bits};
    } else if (dividend) {
        if (most != modulus - 1 || !follow(prover, dividend, progress))
            return false;
        progress->most = most;
    } else if (number->kind != QUANTITY_CAST || !follow(prover, number->operands[0], progress)) {
        return false;
    }
    return fit_into(prover, number->type, progress);
}

static bool prove_integer_form(Prover *prover, Quantity *last)
{
    const uint64_t modulus = prover->stream.modulus = guess_modulus(last);
    Progress progress = {0};
    return modulus != 1 && (is_power_of_two(modulus) || modulus <= UINT32_MAX) &&
           follow(prover, last, &progress) && reach_state(prover, last, &progress);
}

/* The split form. With s = s1 * B + s2 and a = a1 * B + a2,
 *     a * s mod B^2 = (B * ((a1 * s2 + a2 * s1) mod B) + a2 * s2) mod B^2,
 * and no number on the way reaches 2 * B^2, so none is rounded. */

/* For `x * factor`, gives x. */
static Quantity *unscaled(const Quantity *product, double factor)
{
    Quantity *operand = product->operands[0];
    const Quantity *scale = invariant_operand(product, TOKEN_STAR, &operand);
    const bool divides = is_operation(product, TOKEN_SLASH);
    scale = divides ? product->operands[1] : scale;
    return scale && product->type == type_basic(BASIC_DOUBLE) && scale->kind == QUANTITY_CONSTANT &&
                   scale->real == (divides ? 1 / factor : factor)
               ? operand
               : NULL;
}

/* For the whole part of `x / divisor`, gives x. */
static Quantity *read_quotient(const Quantity *whole, double divisor)
{
    const Quantity *inner = whole ? whole->operands[0] : NULL;
    if (inner && whole->kind == QUANTITY_CALL && is_one_of(whole->name, "floor trunc"))
        return unscaled(inner, 1 / divisor);
    return inner && whole->kind == QUANTITY_CAST && inner->kind == QUANTITY_CAST &&
                   inner->type->kind == TYPE_INTEGER && inner->type->bits >= 32
               ? unscaled(inner->operands[0], 1 / divisor)
               : NULL;
}

/* For `x - divisor * (the whole part of x / divisor)`, gives x. */
static Quantity *read_rest(const Quantity *whole, double divisor)
{
    return whole && is_operation(whole, TOKEN_MINUS) &&
                   read_quotient(unscaled(whole->operands[1], divisor), divisor) ==
                       whole->operands[0]
               ? whole->operands[0]
               : NULL;
}

/* Gives s, if `cross` is a1 * s2 + a2 * s1 and `low` is a2 * s2. */
static Quantity *read_products(Prover *prover, const Quantity *cross, const Quantity *low)
{
    const double base = (double)prover->stream.base;
    Quantity *s2 = NULL, *a2 = invariant_operand(low, TOKEN_STAR, &s2);
    Quantity *state = read_rest(s2, base);
    for (int side = 0; side < 2 && state && cross && is_operation(cross, TOKEN_PLUS); side++) {
        Quantity *other_s2 = NULL, *s1 = NULL;
        Quantity *a1 = invariant_operand(cross->operands[side], TOKEN_STAR, &other_s2);
        if (other_s2 == s2 && invariant_operand(cross->operands[!side], TOKEN_STAR, &s1) == a2 &&
            read_quotient(s1, base) == state)
            return add_step(prover, a2, NULL, a1) ? state : NULL;
    }
    return NULL;
}

static Quantity *previous_state(Prover *prover, const Quantity *state)
{
    const double base = (double)prover->stream.base;
    const Quantity *sum = read_rest(state, base * base);
    for (int side = 0; side < 2 && sum && is_operation(sum, TOKEN_PLUS); side++) {
        const Quantity *cross = read_rest(unscaled(sum->operands[side], base), base);
        if (cross)
            return read_products(prover, cross, sum->operands[!side]);
    }
    return NULL;
}

static bool prove_split_form(Prover *prover, Quantity *last)
{
    int bits = MAX_HALF_BITS;
    while (bits && !read_rest(last, ldexp(1, 2 * bits)))
        bits--;
    prover->stream.base = UINT64_C(1) << bits;
    prover->stream.modulus = UINT64_C(1) << 2 * bits;
    Quantity *state = bits ? last : NULL;
    for (; state && state != prover->initial; state = previous_state(prover, state))
        VEC_PUSH(prover->arena, prover->states, (State){state, prover->stream.draws});
    FOR_EACH(State, found, prover->states)
        found->draws = prover->stream.draws - found->draws;
    return state != NULL;
}

const Stream *find_stream(Trial *trial, Cell *state)
{
    Quantity *initial = initial_content(trial, state), *last = trial->contents.of[state->number];
    Prover prover = {trial->graph.arena, {.state = state}, .initial = initial};
    const bool is_proved =
        initial->type == type_basic(BASIC_DOUBLE)
            ? prove_split_form(&prover, last)
            : initial->type->kind == TYPE_INTEGER && prove_integer_form(&prover, last);
    if (!is_proved || !prover.stream.draws)
        return NULL;
    Stream *stream = ARENA_NEW(prover.arena, Stream);
    *stream = prover.stream;
    VEC_PUSH(prover.arena, prover.states, (State){initial, 0});
    FOR_EACH(const State, found, prover.states) {
        found->quantity->stream = stream;
        found->quantity->draws = found->draws;
    }
    return stream;
}
