/* range.h - The values that loop indices take, and what follows for polynomials over them. */
#ifndef ANALYSIS_SYMBOLIC_RANGE_H
#define ANALYSIS_SYMBOLIC_RANGE_H

#include "analysis/symbolic/solver.h"

typedef struct Loop Loop;

/* A list of polynomials that are taken not to be negative. As a rule they are loop-invariant, and
 * whoever builds a proof on one has it checked at run time. */
typedef struct Assumption Assumption;
struct Assumption {
    const Poly *poly;
    const Assumption *next;
};

/* A dependence test looks at two iterations at once, so it needs two of each unknown. */
typedef enum { FIRST, SECOND, SIDE_COUNT } Side;

/* dividend = divisor * quotient + remainder, for an invariant divisor. */
typedef struct {
    const Poly *dividend, *divisor;
    const Atom *quotient, *remainder;
} Division;

/* One loop of a nest, in terms of the atoms of the nest's outermost loop. A value that varies is
 * treated as the index of a loop that stands outside the tree, with whatever bounds are known. */
struct Range {
    const Loop *loop; /* NULL for a value, or for the loop inside a function such as memset() */
    bool is_value;
    const Place *source;      /* that the value is read from, if it is */
    const Division *division; /* that it is the quotient or the remainder of, if it is */
    const Range *parent;
    VEC(const Range *) children;
    int depth; /* -1 stands for "before the loop" */

    /* NULL unless the loop is counted. The index is start + step*trip, for a trip from 0. */
    const Atom *index[SIDE_COUNT], *trip;
    const Poly *start, *step;
    bool counts_up;
    const Poly *low, *high;              /* inclusive; either may be unknown */
    const Poly *cap;                     /* a second upper bound, from `i < MIN(a, b)` */
    const Assumption *assumptions;       /* for all of the above to be true */
    const Assumption *entry_assumptions; /* those of them that do not concern the step */

    bool is_certain; /* each iteration of the parent reaches it */
    bool is_exact;   /* it runs all the way from one bound to the other */
    bool is_called;  /* it is in a function that the nest calls, perhaps in another file */
    double work;     /* operations in one iteration, inner loops aside */
};

typedef enum { LEAST, GREATEST } Extreme;

/* The least or greatest value over all iterations, free of indices: j + i*n is at most
 * m - 1 + (n - 1)*n. That needs n >= 0, which is added to `assumptions`. */
const Poly *poly_extreme(Arena *arena, const Poly *poly, Extreme extreme,
                         const Assumption **assumptions);

/* The same, but atoms with an id below `first_id` stay. */
const Poly *poly_extreme_from(Arena *arena, const Poly *poly, Extreme extreme, int first_id,
                              const Assumption **assumptions);

/* At most as great, or at least as great, as both. For n and m, that is n if n >= m is assumed. */
const Poly *poly_extreme_of_both(Arena *arena, const Poly *a, const Poly *b, Extreme extreme,
                                 const Assumption **assumptions);

/* Is it known, and made of invariants and loop indices alone? */
bool poly_follows_indices(const Poly *poly);

/* Does it mention an atom that varies, with an id of at least `first_id`? */
bool poly_varies_from(const Poly *poly, int first_id);

/* Adds "poly >= 0 in every iteration" to `assumptions`, unless it is plainly true. False, with the
 * list unchanged, if it is plainly false or cannot be put in invariant terms. */
bool assume(Arena *arena, const Poly *poly, const Assumption **assumptions);

const Assumption *assumptions_add(Arena *arena, const Assumption *list, const Poly *poly);
const Assumption *assumptions_join(Arena *arena, const Assumption *a, const Assumption *b);

/* By the atoms' types alone: an int plus one is never above 2^31. */
bool is_never_negative(Arena *arena, const Poly *invariant);

/* By the types, or by the values that constants have in this build. */
bool is_surely_negative(Arena *arena, const Poly *invariant);

/* The limits of an integer type narrower than 64 bits. */
int64_t type_least(const Type *type);
int64_t type_greatest(const Type *type);

/* The polynomial as the second iteration sees it. */
const Poly *poly_on_side(Arena *arena, const Poly *poly, Side side);

/* Adds what is known in the body of `range`: its bounds, and those of the loops around it. */
void system_add_bounds(System *system, const Range *range, Side side);

/* Adds the bounds of the varying values that the polynomial mentions. */
void system_add_value_bounds(System *system, const Poly *poly, Side side);

/* high - low, which is not negative if the loop runs at all. */
const Poly *range_extent(Arena *arena, const Range *range);

/* The step without its sign. */
const Poly *range_stride(Arena *arena, const Range *range);

/* The step, if it is the same in every build. */
bool range_fixed_step(Arena *arena, const Range *range, int64_t *step);

bool range_encloses(const Range *outer, const Range *inner);

/* 1 for an innermost loop. */
int range_height(const Range *range);

#endif
