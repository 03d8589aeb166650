/* Arithmetic on integers and tracks. A track stays a track under what is linear, and under nothing
 * else. */
#include "analysis/rehearsal/sketcher.h"

#include <string.h>

static const Figure *make(Sketcher *sketcher, Figure figure)
{
    return arena_copy(sketcher->arena, &figure, sizeof figure);
}

const Type *widest_integer(void)
{
    return type_integer_of_size(8, false);
}

const Figure *figure_number(Sketcher *sketcher, int64_t number, const Type *type)
{
    return make(sketcher, (Figure){FIGURE_NUMBER, type_unqualified(type), .number = number});
}

const Figure *figure_given(Sketcher *sketcher, Given given, const Type *type)
{
    Given *found = NULL;
    FOR_EACH(Given *const, old, sketcher->skeleton->givens)
        if (given.text ? (*old)->text && !strcmp((*old)->text, given.text)
                       : poly_equal((*old)->poly, given.poly))
            found = *old;
    if (!found) {
        found = arena_copy(sketcher->arena, &given, sizeof given);
        VEC_PUSH(sketcher->arena, sketcher->skeleton->givens, found);
    }
    return make(sketcher, (Figure){FIGURE_GIVEN, type_unqualified(type), .given = found});
}

const Figure *figure_slot(Sketcher *sketcher, Slot *slot)
{
    return make(sketcher, (Figure){FIGURE_SLOT, slot->is_track ? NULL : slot->type, .slot = slot});
}

const Figure *figure_helper(Sketcher *sketcher, Helper helper, const Figure *a, const Figure *b)
{
    const bool is_unary = helper >= HELPER_DIVISOR && helper <= HELPER_EXP2;
    return a && (b || is_unary)
               ? make(sketcher, (Figure){FIGURE_HELPER, is_unary ? widest_integer() : NULL,
                                         .helper = helper, .operands = {a, b}})
               : NULL;
}

const Figure *figure_track(Sketcher *sketcher, const Figure *figure)
{
    return is_track(figure) ? figure
                            : figure_helper(sketcher, HELPER_TRACK, figure,
                                            figure_number(sketcher, 0, type_basic(BASIC_INT)));
}

/* Tracks are computed in 64 bits, so one that would wrap round in a narrower type is marked. */
static const Figure *fit(Sketcher *sketcher, const Figure *track, const Type *type)
{
    if (!track || type->bits == 64)
        return track;
    const Type *wide = widest_integer();
    return make(sketcher,
                (Figure){FIGURE_HELPER, .helper = HELPER_FIT,
                         .operands = {track, figure_number(sketcher, type_least(type), wide),
                                      figure_number(sketcher, type_greatest(type), wide)}});
}

static const Figure *cast(Sketcher *sketcher, const Figure *figure, const Type *type)
{
    return !figure || !strcmp(figure->type->name, type->name)
               ? figure
               : make(sketcher,
                      (Figure){FIGURE_CAST, type_unqualified(type), .operands = {figure}});
}

const Figure *figure_converted(Sketcher *sketcher, const Figure *figure, const Type *from,
                               const Type *to)
{
    if (!figure)
        return NULL;
    if (to->kind == TYPE_BOOL)
        return cast(sketcher,
                    figure_comparison(sketcher, TOKEN_NOT_EQUAL, figure,
                                      figure_number(sketcher, 0, type_basic(BASIC_INT)), false),
                    to);
    /* Any other conversion might round. */
    if (to->kind == TYPE_FLOATING)
        return !is_track(figure) && type_size(from) < type_size(to) + (from->kind == TYPE_FLOATING)
                   ? cast(sketcher, figure, widest_integer())
                   : NULL;
    if (!type_is_integer(to) || !fits_slot(to))
        return NULL;
    if (!is_track(figure))
        return cast(sketcher, figure, to);
    const bool keeps_value = from->is_unsigned == to->is_unsigned
                                 ? to->bits >= from->bits
                                 : from->is_unsigned && to->bits > from->bits;
    return keeps_value ? figure : fit(sketcher, figure, to);
}

/* Signed arithmetic that overflows is the program's own fault. */
static const Figure *wrap(Sketcher *sketcher, const Figure *track, const Type *type)
{
    return type->is_unsigned || sketcher->analysis->options.signed_wraps
               ? fit(sketcher, track, type)
               : track;
}

const Figure *figure_unary(Sketcher *sketcher, TokenKind op, const Figure *a, const Type *type)
{
    if (!a || op == TOKEN_PLUS)
        return a;
    if (!is_track(a))
        return make(sketcher, (Figure){FIGURE_OPERATOR, type, .op = op, .operands = {a}});
    return op == TOKEN_MINUS
               ? figure_binary(sketcher, op, figure_number(sketcher, 0, type), a, type)
               : NULL;
}

static const Figure *linear(Sketcher *sketcher, TokenKind op, const Figure *a, const Figure *b)
{
    const Type *word = type_integer_of_size(8, true);
    if (op == TOKEN_PLUS || op == TOKEN_MINUS)
        return figure_helper(sketcher, op == TOKEN_PLUS ? HELPER_ADD : HELPER_SUBTRACT,
                             figure_track(sketcher, a), figure_track(sketcher, b));
    if (op == TOKEN_STAR && is_track(a) != is_track(b))
        return figure_helper(sketcher, HELPER_SCALE, is_track(a) ? a : b, is_track(a) ? b : a);
    if (op == TOKEN_SHIFT_LEFT && !is_track(b))
        return figure_helper(
            sketcher, HELPER_SCALE, a,
            figure_binary(sketcher, op, figure_number(sketcher, 1, word), b, word));
    return NULL;
}

const Figure *figure_binary(Sketcher *sketcher, TokenKind op, const Figure *a, const Figure *b,
                            const Type *type)
{
    if (!a || !b)
        return NULL;
    if (is_track(a) || is_track(b))
        return wrap(sketcher, linear(sketcher, op, a, b), type);
    /* The skeleton also runs arms that the program skips, perhaps because the divisor is 0. */
    if ((op == TOKEN_SLASH || op == TOKEN_PERCENT) && (b->kind != FIGURE_NUMBER || b->number <= 0))
        b = cast(sketcher, figure_helper(sketcher, HELPER_DIVISOR, b, NULL), type);
    return make(sketcher, (Figure){FIGURE_OPERATOR, type, .op = op, .operands = {a, b}});
}

static const Figure *less(Sketcher *sketcher, const Figure *a, const Figure *b, bool is_unsigned)
{
    const Type *truth = type_basic(BASIC_INT);
    return make(sketcher,
                (Figure){FIGURE_HELPER, truth, .helper = HELPER_LESS,
                         .operands = {figure_track(sketcher, a), figure_track(sketcher, b),
                                      figure_number(sketcher, is_unsigned, truth)}});
}

const Figure *figure_comparison(Sketcher *sketcher, TokenKind op, const Figure *a, const Figure *b,
                                bool is_unsigned)
{
    const Type *truth = type_basic(BASIC_INT);
    if (!a || !b)
        return NULL;
    if (!is_track(a) && !is_track(b))
        return figure_binary(sketcher, op, a, b, truth);
    if (!sketcher->expects_agreement)
        return NULL;
    const Figure *below = less(sketcher, a, b, is_unsigned),
                 *above = less(sketcher, b, a, is_unsigned);
    const Figure *outcome = op == TOKEN_LESS || op == TOKEN_GREATER_EQUAL ? below
                            : op == TOKEN_GREATER || op == TOKEN_LESS_EQUAL
                                ? above
                                : figure_binary(sketcher, TOKEN_BAR, below, above, truth);
    return op == TOKEN_LESS || op == TOKEN_GREATER || op == TOKEN_NOT_EQUAL
               ? outcome
               : figure_unary(sketcher, TOKEN_NOT, outcome, truth);
}
