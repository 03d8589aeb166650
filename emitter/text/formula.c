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

const char *write_long(Arena *arena, const Poly *poly)
{
    return write_sum(arena, poly, "(long)");
}

const char *write_long_operand(Arena *arena, const Poly *poly)
{
    return as_operand(arena, poly, write_long(arena, poly));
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

const char *write_comparison(Arena *arena, const Poly *poly, const char *relation,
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

const char *write_not_negative(Arena *arena, const Poly *poly)
{
    return write_comparison(arena, poly, ">=", "<=");
}

const char *write_product(Arena *arena, const Poly *const *factors, size_t count)
{
    Text text = text_new(arena);
    for (size_t i = 0; i < count; i++) {
        const char *cast = i && is_one_atom(factors[i]) ? "" : "(double)";
        text_separate(&text, " * ");
        text_add(&text, as_operand(arena, factors[i], write_sum(arena, factors[i], cast)));
    }
    return count ? text.bytes : "1";
}

const char *write_threshold(Arena *arena, const Threshold *threshold)
{
    const Poly *margin = threshold_margin(arena, threshold);
    if (margin)
        return write_not_negative(arena, margin);
    return format_string(arena, "%s >= %.0f%s",
                         write_product(arena, threshold->factors.items, threshold->factors.count),
                         threshold->least, threshold->least > INT32_MAX ? ".0" : "");
}
