/* expression.h - The tree of a comparison, and the values that it computes with. */
#ifndef MATCHER_COMPARISON_EXPRESSION_H
#define MATCHER_COMPARISON_EXPRESSION_H

#include "matcher/comparison/comparison.h"
#include "matcher/regex/regex.h"

/* True and False are the integers 1 and 0, as in Python. */
typedef struct Datum Datum;
struct Datum {
    enum { DATUM_FAILURE, DATUM_INTEGER, DATUM_REAL, DATUM_STRING, DATUM_LIST } kind;
    int64_t integer; /* within +-INT64_MAX */
    double real;
    const char *string;
    const Datum *items;
    size_t item_count;
};

typedef enum {
    /* With no operands. */
    OPERATOR_CONSTANT,
    OPERATOR_METAVARIABLE,
    /* With any number. In a CHAIN, such as a < b <= c, each operand but the first has a link. */
    OPERATOR_LIST,
    OPERATOR_CHAIN,
    /* With one. */
    OPERATOR_NOT,
    OPERATOR_NEGATE,
    OPERATOR_AFFIRM,
    OPERATOR_INVERT,
    OPERATOR_INT,
    OPERATOR_STR,
    OPERATOR_LOWER,
    OPERATOR_UPPER,
    OPERATOR_MATCH,
    /* With two. */
    OPERATOR_OR,
    OPERATOR_AND,
    OPERATOR_BIT_OR,
    OPERATOR_BIT_XOR,
    OPERATOR_BIT_AND,
    OPERATOR_SHIFT_LEFT,
    OPERATOR_SHIFT_RIGHT,
    OPERATOR_ADD,
    OPERATOR_SUBTRACT,
    OPERATOR_MULTIPLY,
    OPERATOR_DIVIDE,
    OPERATOR_FLOOR_DIVIDE,
    OPERATOR_REMAINDER,
    OPERATOR_POWER,
    /* The links of a chain. */
    OPERATOR_EQUAL,
    OPERATOR_UNEQUAL,
    OPERATOR_LESS,
    OPERATOR_AT_MOST,
    OPERATOR_GREATER,
    OPERATOR_AT_LEAST,
    OPERATOR_IN,
    OPERATOR_NOT_IN,
} Operator;

struct Comparison {
    Operator op, link;
    VEC(Comparison *) operands;
    Datum constant;
    const Name *metavariable;
    bool strips; /* of a metavariable: its quotes are dropped, to leave a number */
    int base;    /* of a metavariable: that of its digits, or 0 */
    const Regex *regex;
};

/* Any of the operators from BIT_OR to POWER. */
Datum datum_arithmetic(Arena *arena, Operator op, Datum left, Datum right);

/* Any of the links. */
Datum datum_compare(Operator op, Datum left, Datum right);

/* The number that is the whole of `text`. With base 0, 0x, 0o and 0b choose one, 10 is the
 * default, and there may be a fraction. */
Datum datum_from_text(const char *text, int base);

static inline Datum datum_integer(int64_t integer)
{
    return (Datum){.kind = integer == INT64_MIN ? DATUM_FAILURE : DATUM_INTEGER,
                   .integer = integer};
}

static inline Datum datum_string(const char *string)
{
    return (Datum){.kind = string ? DATUM_STRING : DATUM_FAILURE, .string = string};
}

Datum datum_real(double real);

#endif
