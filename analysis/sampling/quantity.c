#include "analysis/sampling/quantity.h"

#include "analysis/expression.h"

#include <math.h>
#include <string.h>

static bool is_same(const Quantity *a, const Quantity *b)
{
    for (int i = 0; i < MAX_OPERANDS; i++)
        if (a->operands[i] != b->operands[i])
            return false;
    return a->kind == b->kind && a->type == b->type && a->op == b->op && a->bits == b->bits &&
           a->real == b->real && !signbit(a->real) == !signbit(b->real) && a->cell == b->cell &&
           (!a->name || !b->name || strcmp(a->name, b->name) == 0);
}

Quantity *quantity_intern(Quantities *graph, Quantity wanted)
{
    FOR_EACH(Quantity *const, known, graph->all)
        if (is_same(*known, &wanted))
            return *known;
    Quantity *quantity = ARENA_NEW(graph->arena, Quantity);
    *quantity = wanted;
    quantity->number = (int)graph->all.count;
    VEC_PUSH(graph->arena, graph->all, quantity);
    return quantity;
}

uint64_t greatest_of(const Type *integer)
{
    return integer->kind == TYPE_BOOL ? 1
                                      : UINT64_MAX >> (64 - integer->bits + !integer->is_unsigned);
}

Quantity *quantity_integer(Quantities *graph, const Type *type, uint64_t bits)
{
    const uint64_t greatest = greatest_of(type);
    if (type->kind == TYPE_BOOL)
        bits = bits != 0;
    else
        bits = !type->is_unsigned && (bits & (greatest + 1)) ? bits | ~greatest : bits & greatest;
    return quantity_intern(graph, (Quantity){QUANTITY_CONSTANT, type, .bits = bits});
}

Quantity *quantity_real(Quantities *graph, const Type *type, double real)
{
    const bool is_float = type == type_basic(BASIC_FLOAT);
    return quantity_intern(
        graph, (Quantity){QUANTITY_CONSTANT, type, .real = is_float ? (float)real : real});
}

bool is_natural(const Quantity *quantity)
{
    return quantity->kind == QUANTITY_CONSTANT && type_is_integer(quantity->type) &&
           quantity->bits <= greatest_of(quantity->type);
}

/* Such a number is finite in any floating type. */
static bool is_modest(double real)
{
    return fabs(real) < 1e38;
}

Quantity *quantity_cast(Quantities *graph, const Type *type, Quantity *operand)
{
    if (operand->type == type)
        return operand;
    if (operand->kind == QUANTITY_CONSTANT) {
        const bool is_whole = type_is_integer(operand->type);
        const int64_t whole = (int64_t)operand->bits, exact = INT64_C(1) << 53;
        if (is_whole && type_is_integer(type))
            return quantity_integer(graph, type, operand->bits);
        if (is_natural(operand) && operand->bits <= (uint64_t)exact)
            return quantity_real(graph, type, (double)whole);
        if (!is_whole && !type_is_integer(type) && is_modest(operand->real))
            return quantity_real(graph, type, operand->real);
        if (!is_whole && type->kind == TYPE_INTEGER && operand->real >= 0 &&
            operand->real < (double)greatest_of(type))
            return quantity_integer(graph, type, (uint64_t)operand->real);
    }
    return quantity_intern(graph, (Quantity){QUANTITY_CAST, type, .operands = {operand}});
}

Quantity *quantity_unary(Quantities *graph, TokenKind op, Quantity *operand)
{
    if (operand->kind != QUANTITY_CONSTANT)
        return quantity_intern(
            graph, (Quantity){QUANTITY_UNARY, operand->type, op, .operands = {operand}});
    if (!type_is_integer(operand->type))
        return quantity_real(graph, operand->type, -operand->real);
    return quantity_integer(graph, operand->type, ~operand->bits + (op == TOKEN_MINUS));
}

static bool fold_naturals(TokenKind op, uint64_t a, uint64_t b, uint64_t *result)
{
    const struct {
        TokenKind op;
        bool is_defined;
        uint64_t result;
    } outcomes[] = {
        {TOKEN_PLUS, true, a + b},
        {TOKEN_MINUS, true, a - b},
        {TOKEN_STAR, true, a * b},
        {TOKEN_SLASH, b != 0, b ? a / b : 0},
        {TOKEN_PERCENT, b != 0, b ? a % b : 0},
        {TOKEN_SHIFT_LEFT, b < 64, a << (b % 64)},
        {TOKEN_SHIFT_RIGHT, b < 64, a >> (b % 64)},
        {TOKEN_AMPERSAND, true, a & b},
        {TOKEN_LESS, true, a < b},
        {TOKEN_LESS_EQUAL, true, a <= b},
        {TOKEN_GREATER, true, a > b},
        {TOKEN_GREATER_EQUAL, true, a >= b},
        {TOKEN_EQUAL, true, a == b},
        {TOKEN_NOT_EQUAL, true, a != b},
    };
    for (size_t i = 0; i < COUNT_OF(outcomes); i++)
        if (outcomes[i].op == op) {
            *result = outcomes[i].result;
            return outcomes[i].is_defined;
        }
    return false;
}

static double fold_reals(TokenKind op, double a, double b)
{
    return op == TOKEN_PLUS              ? a + b
           : op == TOKEN_MINUS           ? a - b
           : op == TOKEN_STAR            ? a * b
           : op == TOKEN_SLASH && b != 0 ? a / b
                                         : NAN;
}

Quantity *quantity_binary(Quantities *graph, TokenKind op, Quantity *left, Quantity *right)
{
    const Type *type = is_comparison(op) ? type_basic(BASIC_INT) : left->type;
    uint64_t bits = 0;
    if (is_natural(left) && is_natural(right) && fold_naturals(op, left->bits, right->bits, &bits))
        return quantity_integer(graph, type, bits);
    if (left->kind == QUANTITY_CONSTANT && right->kind == QUANTITY_CONSTANT &&
        type->kind == TYPE_FLOATING && is_modest(fold_reals(op, left->real, right->real)))
        return quantity_real(graph, type, fold_reals(op, left->real, right->real));
    return quantity_intern(graph, (Quantity){QUANTITY_BINARY, type, op, .operands = {left, right}});
}

Quantity *quantity_choice(Quantities *graph, Quantity *test, Quantity *then, Quantity *otherwise)
{
    if (!test || then == otherwise)
        return then;
    if (test->kind == QUANTITY_CONSTANT)
        return test->bits ? then : otherwise;
    return quantity_intern(
        graph, (Quantity){QUANTITY_CHOICE, then->type, .operands = {test, then, otherwise}});
}

bool is_operation(const Quantity *quantity, TokenKind op)
{
    return quantity->kind == QUANTITY_BINARY && quantity->op == op;
}

const Cell *cell_read_by(const Quantity *quantity)
{
    while (quantity->kind == QUANTITY_CAST)
        quantity = quantity->operands[0];
    return quantity->kind == QUANTITY_INITIAL ? quantity->cell : NULL;
}

static Quantity *compare_with_zero(Quantities *graph, TokenKind op, Quantity *number)
{
    Quantity *zero = quantity_integer(graph, type_basic(BASIC_INT), 0);
    return quantity_binary(graph, op, number, quantity_cast(graph, number->type, zero));
}

Quantity *condition_of(Quantities *graph, Quantity *number)
{
    return number->kind == QUANTITY_BINARY && is_comparison(number->op)
               ? number
               : compare_with_zero(graph, TOKEN_NOT_EQUAL, number);
}

Quantity *condition_not(Quantities *graph, Quantity *condition)
{
    return compare_with_zero(graph, TOKEN_EQUAL, condition);
}

Quantity *condition_both(Quantities *graph, Quantity *first, Quantity *second)
{
    if (!first || !second)
        return first ? first : second;
    return quantity_binary(graph, TOKEN_AMPERSAND, first, second);
}
