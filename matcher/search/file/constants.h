/* constants.h - The value of an expression, through variables and macros that hold a constant.
 * With it the pattern `sleep(60)` fits `sleep(MINUTE)`, and `system("...")` a fixed command. */
#ifndef MATCHER_SEARCH_CONSTANTS_H
#define MATCHER_SEARCH_CONSTANTS_H

#include "matcher/search/file/flow.h"

typedef enum {
    CONSTANT_INTEGER,
    CONSTANT_LARGE, /* an integer above INT64_MAX, as its bits */
    CONSTANT_CHARACTER,
    CONSTANT_REAL,
    CONSTANT_STRING,
    CONSTANT_SOME_STRING, /* one of several literals, or one with a macro among its pieces */
} ConstantSort;

typedef struct {
    ConstantSort sort;
    int64_t integer;
    double real;
    const Name *contents; /* of a string, without the quotes */
    const Node *string;   /* the literal that they come from */
} Constant;

/* Set `arena` and `outline`, and zero the rest. Nothing is computed until it is asked for. */
typedef struct {
    Arena *arena;
    const Outline *outline;
    Flow flow;
    Map known; /* by Node */
    int depth;
} Constants;

/* NULL if it has none. The expression may also be a literal of a pattern. */
const Constant *constant_of(Constants *constants, const Node *expression);

/* False if either is NULL. `16` equals `0x10` and `16L`, but neither `16.0` nor `'\x10'`. */
bool constants_equal(const Constant *a, const Constant *b);

/* A number, perhaps negated, a character or a string. */
bool is_literal(const Node *expression);

#endif
