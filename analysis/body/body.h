/* body.h - Everything that one iteration of a loop does, inner loops included.
 * Each loop gets its own account, since what is invariant depends on the loop: to an inner loop,
 * the outer index is just another unknown. Temporaries are substituted, so after `row = i * n`,
 * a[row + j] is recorded as a[i*n + j]. */
#ifndef ANALYSIS_BODY_BODY_H
#define ANALYSIS_BODY_BODY_H

#include "analysis/loops/loop.h"
#include "analysis/memory/place.h"
#include "analysis/program/world.h"

typedef struct {
    const Place *place;
    const Node *node;
    const Range *range; /* the innermost loop around it; NULL in the outermost loop's header */
    const Assumption *assumptions;
    bool writes;
    bool names_scalar; /* a scalar by name, listed here because a pointer might reach it too */
} Access;

typedef struct {
    const Node *node;
    const Function *callee; /* NULL in the loop's own text */
} Mention;

typedef VEC(Mention) Mentions;

/* A scalar variable that outlives an iteration. */
typedef struct {
    const Symbol *variable;
    VEC(const Node *) uses; /* identifiers, in order of evaluation */
    const Node *first_write;
    const Node *address; /* where the loop takes its address, if it does */
} ScalarUse;

struct Body {
    /* Why the account is not complete; if this is set, the rest means nothing. */
    const char *obstacle;
    const Node *obstacle_node;

    const Range *range;
    /* OpenMP does not take the header, as in `while (n--)` or `for (p = a; p < end; p++)`. Then the
     * range's index is a counter of ours, which goes from 0 to `high` by a constant `step`. The
     * first clause of a `for` is no part of this account: it runs before any check. The condition
     * and the third clause are part of each iteration, and the condition runs once more at the end.
     */
    bool has_own_counter;
    Map range_of_loop;    /* of the loops in its own text; those of callees are only in the tree */
    FunctionVec callees;  /* whose bodies the account rests on, at any depth */
    VEC(Access) accesses; /* without repeats */
    Map place_of_node;    /* of each lvalue in memory */
    VEC(ScalarUse *) scalars;

    const Node *math_call;       /* the first that may set errno */
    const Node *float_operation; /* the first */
    const Node *static_local;    /* a declaration that a copy of the loop would duplicate */
    bool computes;               /* does arithmetic on data, rather than just copy or fill */
    bool is_straight;            /* has no branch, call, or operation that vectors lack */
};

Body *read_body(Analysis *analysis, const Loop *loop);

#endif
