#include "analysis/symbolic/poly.h"

#include "support/checked.h"

#include <inttypes.h>
#include <string.h>

/* A polynomial being summed up, before it is copied to the arena. */
typedef struct {
    int count;
    bool failed;
    Term terms[MAX_TERMS];
} Sum;

static void sum_start(Sum *sum)
{
    sum->count = 0;
    sum->failed = false;
}

static int compare_atoms(const Term *a, const Term *b)
{
    if (a->degree != b->degree)
        return b->degree - a->degree;
    for (int i = 0; i < a->degree; i++)
        if (a->atoms[i] != b->atoms[i])
            return a->atoms[i]->id - b->atoms[i]->id;
    return 0;
}

bool term_same_atoms(const Term *a, const Term *b)
{
    return compare_atoms(a, b) == 0;
}

static void sum_add(Sum *sum, const Term *term)
{
    if (term->coefficient == 0)
        return;
    int at = 0;
    while (at < sum->count && compare_atoms(&sum->terms[at], term) < 0)
        at++;
    Term *slot = &sum->terms[at];
    if (at < sum->count && term_same_atoms(slot, term)) {
        sum->failed |= !checked_add(slot->coefficient, term->coefficient, &slot->coefficient);
        if (slot->coefficient == 0)
            memmove(slot, slot + 1, (size_t)(--sum->count - at) * sizeof *slot);
    } else if (sum->count == MAX_TERMS) {
        sum->failed = true;
    } else {
        memmove(slot + 1, slot, (size_t)(sum->count++ - at) * sizeof *slot);
        *slot = *term;
    }
}

static void sum_add_product(Sum *sum, const Term *a, const Term *b)
{
    Term product = *a;
    if (a->degree + b->degree > MAX_DEGREE ||
        !checked_multiply(a->coefficient, b->coefficient, &product.coefficient)) {
        sum->failed = true;
        return;
    }
    for (int i = 0; i < b->degree; i++) {
        int at = product.degree++;
        for (; at > 0 && product.atoms[at - 1]->id > b->atoms[i]->id; at--)
            product.atoms[at] = product.atoms[at - 1];
        product.atoms[at] = b->atoms[i];
    }
    sum_add(sum, &product);
}

static void sum_add_multiple(Sum *sum, const Poly *poly, const Term *factor)
{
    sum->failed |= !poly;
    for (int i = 0; poly && i < poly->count; i++)
        sum_add_product(sum, &poly->terms[i], factor);
}

static const Poly *from_terms(Arena *arena, const Term *terms, int count)
{
    Poly *poly = arena_alloc(arena, sizeof *poly + (size_t)count * sizeof *terms);
    poly->count = count;
    memcpy(poly->terms, terms, (size_t)count * sizeof *terms);
    return poly;
}

static const Poly *sum_finish(Arena *arena, const Sum *sum)
{
    return sum->failed ? NULL : from_terms(arena, sum->terms, sum->count);
}

const Poly *poly_constant(Arena *arena, int64_t value)
{
    static const Poly zero = {0};
    if (value == 0)
        return &zero;
    return value == INT64_MIN ? NULL : from_terms(arena, &(Term){.coefficient = value}, 1);
}

const Poly *poly_atom(Arena *arena, const Atom *atom)
{
    return atom ? from_terms(arena, &(Term){1, 1, {atom}}, 1) : NULL;
}

const Poly *poly_copy(Arena *arena, const Poly *poly)
{
    return poly ? from_terms(arena, poly->terms, poly->count) : NULL;
}

/* a*a_factor + b*b_factor + constant */
static const Poly *combine(Arena *arena, const Poly *a, int64_t a_factor, const Poly *b,
                           int64_t b_factor, int64_t constant)
{
    Sum sum;
    sum_start(&sum);
    sum_add_multiple(&sum, a, &(Term){.coefficient = a_factor});
    if (b_factor)
        sum_add_multiple(&sum, b, &(Term){.coefficient = b_factor});
    sum_add(&sum, &(Term){.coefficient = constant});
    return sum_finish(arena, &sum);
}

const Poly *poly_add(Arena *arena, const Poly *a, const Poly *b)
{
    return poly_is_zero(a) ? b : combine(arena, a, 1, b, 1, 0);
}

const Poly *poly_subtract(Arena *arena, const Poly *a, const Poly *b)
{
    return combine(arena, a, 1, b, -1, 0);
}

const Poly *poly_scale(Arena *arena, const Poly *poly, int64_t factor)
{
    return factor == 1 ? poly : combine(arena, poly, factor, NULL, 0, 0);
}

const Poly *poly_offset(Arena *arena, const Poly *poly, int64_t amount)
{
    return combine(arena, poly, 1, NULL, 0, amount);
}

const Poly *poly_multiply(Arena *arena, const Poly *a, const Poly *b)
{
    if (!a || !b)
        return NULL;
    Sum sum;
    sum_start(&sum);
    for (int i = 0; i < b->count; i++)
        sum_add_multiple(&sum, a, &b->terms[i]);
    return sum_finish(arena, &sum);
}

const Poly *poly_map(Arena *arena, const Poly *poly, AtomReplacer *replace, const void *closure)
{
    if (!poly)
        return NULL;
    Sum sum;
    sum_start(&sum);
    bool changed = false;
    for (const Term *term = poly->terms; term < poly->terms + poly->count; term++) {
        Term kept = {.coefficient = term->coefficient};
        const Poly *replaced = NULL; /* the product of the replacements */
        for (int i = 0; i < term->degree; i++) {
            const Poly *value = replace(arena, term->atoms[i], closure);
            if (!value) {
                kept.atoms[kept.degree++] = term->atoms[i];
                continue;
            }
            replaced = replaced ? poly_multiply(arena, replaced, value) : value;
            if (!replaced)
                return NULL;
            changed = true;
        }
        if (replaced)
            sum_add_multiple(&sum, replaced, &kept);
        else
            sum_add(&sum, &kept);
    }
    return changed ? sum_finish(arena, &sum) : poly;
}

typedef struct {
    const Atom *atom;
    const Poly *value;
} Substitution;

static const Poly *substitute_atom(Arena *arena, const Atom *atom, const void *closure)
{
    (void)arena;
    const Substitution *substitution = closure;
    return atom == substitution->atom ? substitution->value : NULL;
}

const Poly *poly_substitute(Arena *arena, const Poly *poly, const Atom *atom, const Poly *value)
{
    if (!poly_mentions(poly, atom))
        return poly;
    return value ? poly_map(arena, poly, substitute_atom, &(Substitution){atom, value}) : NULL;
}

static const Poly *fold_atom(Arena *arena, const Atom *atom, const void *closure)
{
    const Constancy *loosest = closure;
    return atom->constancy <= *loosest ? poly_constant(arena, atom->value) : NULL;
}

const Poly *poly_fold(Arena *arena, const Poly *poly, Constancy loosest)
{
    if (poly)
        FOR_EACH_ATOM(atom, poly)
            if (atom->constancy <= loosest)
                return poly_map(arena, poly, fold_atom, &loosest);
    return poly;
}

static bool term_remove_atom(Term *term, const Atom *atom)
{
    int at = 0;
    while (at < term->degree && term->atoms[at] != atom)
        at++;
    if (at == term->degree)
        return false;
    for (term->degree--; at < term->degree; at++)
        term->atoms[at] = term->atoms[at + 1];
    return true;
}

const Poly *poly_coefficient(Arena *arena, const Poly *poly, const Atom *atom)
{
    if (!poly)
        return NULL;
    Sum sum;
    sum_start(&sum);
    for (int i = 0; i < poly->count; i++) {
        Term term = poly->terms[i];
        if (!term_remove_atom(&term, atom))
            continue;
        sum_add(&sum, &term);
        sum.failed |= term_remove_atom(&term, atom);
    }
    return sum_finish(arena, &sum);
}

static bool term_divide(Term *term, const Term *divisor)
{
    for (int i = 0; i < divisor->degree; i++)
        if (!term_remove_atom(term, divisor->atoms[i]))
            return false;
    const int64_t remainder = term->coefficient % divisor->coefficient;
    const bool is_negative = (term->coefficient < 0) != (divisor->coefficient < 0);
    term->coefficient /= divisor->coefficient;
    /* A constant goes to the nearest multiple: 99 is one row of 100, less one. */
    if (term->degree == 0 && magnitude(remainder) > magnitude(divisor->coefficient) / 2)
        term->coefficient += is_negative ? -1 : 1;
    return term->degree == 0 || remainder == 0;
}

const Poly *poly_quotient(Arena *arena, const Poly *poly, const Poly *divisor)
{
    if (!poly || !divisor || divisor->count == 0)
        return NULL;
    Sum sum;
    sum_start(&sum);
    for (int i = 0; i < poly->count; i++) {
        Term term = poly->terms[i];
        if (term_divide(&term, &divisor->terms[0]))
            sum_add(&sum, &term);
    }
    return sum_finish(arena, &sum);
}

const Poly *poly_divide_exactly(Arena *arena, const Poly *poly, int64_t divisor)
{
    for (int i = 0; poly && divisor && i < poly->count; i++)
        if (poly->terms[i].coefficient % divisor)
            return NULL;
    return poly_quotient(arena, poly, poly_constant(arena, divisor));
}

const Poly *poly_positive_part(Arena *arena, const Poly *poly)
{
    Sum sum;
    sum_start(&sum);
    for (int i = 0; i < poly->count; i++)
        if (poly->terms[i].degree && poly->terms[i].coefficient > 0)
            sum_add(&sum, &poly->terms[i]);
    return sum_finish(arena, &sum);
}

static int64_t constant_term(const Poly *poly)
{
    const bool has_one = poly->count && poly->terms[poly->count - 1].degree == 0;
    return has_one ? poly->terms[poly->count - 1].coefficient : 0;
}

bool poly_differ_by_constant(const Poly *a, const Poly *b, int64_t *a_minus_b)
{
    if (!a || !b)
        return false;
    const int count = a->count - (constant_term(a) != 0);
    if (count != b->count - (constant_term(b) != 0))
        return false;
    for (int i = 0; i < count; i++)
        if (a->terms[i].coefficient != b->terms[i].coefficient ||
            !term_same_atoms(&a->terms[i], &b->terms[i]))
            return false;
    return checked_add(constant_term(a), -constant_term(b), a_minus_b);
}

bool poly_equal(const Poly *a, const Poly *b)
{
    int64_t difference = 0;
    return poly_differ_by_constant(a, b, &difference) && difference == 0;
}

bool poly_is_constant(const Poly *poly, int64_t *value)
{
    if (!poly || (poly->count && poly->terms[0].degree))
        return false;
    *value = constant_term(poly);
    return true;
}

bool poly_is_zero(const Poly *poly)
{
    return poly && poly->count == 0;
}

bool poly_mentions(const Poly *poly, const Atom *atom)
{
    if (poly)
        FOR_EACH_ATOM(each, poly)
            if (each == atom)
                return true;
    return false;
}

bool poly_is_number(const Poly *poly, int64_t number)
{
    int64_t value = 0;
    return poly_is_constant(poly, &value) && value == number;
}

bool poly_shares_index(const Poly *a, const Poly *b)
{
    FOR_EACH_ATOM(atom, a)
        if (atom->range && poly_mentions(b, atom))
            return true;
    return false;
}

const Poly *poly_opposite(Arena *arena, const Poly *poly)
{
    return poly_offset(arena, poly_scale(arena, poly, -1), -1);
}

bool poly_is_invariant(const Poly *poly)
{
    if (!poly)
        return false;
    FOR_EACH_ATOM(atom, poly)
        if (atom->range)
            return false;
    return true;
}

const Term *poly_shown_term(const Poly *poly, int position)
{
    int lead = 0;
    while (lead < poly->count && poly->terms[lead].coefficient < 0)
        lead++;
    if (lead == poly->count || poly->terms[lead].degree == 0 || position > lead)
        return &poly->terms[position];
    return &poly->terms[position ? position - 1 : lead];
}

static const char *atom_text(const Atom *atom, bool is_code)
{
    return !atom->text ? "?" : atom->setting && !is_code ? atom->setting->text : atom->text;
}

static const char *spell(Arena *arena, const Poly *poly, bool is_code)
{
    if (!poly || poly->count == 0)
        return poly ? "0" : "?";
    Text text = text_new(arena);
    for (int position = 0; position < poly->count; position++) {
        const Term *term = poly_shown_term(poly, position);
        if (term->coefficient < 0)
            text_add(&text, text.length ? " - " : "-");
        else
            text_separate(&text, " + ");
        const bool shows_number = magnitude(term->coefficient) != 1 || term->degree == 0;
        if (shows_number)
            text_format(&text, "%" PRId64, magnitude(term->coefficient));
        for (int i = 0; i < term->degree; i++)
            text_format(&text, "%s%s", i || shows_number ? "*" : "",
                        atom_text(term->atoms[i], is_code));
    }
    return text.bytes;
}

const char *poly_text(Arena *arena, const Poly *poly)
{
    return spell(arena, poly, false);
}

const char *poly_code(Arena *arena, const Poly *poly)
{
    return spell(arena, poly, true);
}
