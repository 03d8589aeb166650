/* poly.h - Integer polynomials over the unknowns of a loop.
 * `a[i * n + j]` has the subscript i*n + j, whose atoms are the indices i and j and the
 * loop-invariant n. Polynomials are immutable. NULL means "not known": every operation passes it
 * on, and gives it on overflow or when a result grows too large. */
#ifndef ANALYSIS_SYMBOLIC_POLY_H
#define ANALYSIS_SYMBOLIC_POLY_H

#include "ast/node.h"
#include "support/text.h"

typedef struct Range Range;
typedef struct Place Place;

/* How far a value that we can compute holds in other builds; later members promise less. */
typedef enum {
    CONSTANT_LITERAL,
    CONSTANT_NAMED,       /* a macro or enumerator that no build changes */
    CONSTANT_DERIVED,     /* sizeof and the like, which may follow from an overridable macro */
    CONSTANT_OVERRIDABLE, /* -DN=... can change it */
    NOT_CONSTANT,
} Constancy;

/* A value that stays the same while the loop under study runs; or else one that has a `range`: a
 * loop index, or a value that varies in a way that no polynomial tells, such as `column[k]`. */
typedef struct {
    int id;              /* in order of making, so the bounds of an atom mention only lower ids */
    const Node *node;    /* as the user wrote it */
    const char *text;    /* the same as C; NULL if it cannot be written outside the loop */
    const Name *setting; /* the overridable macro that it is; `text` has that in parentheses */
    const Type *type;
    const Range *range;
    const Place *place; /* that an invariant is read from, if it is */
    Constancy constancy;
    int64_t value; /* of a constant, in this build */

    /* An atom that may trap, such as `p->n`, can be evaluated ahead of the loop only if the loop
     * is sure to evaluate it: in each iteration of `evaluated_in`, if that is not NULL. */
    bool may_trap;
    const Range *evaluated_in;
} Atom;

enum { MAX_DEGREE = 4, MAX_TERMS = 32 };

typedef struct {
    int64_t coefficient;
    int degree;
    const Atom *atoms[MAX_DEGREE]; /* by id */
} Term;

typedef struct {
    int count;
    Term terms[]; /* highest degree first, so a constant comes last; none is zero */
} Poly;

const Poly *poly_constant(Arena *arena, int64_t value);
const Poly *poly_atom(Arena *arena, const Atom *atom);
const Poly *poly_copy(Arena *arena, const Poly *poly);
const Poly *poly_add(Arena *arena, const Poly *a, const Poly *b);
const Poly *poly_subtract(Arena *arena, const Poly *a, const Poly *b);
const Poly *poly_multiply(Arena *arena, const Poly *a, const Poly *b);
const Poly *poly_scale(Arena *arena, const Poly *poly, int64_t factor);
const Poly *poly_offset(Arena *arena, const Poly *poly, int64_t amount);

/* -poly - 1, which is not negative just where `poly` is. */
const Poly *poly_opposite(Arena *arena, const Poly *poly);

/* Replaces each atom for which `replace` gives a polynomial. */
typedef const Poly *AtomReplacer(Arena *arena, const Atom *atom, const void *closure);
const Poly *poly_map(Arena *arena, const Poly *poly, AtomReplacer *replace, const void *closure);
const Poly *poly_substitute(Arena *arena, const Poly *poly, const Atom *atom, const Poly *value);

/* Puts in the values of the constants that promise at least as much as `loosest`. */
const Poly *poly_fold(Arena *arena, const Poly *poly, Constancy loosest);

/* The c in c*atom + rest; NULL if the atom is squared. */
const Poly *poly_coefficient(Arena *arena, const Poly *poly, const Atom *atom);

/* A q such that poly - q*divisor is small: (i*n + 2*i + j) / (n + 2) gives i. */
const Poly *poly_quotient(Arena *arena, const Poly *poly, const Poly *divisor);

/* NULL unless the divisor divides every coefficient. */
const Poly *poly_divide_exactly(Arena *arena, const Poly *poly, int64_t divisor);

/* The terms with atoms and a positive coefficient: the left side of poly >= 0 as people write it.
 */
const Poly *poly_positive_part(Arena *arena, const Poly *poly);

/* All of these are false for NULL. */
bool poly_equal(const Poly *a, const Poly *b);
bool poly_is_constant(const Poly *poly, int64_t *value);
bool poly_is_number(const Poly *poly, int64_t number);
bool poly_is_zero(const Poly *poly);
bool poly_differ_by_constant(const Poly *a, const Poly *b, int64_t *a_minus_b);
bool poly_mentions(const Poly *poly, const Atom *atom);
bool poly_is_invariant(const Poly *poly); /* no atom in it has a range */

/* Do both mention one atom that has a range? `a` may not be NULL. */
bool poly_shares_index(const Poly *a, const Poly *b);

bool term_same_atoms(const Term *a, const Term *b);

/* `atom` is each atom of each term in turn, repeats included. */
#define FOR_EACH_ATOM(atom, poly)                                                           \
    for (const Term *term_ = (poly)->terms; term_ < (poly)->terms + (poly)->count; term_++) \
        for (const Atom *const *slot_ = term_->atoms, *atom;                                \
             slot_ < term_->atoms + term_->degree && (atom = *slot_); slot_++)

/* The terms in the order for people: to - from, rather than -from + to. */
const Term *poly_shown_term(const Poly *poly, int position);

/* In mathematical form, for dumps and reasons; "?" for NULL. */
const char *poly_text(Arena *arena, const Poly *poly);

/* The same as C, with no cast against overflow. */
const char *poly_code(Arena *arena, const Poly *poly);

#endif
