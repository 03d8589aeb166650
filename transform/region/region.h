/* region.h - What a threaded loop needs beyond a directive above its own text.
 * OpenMP's clauses cannot copy what lies behind a pointer, count a `while` loop, or keep partial
 * results in order. For such a loop the emitter writes a parallel region by hand, from this. */
#ifndef TRANSFORM_REGION_REGION_H
#define TRANSFORM_REGION_REGION_H

#include "analysis/proof.h"

typedef VEC(SharedScalar) SharedScalars;

typedef enum {
    HOME_CLAUSE, /* a small variable: private() or reduction() makes the copies */
    HOME_LOCAL,  /* a number such as `stats.total`, which a new variable stands in for */
    HOME_HEAP,
} Home;

/* How the user's text comes to mean a thread's copy. */
typedef enum {
    NAMING_NONE,     /* it already does, or never mentions it */
    NAMING_SHADOW,   /* a pointer of the same name hides the array or pointer */
    NAMING_MACRO,    /* #define v (*copy), which also serves sizeof v, &v and v.field */
    NAMING_REPLACED, /* each mention is edited */
} Naming;

/* A callee that names the variable. It finds the copy through a thread-local pointer. */
typedef struct {
    const Function *function;
    const Symbol *variable; /* as the function's file knows it */
    Naming naming;
    const Node *declaration; /* of the function's own static variable; else NULL */
} Redirect;

typedef struct {
    const Copy *copy;
    Home home;
    Naming naming;
    const Symbol *variable; /* by which the loop's function can name it, or its pointer; or NULL */
    const char *alias;      /* our name for the copy */
    VEC(Span) replaced;
    VEC(Redirect) redirects;
} HousedCopy;

/* An assignment after which a block notes whether the variable is a NaN. */
typedef struct {
    Span bytes;
    const Symbol *variable;
} WatchedUpdate;

typedef enum {
    BLOCKS_NONE,       /* OpenMP shares out the iterations */
    BLOCKS_PER_THREAD, /* we cut them into one block for each thread */
    BLOCKS_FIXED,      /* or into a number that does not depend on the threads */
} Blocks;

/* See analysis/rehearsal/rehearsal.h. */
typedef struct {
    const Skeleton *skeleton; /* NULL if there is to be none */
    const Range *range;
    size_t number;        /* tells it from the file's others */
    double least_touches; /* in all iterations, for threads to pay */
} Rehearsal;

enum { LONGEST_UNROLLED = 8, MAX_STAGES = 64 /* of a pipeline */ };

/* See diagonals.h. */
typedef struct {
    const Range *rows;
    Span point; /* the body of the inner loop */
    bool allows_lanes;
    VEC(Position) unrolled; /* the loops in it, which lanes need to be gone */
} Diagonals;

typedef struct {
    Rehearsal rehearsal;
    const Diagonals *diagonals; /* NULL unless a pipeline goes by them */
    VEC(HousedCopy) storage;    /* one for each copy in the proof */
    Blocks blocks;

    /* The loop whose header gives way to ours, if any: the inner one of a pipeline. */
    const Range *cut;
    Span header;
    const char *block_header; /* from c2omp_from to c2omp_to, if the loop has its own index */

    /* The parts of a header that OpenMP does not take. Each may be absent. */
    Span first_clause;
    const char *condition; /* only if it has side effects */
    const char *third_clause;

    VEC(WatchedUpdate) watched;
    VEC(Span) atomics; /* statements */
    VEC(Span) choices; /* assignments that show that a block has chosen a tie */
    const Symbol *tied_leader;
} Region;

/* Is the copy of a whole variable, rather than of what a pointer leads to? */
static inline bool is_variable_copy(const Copy *copy)
{
    return copy->place->base.kind == BASE_OBJECT && !copy->place->outer;
}

/* The type of the elements that `first` and `last` count. */
const Type *footprint_element(Footprint footprint);

/* Does the check read a whole table? */
static inline bool check_scans(const Check *check)
{
    return check->kind >= CHECK_ROWS_APART;
}

#endif
