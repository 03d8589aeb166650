#include "analysis/assertions/assume.h"

#include "lexer/macros/macro.h"
#include "support/checked.h"

enum { MAX_TERMS = 64, MAX_FACTORS = 16 };

static AssumedSum constant(Clause *clause, int64_t value)
{
    AssumedSum sum = {0};
    if (value)
        VEC_PUSH(clause->arena, sum, (AssumedTerm){.coefficient = value});
    return sum;
}

static void add_term(Clause *clause, AssumedSum *sum, AssumedTerm term)
{
    if (sum->count < MAX_TERMS && term.factors.count <= MAX_FACTORS)
        VEC_PUSH(clause->arena, *sum, term);
    else
        clause_error(clause, "this assumption has too many terms or factors");
}

/* a + sign * b */
static AssumedSum combine(Clause *clause, AssumedSum a, int sign, AssumedSum b)
{
    AssumedSum sum = {0};
    FOR_EACH(const AssumedTerm, term, a)
        add_term(clause, &sum, *term);
    FOR_EACH(const AssumedTerm, term, b)
        add_term(clause, &sum, (AssumedTerm){sign * term->coefficient, term->factors});
    return sum;
}

static AssumedTerm multiply_terms(Clause *clause, const AssumedTerm *a, const AssumedTerm *b)
{
    AssumedTerm product = {0};
    if (!checked_multiply(a->coefficient, b->coefficient, &product.coefficient))
        clause_error(clause, "a number in this assumption passes 2^63");
    FOR_EACH(const char *const, factor, a->factors)
        VEC_PUSH(clause->arena, product.factors, *factor);
    FOR_EACH(const char *const, factor, b->factors)
        VEC_PUSH(clause->arena, product.factors, *factor);
    return product;
}

static AssumedSum multiply(Clause *clause, AssumedSum a, AssumedSum b)
{
    AssumedSum product = {0};
    FOR_EACH(const AssumedTerm, left, a)
        FOR_EACH(const AssumedTerm, right, b)
            add_term(clause, &product, multiply_terms(clause, left, right));
    return product;
}

static AssumedSum read_sum(Clause *clause);

static AssumedSum read_factor(Clause *clause)
{
    if (token_kind_at(clause->rest, 0) == TOKEN_NUMBER)
        return constant(clause, clause_integer(clause));
    if (clause_open(clause, TOKEN_LEFT_PAREN)) {
        const AssumedSum inner = read_sum(clause);
        clause_close(clause, TOKEN_RIGHT_PAREN);
        return inner;
    }
    const Operand operand = clause_operand(clause);
    if (!type_is_integer(operand.type) && operand.type->kind != TYPE_UNKNOWN)
        clause_error(clause, "'assume' compares integers, and '%s' is not one", operand.text);
    AssumedSum sum = constant(clause, 1);
    VEC_PUSH(clause->arena, sum.items[0].factors, operand.text);
    return sum;
}

static AssumedSum read_signed_factor(Clause *clause)
{
    const int sign = clause_accept(clause, TOKEN_MINUS) ? -1 : 1;
    return combine(clause, (AssumedSum){0}, sign, read_factor(clause));
}

static AssumedSum read_product(Clause *clause)
{
    AssumedSum product = read_signed_factor(clause);
    while (clause_accept(clause, TOKEN_STAR))
        product = multiply(clause, product, read_signed_factor(clause));
    return product;
}

static AssumedSum read_sum(Clause *clause)
{
    AssumedSum sum = read_product(clause);
    for (;;) {
        const bool adds = clause_accept(clause, TOKEN_PLUS);
        if (!adds && !clause_accept(clause, TOKEN_MINUS))
            return sum;
        sum = combine(clause, sum, adds ? 1 : -1, read_product(clause));
    }
}

static bool is_relation(TokenKind kind)
{
    return kind == TOKEN_LESS || kind == TOKEN_LESS_EQUAL || kind == TOKEN_GREATER ||
           kind == TOKEN_GREATER_EQUAL || kind == TOKEN_EQUAL;
}

/* low + gap <= high */
static void assume_order(Clause *clause, AssumedSum low, int gap, AssumedSum high)
{
    VEC_PUSH(clause->arena, clause->assertion->sums,
             combine(clause, combine(clause, high, -1, low), -1, constant(clause, gap)));
}

static void assume_relation(Clause *clause, AssumedSum a, TokenKind relation, AssumedSum b)
{
    if (relation != TOKEN_GREATER && relation != TOKEN_GREATER_EQUAL)
        assume_order(clause, a, relation == TOKEN_LESS, b);
    if (relation != TOKEN_LESS && relation != TOKEN_LESS_EQUAL)
        assume_order(clause, b, relation == TOKEN_GREATER, a);
}

/* `(m < n)`, as opposed to `(m + 1) < n` */
static bool opens_condition(TokenSlice tokens)
{
    const size_t close =
        token_kind_at(tokens, 0) == TOKEN_LEFT_PAREN ? find_closing_paren(tokens, 0) : 0;
    for (size_t i = 1; i < close; i++)
        if (is_relation(token_kind_at(tokens, i)) || token_kind_at(tokens, i) == TOKEN_NOT)
            return true;
    return false;
}

static void read_comparison(Clause *clause)
{
    if (clause_accept(clause, TOKEN_NOT)) {
        assume_relation(clause, read_factor(clause), TOKEN_EQUAL, constant(clause, 0));
    } else if (opens_condition(clause->rest)) {
        clause_open(clause, TOKEN_LEFT_PAREN);
        read_assumptions(clause);
        clause_close(clause, TOKEN_RIGHT_PAREN);
    } else {
        const AssumedSum left = read_sum(clause);
        const TokenKind relation = token_kind_at(clause->rest, 0);
        if (is_relation(relation) && clause_accept(clause, relation))
            assume_relation(clause, left, relation, read_sum(clause));
        else
            clause_expected(clause, "+, -, * or one of < <= > >= ==");
    }
}

void read_assumptions(Clause *clause)
{
    do
        read_comparison(clause);
    while (clause_accept(clause, TOKEN_AND));
    if (clause->rest.count && token_kind_at(clause->rest, 0) != TOKEN_RIGHT_PAREN)
        clause_expected(clause, "'&&' or ')'");
}
