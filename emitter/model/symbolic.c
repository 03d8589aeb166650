#include "emitter/model/symbolic.h"

#include <math.h>
#include <string.h>

typedef enum { ONE, SIZE, SUM, PRODUCT, QUOTIENT, MINIMUM, MAXIMUM, CEILING } Operator;

/* Every node has a factor, so that like terms can be told and added up. */
struct Symbolic {
    double factor;
    Operator op;
    const Poly *size;
    const Symbolic *left, *right;
};

static bool find_value(const Atom *atom, const Sizes *sizes, double *value)
{
    for (size_t i = 0; atom->text && i < sizes->named_count; i++)
        if (strcmp(atom->text, sizes->named[i].name) == 0) {
            *value = sizes->named[i].value;
            return true;
        }
    return false;
}

double size_value(const Poly *size, const Sizes *sizes)
{
    double sum = 0;
    for (const Term *term = size->terms; term < size->terms + size->count; term++) {
        double product = (double)term->coefficient, value = 0;
        for (int i = 0; i < term->degree; i++) {
            if (!find_value(term->atoms[i], sizes, &value))
                return sizes->unknown;
            product *= value;
        }
        sum += product;
    }
    return fabs(sum);
}

double amount_at(const Amount *amount, const Sizes *sizes)
{
    double product = amount->unit;
    for (int i = 0; i < amount->count; i++)
        product *= size_value(amount->factors[i], sizes);
    return product;
}

static double apply(Operator op, double left, double right)
{
    switch (op) {
    case SUM:
        return left + right;
    case PRODUCT:
        return left * right;
    case QUOTIENT:
        return right > 0 ? left / right : 0;
    case MINIMUM:
        return fmin(left, right);
    case MAXIMUM:
        return fmax(left, right);
    case CEILING:
        return ceil(left);
    default:
        return 1;
    }
}

double symbolic_value(const Symbolic *a, const Sizes *sizes)
{
    if (!a)
        return 0;
    return a->factor * (a->op == SIZE ? size_value(a->size, sizes)
                                      : apply(a->op, symbolic_value(a->left, sizes),
                                              symbolic_value(a->right, sizes)));
}

static bool is_constant(const Symbolic *a)
{
    return !a || a->op == ONE;
}

static bool are_like_terms(const Symbolic *a, const Symbolic *b)
{
    return a->op == b->op && (a->op != SIZE || poly_equal(a->size, b->size)) &&
           symbolic_equal(a->left, b->left) && symbolic_equal(a->right, b->right);
}

bool symbolic_equal(const Symbolic *a, const Symbolic *b)
{
    return a == b || (a && b && a->factor == b->factor && are_like_terms(a, b));
}

static const Symbolic *with_factor(Arena *arena, Symbolic node, double factor)
{
    node.factor = factor;
    return factor == 0 ? NULL : arena_copy(arena, &node, sizeof node);
}

const Symbolic *symbolic_number(Arena *arena, double number)
{
    return with_factor(arena, (Symbolic){.op = ONE}, number);
}

static const Symbolic *combine(Arena *arena, Operator op, const Symbolic *a, const Symbolic *b)
{
    const Symbolic node = {1, op, NULL, a, b};
    return is_constant(a) && is_constant(b)
               ? symbolic_number(arena, symbolic_value(&node, &(Sizes){0}))
               : with_factor(arena, node, 1);
}

const Symbolic *symbolic_size(Arena *arena, const Poly *size)
{
    int64_t number = 0;
    return poly_is_constant(size, &number)
               ? symbolic_number(arena, fabs((double)number))
               : with_factor(arena, (Symbolic){.op = SIZE, .size = size}, 1);
}

const Symbolic *symbolic_scaled(Arena *arena, const Symbolic *a, double factor)
{
    return a ? with_factor(arena, *a, a->factor * factor) : NULL;
}

/* The sum with `term` added to a term like it; NULL if there is none. */
static const Symbolic *absorb(Arena *arena, const Symbolic *sum, const Symbolic *term)
{
    if (are_like_terms(sum, term))
        return with_factor(arena, *sum, sum->factor + term->factor);
    if (sum->op != SUM || sum->factor != 1)
        return NULL;
    const Symbolic *right = absorb(arena, sum->right, term);
    const Symbolic *left = right ? NULL : absorb(arena, sum->left, term);
    return left || right ? combine(arena, SUM, left ? left : sum->left, right ? right : sum->right)
                         : NULL;
}

const Symbolic *symbolic_sum(Arena *arena, const Symbolic *a, const Symbolic *b)
{
    if (!a || !b)
        return a ? a : b;
    const Symbolic *merged = absorb(arena, a, b);
    return merged ? merged : combine(arena, SUM, a, b);
}

const Symbolic *symbolic_product(Arena *arena, const Symbolic *a, const Symbolic *b)
{
    if (!a || !b)
        return NULL;
    if (is_constant(a) || is_constant(b))
        return with_factor(arena, is_constant(a) ? *b : *a, a->factor * b->factor);
    return with_factor(
        arena, (Symbolic){1, PRODUCT, NULL, with_factor(arena, *a, 1), with_factor(arena, *b, 1)},
        a->factor * b->factor);
}

const Symbolic *symbolic_quotient(Arena *arena, const Symbolic *a, const Symbolic *b)
{
    return a && b ? combine(arena, QUOTIENT, a, b) : NULL;
}

const Symbolic *symbolic_min(Arena *arena, const Symbolic *a, const Symbolic *b)
{
    if (!a || !b)
        return NULL;
    return are_like_terms(a, b) ? (a->factor < b->factor ? a : b) : combine(arena, MINIMUM, a, b);
}

const Symbolic *symbolic_max(Arena *arena, const Symbolic *a, const Symbolic *b)
{
    if (!a || !b)
        return a ? a : b;
    return are_like_terms(a, b) ? (a->factor > b->factor ? a : b) : combine(arena, MAXIMUM, a, b);
}

const Symbolic *symbolic_ceiling(Arena *arena, const Symbolic *a)
{
    return combine(arena, CEILING, a, NULL);
}

static bool is_written_as_sum(const Symbolic *a)
{
    return a->op == SUM || (a->op == SIZE && a->size->count > 1);
}

static void print_operand(Text *out, const Symbolic *a, bool is_divisor)
{
    const bool is_product =
        a->op != ONE && (a->factor != 1 || a->op == PRODUCT || a->op == QUOTIENT ||
                         (a->op == SIZE && a->size->terms[0].degree > 1));
    const bool is_enclosed = (a->factor == 1 && is_written_as_sum(a)) || (is_divisor && is_product);
    text_add(out, is_enclosed ? "(" : "");
    symbolic_print(out, a);
    text_add(out, is_enclosed ? ")" : "");
}

void symbolic_print(Text *out, const Symbolic *a)
{
    if (is_constant(a)) {
        text_format(out, "%.10g", a ? a->factor : 0);
    } else if (a->factor != 1) {
        text_format(out, "%.10g * ", a->factor);
        print_operand(out, with_factor(out->arena, *a, 1), false);
    } else if (a->op == SIZE) {
        text_add(out, poly_text(out->arena, a->size));
    } else if (a->op == PRODUCT || a->op == QUOTIENT) {
        print_operand(out, a->left, false);
        text_add(out, a->op == PRODUCT ? " * " : " / ");
        print_operand(out, a->right, a->op == QUOTIENT);
    } else {
        text_add(out, a->op == SUM       ? ""
                      : a->op == MINIMUM ? "min("
                      : a->op == MAXIMUM ? "max("
                                         : "ceil(");
        symbolic_print(out, a->left);
        if (a->right) {
            text_add(out, a->op == SUM ? " + " : ", ");
            symbolic_print(out, a->right);
        }
        text_add(out, a->op == SUM ? "" : ")");
    }
}
