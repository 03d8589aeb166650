/* Writes places and polynomials as C. */
#include "analysis/normal/normalizer.h"

#include "analysis/loops/scope.h"
#include "analysis/normal/build.h"
#include "support/checked.h"

static Node *unwritable(Normalizer *n)
{
    n->failed = true;
    return build_number(n->context, 0);
}

Node *rebuild_name(Normalizer *n, const Symbol *symbol)
{
    const Loop *loop = n->nest->loop;
    const Symbol *linked = symbol_in(n->analysis, symbol), *own = linked ? linked : symbol;
    const bool is_in_scope =
        !n->notes->callee ||
        (own->function == loop->function && own->storage <= STORAGE_PARAMETER) ||
        starts_with(own->name->text, "__builtin_") || is_visible_at(n->analysis, loop, own);
    if (!is_in_scope || is_ever_macro(n->analysis->unit->input, own->name))
        give_up(n, "'%s' does not mean what it does at the nest", own->name->text);
    return build_use(n->arena, own);
}

static Node *rebuild_atom(Normalizer *n, const Atom *atom)
{
    if (!atom->range)
        return atom->text ? build_text(n->context, atom->text, atom->type) : unwritable(n);
    const Symbol *index = normal_index(n->nest, atom->range);
    return index && range_encloses(atom->range, n->range) &&
                   !is_ever_macro(n->analysis->unit->input, index->name)
               ? build_use(n->arena, index)
               : unwritable(n);
}

/* Without its sign. A polynomial means what it does in mathematics, so it needs wide arithmetic.
 * Once a left operand is wide, C widens the rest. */
static Node *rebuild_term(Normalizer *n, const Term *term, bool is_first)
{
    const bool leads = is_first || term->degree > 1 || magnitude(term->coefficient) != 1;
    Node *product = NULL;
    for (int i = 0; i < term->degree; i++) {
        Node *factor = rebuild_atom(n, term->atoms[i]);
        if ((leads && !product) || factor->type->is_unsigned)
            factor = converted(n, factor, type_pointer_sized(false));
        product = product ? build_binary(n->arena, product, TOKEN_STAR, factor) : factor;
    }
    Node *number = build_number(n->context, magnitude(term->coefficient));
    return !product ? number
           : magnitude(term->coefficient) == 1
               ? product
               : build_binary(n->arena, product, TOKEN_STAR, number);
}

Node *rebuild_poly(Normalizer *n, const Poly *poly)
{
    if (!poly)
        return unwritable(n);
    if (poly->count == 1 && poly->terms[0].degree == 1 && poly->terms[0].coefficient == 1)
        return rebuild_atom(n, poly->terms[0].atoms[0]);
    Node *sum = NULL;
    for (int i = 0; i < poly->count; i++) {
        const Term *term = poly_shown_term(poly, i);
        Node *part =
            rebuild_term(n, term, !sum || !type_same(sum->type, type_pointer_sized(false)));
        if (sum)
            sum =
                build_binary(n->arena, sum, term->coefficient < 0 ? TOKEN_MINUS : TOKEN_PLUS, part);
        else
            sum = term->coefficient < 0 ? build_negation(n->arena, part) : part;
    }
    return sum ? sum : build_number(n->context, 0);
}

Node *rebuild_place(Normalizer *n, const Place *place)
{
    const Preprocessed *input = n->analysis->unit->input;
    const Base base = place->base;
    if (!place->outer && !base.object)
        return rebuild_atom(n, base.pointer);
    if (!place->outer)
        return base.is_hidden || is_ever_macro(input, base.object->name)
                   ? unwritable(n)
                   : build_use(n->arena, base.object);
    Node *whole = rebuild_place(n, place->outer);
    Node *part = node_new(n->arena, place->field ? NODE_MEMBER : NODE_INDEX, whole,
                          place->field ? NULL : rebuild_poly(n, place->index), NULL, NULL);
    part->type = place->type;
    if (place->field) {
        part->op = TOKEN_DOT;
        part->field = place->field;
        part->name = place->field->name;
        n->failed |= is_ever_macro(input, part->name);
    }
    return part;
}
