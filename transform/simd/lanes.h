/* lanes.h - What a SIMD loop needs beyond the word `simd`, and which builds should get that word.
 * The directive overrides a compiler's own cost model, so it goes only to those that gain by it. */
#ifndef TRANSFORM_SIMD_LANES_H
#define TRANSFORM_SIMD_LANES_H

#include "ast/unit.h"

/* The least instruction set with which gcc gains. */
typedef enum { GCC_ANY, GCC_AVX2, GCC_AVX512 } GccTarget;

/* A function of which glibc's libmvec has vector versions. */
typedef struct {
    const char *name; /* of the double version */
    int arity;
    int since; /* the minor version of glibc 2 */
} VectorFunction;

enum { FIRST_LIBMVEC = 22 };

typedef struct {
    const VectorFunction *function;
    bool is_float;
    Span name;
    bool is_in_callee;
} MathCall;

/* A value in memory that the loop leaves alone, though to a compiler its stores might change it. */
typedef struct {
    Span bytes;
    const char *text;
    const char *local; /* that stands in for it; equal texts have the same one */
    bool is_repeat;
} Invariant;

/* `if (condition) sum += term;`, to be written `sum += (condition) ? (term) : 0;`. */
typedef struct {
    Span whole, condition, term;
    const Symbol *sum;
    bool subtracts;
} ConditionalSum;

typedef struct {
    GccTarget gcc;
    bool is_for_clang;
    bool clang_may_fail; /* and would then warn */
    bool beats_compiler; /* even at -O3, the loop stays scalar without the directive */
    bool has_sum;        /* or product, of floating-point numbers */
    /* A square root is one instruction only if it need not set errno. */
    bool calls_sqrt, calls_sqrtf;
    VEC(MathCall) math_calls;
    VEC(Invariant) invariants;
    VEC(ConditionalSum) conditional_sums;
    VEC(const Node *) declared; /* functions that may be too long to inline, for `declare simd` */
} Lanes;

/* Then the user's loop is kept beside the rewritten one. `lanes` may be NULL. */
static inline bool lanes_rewrite_loop(const Lanes *lanes)
{
    return lanes && (lanes->invariants.count || lanes->conditional_sums.count);
}

#endif
