/* datum.c - The arithmetic and the order of a comparison's values. */
#include "matcher/comparison/expression.h"

#include "support/checked.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { VALUE_BITS = 63 };

static const Datum failure = {.kind = DATUM_FAILURE};

Datum datum_real(double real)
{
    return isfinite(real) ? (Datum){.kind = DATUM_REAL, .real = real} : failure;
}

static int base_of_prefix(const char *digits)
{
    switch (digits[0] == '0' ? tolower((unsigned char)digits[1]) : 0) {
    case 'x':
        return 16;
    case 'o':
        return 8;
    case 'b':
        return 2;
    default:
        return 0;
    }
}

Datum datum_from_text(const char *text, int base)
{
    const char *digits = text + (*text == '-' || *text == '+');
    const int prefixed = base_of_prefix(digits);
    char *end;
    if (!base && !prefixed && strpbrk(digits, ".eE") &&
        !digits[strspn(digits, "0123456789.eE+-")]) {
        const double real = strtod(text, &end);
        return *end ? failure : datum_real(real);
    }
    if (prefixed && (!base || base == prefixed)) {
        base = prefixed;
        digits += 2;
    }
    if (!isalnum((unsigned char)*digits))
        return failure;
    errno = 0;
    const long long size = strtoll(digits, &end, base ? base : 10);
    return *end || errno ? failure : datum_integer(*text == '-' ? -size : size);
}

static bool is_number(Datum datum)
{
    return datum.kind == DATUM_INTEGER || datum.kind == DATUM_REAL;
}

static double real_of(Datum number)
{
    return number.kind == DATUM_REAL ? number.real : (double)number.integer;
}

/* Not floor(a / b), since the division may round up to a whole number: 1 // 0.1 is 9. */
static double real_floor_quotient(double a, double b)
{
    const double rest = fmod(a, b);
    return round((a - rest) / b) - (rest != 0 && (rest < 0) != (b < 0));
}

static Datum real_arithmetic(Operator op, double a, double b)
{
    switch (op) {
    case OPERATOR_ADD:
        return datum_real(a + b);
    case OPERATOR_SUBTRACT:
        return datum_real(a - b);
    case OPERATOR_MULTIPLY:
        return datum_real(a * b);
    case OPERATOR_DIVIDE:
        return b == 0 ? failure : datum_real(a / b);
    case OPERATOR_FLOOR_DIVIDE:
        return b == 0 ? failure : datum_real(real_floor_quotient(a, b));
    case OPERATOR_REMAINDER:
        return b == 0 ? failure : datum_real(fmod(a, b));
    case OPERATOR_POWER:
        return datum_real(pow(a, b));
    default:
        return failure;
    }
}

/* `factor` times `base` to the power of `exponent`, by repeated squaring. */
static Datum scaled_power(int64_t factor, int64_t base, int64_t exponent)
{
    for (; exponent && factor; exponent /= 2)
        if ((exponent % 2 && !checked_multiply(factor, base, &factor)) ||
            (exponent > 1 && !checked_multiply(base, base, &base)))
            return failure;
    return datum_integer(factor);
}

static Datum floor_quotient(int64_t a, int64_t b)
{
    return b == 0 ? failure : datum_integer(a / b - (a % b != 0 && (a < 0) != (b < 0)));
}

/* Semgrep's / and % round towards zero, as C's do and Python's do not. */
static Datum integer_arithmetic(Operator op, int64_t a, int64_t b)
{
    int64_t result;
    switch (op) {
    case OPERATOR_ADD:
        return checked_add(a, b, &result) ? datum_integer(result) : failure;
    case OPERATOR_SUBTRACT:
        return checked_add(a, -b, &result) ? datum_integer(result) : failure;
    case OPERATOR_MULTIPLY:
        return scaled_power(a, b, 1);
    case OPERATOR_DIVIDE:
        return b == 0 ? failure : datum_integer(a / b);
    case OPERATOR_FLOOR_DIVIDE:
        return floor_quotient(a, b);
    case OPERATOR_REMAINDER:
        return b == 0 ? failure : datum_integer(a % b);
    case OPERATOR_POWER:
        return b < 0 ? real_arithmetic(op, (double)a, (double)b) : scaled_power(1, a, b);
    case OPERATOR_BIT_OR:
        return datum_integer(a | b);
    case OPERATOR_BIT_XOR:
        return datum_integer(a ^ b);
    case OPERATOR_BIT_AND:
        return datum_integer(a & b);
    case OPERATOR_SHIFT_LEFT:
        return b < 0 ? failure : scaled_power(a, 2, b);
    case OPERATOR_SHIFT_RIGHT:
        if (b >= VALUE_BITS)
            return datum_integer(a < 0 ? -1 : 0);
        return b < 0 ? failure : floor_quotient(a, INT64_C(1) << b);
    default:
        return failure;
    }
}

Datum datum_arithmetic(Arena *arena, Operator op, Datum left, Datum right)
{
    if (left.kind == DATUM_INTEGER && right.kind == DATUM_INTEGER)
        return integer_arithmetic(op, left.integer, right.integer);
    if (is_number(left) && is_number(right))
        return real_arithmetic(op, real_of(left), real_of(right));
    if (op == OPERATOR_ADD && left.kind == DATUM_STRING && right.kind == DATUM_STRING)
        return datum_string(format_string(arena, "%s%s", left.string, right.string));
    return failure;
}

/* A double would round the larger integers. */
static long double wide_real_of(Datum number)
{
    return number.kind == DATUM_REAL ? (long double)number.real : (long double)number.integer;
}

/* Sets a negative, zero or positive `*order`. False unless both are numbers or both strings. */
static bool find_order(Datum a, Datum b, int *order)
{
    if (a.kind == DATUM_INTEGER && b.kind == DATUM_INTEGER)
        *order = (a.integer > b.integer) - (a.integer < b.integer);
    else if (is_number(a) && is_number(b))
        *order = (wide_real_of(a) > wide_real_of(b)) - (wide_real_of(a) < wide_real_of(b));
    else if (a.kind == DATUM_STRING && b.kind == DATUM_STRING)
        *order = strcmp(a.string, b.string);
    else
        return false;
    return true;
}

static bool are_equal(Datum a, Datum b)
{
    int order = 0;
    if (a.kind != DATUM_LIST || b.kind != DATUM_LIST)
        return find_order(a, b, &order) && order == 0;
    for (size_t i = 0; i < a.item_count && i < b.item_count; i++)
        if (!are_equal(a.items[i], b.items[i]))
            return false;
    return a.item_count == b.item_count;
}

static Datum membership(Datum member, Datum whole, bool is_wanted)
{
    if (member.kind == DATUM_STRING && whole.kind == DATUM_STRING)
        return datum_integer((strstr(whole.string, member.string) != NULL) == is_wanted);
    if (whole.kind != DATUM_LIST)
        return failure;
    for (size_t i = 0; i < whole.item_count; i++)
        if (are_equal(member, whole.items[i]))
            return datum_integer(is_wanted);
    return datum_integer(!is_wanted);
}

Datum datum_compare(Operator op, Datum left, Datum right)
{
    if (left.kind == DATUM_FAILURE || right.kind == DATUM_FAILURE)
        return failure;
    if (op == OPERATOR_EQUAL || op == OPERATOR_UNEQUAL)
        return datum_integer(are_equal(left, right) == (op == OPERATOR_EQUAL));
    if (op == OPERATOR_IN || op == OPERATOR_NOT_IN)
        return membership(left, right, op == OPERATOR_IN);
    int order;
    if (!find_order(left, right, &order))
        return failure;
    if (order == 0)
        return datum_integer(op == OPERATOR_AT_MOST || op == OPERATOR_AT_LEAST);
    return datum_integer((order < 0) == (op == OPERATOR_LESS || op == OPERATOR_AT_MOST));
}
