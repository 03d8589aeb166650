/* comparison.h - The test of a `metavariable-comparison`: an expression in a small part of Python.
 *     $SIZE % 8 != 0 and str($F) in ["malloc", "alloca"]
 * Where Python would raise an exception, a value is unknown or 64 bits do not hold the result, the
 * test does not hold. docs/rules.md lists the operators. */
#ifndef MATCHER_COMPARISON_H
#define MATCHER_COMPARISON_H

#include "matcher/rules/rule.h"

typedef struct Comparison Comparison;

/* Of a FORMULA_COMPARISON. NULL after an error. */
const Comparison *comparison_compile(Context *context, const Formula *formula);

typedef enum { VALUE_UNKNOWN, VALUE_INTEGER, VALUE_REAL, VALUE_STRING } ConstantKind;

/* What a metavariable stands for. */
typedef struct {
    ConstantKind kind;
    int64_t integer;
    double real;
    const char *string; /* without its quotes */
    const char *code;   /* as written, for str(); NULL if the metavariable is not bound */
} BoundValue;

typedef BoundValue ValueLookup(const Name *metavariable, void *closure);

bool comparison_holds(Arena *arena, const Comparison *comparison, ValueLookup *lookup,
                      void *closure);

#endif
