#include "emitter/text/formula.h"

#include "support/checked.h"

#include <inttypes.h>

/* The analysis reads 64-bit values as signed. */
static const char *signed_cast(const Atom *atom)
{
    return atom->type->is_unsigned && atom->type->bits == 64 ? "(long)" : "";
}

static bool is_one_atom(const Poly *poly)
{
    return poly->count == 1 && poly->terms[0].degree == 1 && poly->terms[0].coefficient == 1;
}

static bool is_real_cast(const char *cast)
{
    return starts_with(cast, "(double");
}

static void add_term(Text *out, const Term *term, const char *cast)
{
    const bool is_first = !out->length;
    const int64_t number = magnitude(term->coefficient);
    text_add(out, term->coefficient < 0 ? (is_first ? "-" : " - ") : (is_first ? "" : " + "));
    for (int i = 0; i < term->degree; i++) {
        const Atom *atom = term->atoms[i];
        /* Once the left operand is wide, C widens the rest. */
        const bool leads = i == 0 && (is_first || term->degree > 1 || number != 1);
        const bool is_wide = atom->type->bits == 64 && !is_real_cast(cast);
        text_format(out, "%s%s%s%s", i ? " * " : "", leads && !is_wide ? cast : "",
                    signed_cast(atom), atom->text);
    }
    if (number != 1 || term->degree == 0)
        text_format(out, "%s%" PRId64, term->degree ? " * " : "", number);
}

static const char *write_sum(Arena *arena, const Poly *poly, const char *cast)
{
    Text text = text_new(arena);
    for (int i = 0; i < poly->count; i++)
        add_term(&text, poly_shown_term(poly, i), cast);
    return text.length ? text.bytes : "0";
}

const char *write_poly(Arena *arena, const Poly *poly)
{
    return write_sum(arena, poly, is_one_atom(poly) ? "" : "(long)");
}

static const char *as_operand(Arena *arena, const Poly *poly, const char *text)
{
    return poly->count > 1 ? format_string(arena, "(%s)", text) : text;
}

const char *write_long_operand(Arena *arena, const Poly *poly)
{
    return as_operand(arena, poly, write_sum(arena, poly, "(long)"));
}

/* Can the two sides be compared with no cast: no arithmetic, and no mixing of signs or of enums? */
static bool compare_plainly(const Poly *left, const Poly *right)
{
    if (!is_one_atom(left))
        return false;
    const Type *type = left->terms[0].atoms[0]->type;
    int64_t number = 0;
    if (poly_is_constant(right, &number))
        return number > 0 || !type->is_unsigned;
    const Type *other = is_one_atom(right) ? right->terms[0].atoms[0]->type : NULL;
    return other && other->is_unsigned == type->is_unsigned && !other->is_enum && !type->is_enum;
}

/* n - m - 3 >= 0 is written n >= m + 3, and 5 - n >= 0 as n <= 5. */
static const char *write_comparison(Arena *arena, const Poly *poly, const char *relation,
                                    const char *mirrored)
{
    const Poly *left = poly_positive_part(arena, poly);
    if (poly_is_zero(left) && poly->count && poly->terms[0].degree)
        return write_comparison(arena, poly_scale(arena, poly, -1), mirrored, relation);
    const Poly *right = poly_subtract(arena, left, poly);

    const bool has_products = poly->count && poly->terms[0].degree > 1;
    const char *cast = has_products ? "(double)" : compare_plainly(left, right) ? "" : "(long)";
    return format_string(arena, "%s %s %s", write_sum(arena, left, cast), relation,
                         write_sum(arena, right, cast));
}

static const char *write_not_negative(Arena *arena, const Poly *poly)
{
    return write_comparison(arena, poly, ">=", "<=");
}

const char *write_threshold(Arena *arena, const Threshold *threshold)
{
    const Poly *margin = threshold_margin(arena, threshold);
    if (margin)
        return write_not_negative(arena, margin);
    Text text = text_new(arena);
    FOR_EACH(const Poly *const, factor, threshold->factors) {
        const char *cast = text.length && is_one_atom(*factor) ? "" : "(double)";
        text_separate(&text, " * ");
        text_add(&text, as_operand(arena, *factor, write_sum(arena, *factor, cast)));
    }
    text_format(&text, " >= %.0f%s", threshold->least, threshold->least > INT32_MAX ? ".0" : "");
    return text.bytes;
}

static const char *write_footprint(Arena *arena, Footprint footprint)
{
    const char *place = place_text(arena, footprint.place, write_poly);
    if (!footprint.first)
        return format_string(arena, "&%s, 0, 0", place);
    /* The macro adds one to the last index, which must not overflow. */
    return format_string(arena, "%s, %s, %s", place, write_poly(arena, footprint.first),
                         write_sum(arena, footprint.last, "(long)"));
}

static const char *write_check(Prologue *prologue, const Check *check)
{
    Arena *arena = prologue->arena;
    switch (check->kind) {
    case CHECK_NOT_NEGATIVE:
        return write_not_negative(arena, check->poly);
    case CHECK_EITHER:
        return format_string(arena, "(%s || %s)", write_not_negative(arena, check->poly),
                             write_not_negative(arena, check->other));
    case CHECK_ZERO:
        return write_comparison(arena, check->poly, "==", "==");
    default:
        return format_string(arena, "%s(%s, %s)", prologue_apart_macro(prologue),
                             write_footprint(arena, check->footprints[0]),
                             write_footprint(arena, check->footprints[1]));
    }
}

static bool may_trap(const Threshold *threshold)
{
    FOR_EACH(const Poly *const, factor, threshold->factors)
        FOR_EACH_ATOM(atom, *factor)
            if (atom->may_trap && atom->evaluated_in->loop)
                return true;
    return false;
}

StringVec write_checks(Prologue *prologue, const Guard *guard, const Threshold *threshold)
{
    Arena *arena = prologue->arena;
    StringVec checks = {0};
    System known = {.arena = arena, .trusted = CONSTANT_NAMED};
    const bool leads = threshold->factors.count && !may_trap(threshold);
    if (leads) {
        VEC_PUSH(arena, checks, write_threshold(arena, threshold));
        system_add_not_negative(&known, threshold_margin(arena, threshold));
    }
    FOR_EACH(const Check, check, guard->checks)
        if (check->kind != CHECK_APART &&
            !(check->kind == CHECK_NOT_NEGATIVE && system_implies(&known, check->poly)))
            VEC_PUSH(arena, checks, write_check(prologue, check));
    if (threshold->factors.count && !leads)
        VEC_PUSH(arena, checks, write_threshold(arena, threshold));
    FOR_EACH(const Check, check, guard->checks)
        if (check->kind == CHECK_APART)
            VEC_PUSH(arena, checks, write_check(prologue, check));
    return checks;
}
