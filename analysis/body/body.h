/* body.h - Everything that one iteration of a loop does, inner loops and callees included.
 * Each loop gets its own account, since what is invariant depends on the loop: to an inner loop,
 * the outer index is just another unknown. Temporaries and arguments are substituted, so after
 * `row = a + i * n`, a callee's p[j] is recorded as a[i*n + j]. */
#ifndef ANALYSIS_BODY_BODY_H
#define ANALYSIS_BODY_BODY_H

#include "analysis/loops/loop.h"
#include "analysis/memory/place.h"
#include "analysis/program/world.h"

typedef struct {
    const Node *node;
    const Function *callee; /* NULL in the loop's own text */
} Mention;

typedef VEC(Mention) Mentions;

typedef struct {
    const Place *place;
    const Node *node;
    const Function *callee; /* that holds the node; NULL in the loop's own text */
    const Range *range;     /* the innermost loop around it; NULL in the outermost loop's header */
    const Assumption *assumptions;
    const Assumption *facts; /* what the conditions around it tell, in terms of any atoms */
    bool writes;
    bool is_certain;   /* each iteration of `range` makes it */
    bool is_untyped;   /* made by a function such as memcpy(); the node is the pointer */
    bool names_scalar; /* a scalar by name, listed here because a pointer might reach it too */
    bool moves_row;    /* see read_body_in_order() */
} Access;

typedef struct Notes Notes;

/* The order in which things happen. Each kind but the first opens a part that lasts until `end`. */
typedef enum {
    EVENT_ACCESS,
    EVENT_LOOP,
    EVENT_CHOICE, /* what comes before `middle`, or else the rest */
    EVENT_BLOCK,  /* a function's body, or that of `do ... while (0)` */
} EventKind;

typedef struct {
    EventKind kind;
    uint32_t access;
    uint32_t middle, end;
    uint32_t first_jump; /* from this event on, the part may have been left; or 0 */
    bool is_sure_in_arm; /* an access that just one condition, and no jump, may skip */
    Mention where;      /* of an access, which `Body.accesses` gives only for the first of a kind */
    const Node *origin; /* the same node, or the call in the loop's own text that leads to it */
    const Notes *notes; /* of the text that holds `where`; NULL if none were kept */
    const Range *range;
} Event;

/* A scalar variable that outlives an iteration. */
typedef struct {
    const Symbol *variable;
    VEC(const Node *) uses; /* identifiers in the loop's own text, in order of evaluation */
    const Node *first_write;
    const Node *address; /* where the loop takes its address, if it does */
    bool is_named_by_callee;
} ScalarUse;

/* Each iteration adds an invariant to the variable. */
typedef struct {
    const Symbol *variable;
    const Poly *step;
    const Assumption *assumptions;
} Induction;

/* The account leaves out an arm that only runs if a premise fails: `if (verbose) printf(...)`. */
typedef enum { PREMISE_NOT_NEGATIVE, PREMISE_ZERO, PREMISE_NOT_ZERO } PremiseKind;

typedef struct {
    PremiseKind kind;
    const Poly *poly;
} Premise;

/* An expression that gets at a base. */
typedef struct {
    Base base;
    Mention mention;
    bool is_leak; /* its address is stored or compared here, so a copy would not do as well */
} BaseUse;

/* An integer variable's value where it is read, modulo 2 to the bits of its type. */
typedef struct {
    const Poly *poly; /* of invariants and loop indices */
    const Assumption *assumptions;
} ClosedForm;

typedef struct {
    const Symbol *variable;
    const Poly *value;
} HeldInteger;

typedef VEC(HeldInteger) HeldIntegers;

/* What is known of the nodes of one text: the loop's own, or a callee's at one call. */
struct Notes {
    const Function *callee; /* NULL for the loop's own */
    const Node *call;       /* of that, in the text of `caller` */
    const Notes *caller;
    Map place_of_node; /* of each lvalue in memory */
    Map range_of_loop;
    Map closed_form_of_node;
    Map truth_of_condition; /* to a bool, where only one arm was read */
    Map notes_of_call;      /* of the first few calls that were read in place */
    Map integers_before;    /* see read_body_in_order() */
};

/* A pointer that each iteration sets, as `a` is in `t = a; a = b; b = t;`. */
typedef struct {
    const Place *place;
    const Place *last; /* where it points when the iteration ends; NULL if that is not known */
} Turn;

/* The statements of one text that read_time_steps() passes over. */
typedef struct Omissions {
    VEC(const Node *) statements;
    Map test_of_statement; /* to the part of an `if` that is still read, or else to itself */
    Map of_call;           /* to those of the callee */
} Omissions;

struct Body {
    /* Why the account is not complete; if this is set, the rest means nothing. */
    const char *obstacle;
    Mention obstacle_at;

    const Range *range; /* of a stretch, "before the loop", whose children are its members' */
    /* OpenMP does not take the header, as in `while (n--)` or `for (p = a; p < end; p++)`. Then the
     * range's index is a counter of ours, which goes from 0 to `high` by a constant `step`. The
     * first clause of a `for` is no part of this account: it runs before any check. The condition
     * and the third clause are part of each iteration, and the condition runs once more at the end.
     */
    bool has_own_counter;
    TokenRange tokens;   /* that the account is of */
    Notes notes;         /* of its own text */
    FunctionVec callees; /* whose bodies the account rests on, at any depth */
    VEC(Premise) premises;
    Assertions assertions; /* that stand in for callees */

    VEC(Access) accesses; /* without repeats */
    VEC(Event) events;
    Map writing_calls; /* the calls in the loop's own text that write memory */
    VEC(BaseUse) base_uses;
    VEC(ScalarUse *) scalars;
    VEC(Induction) inductions;
    VEC(Turn) turns; /* only from read_time_steps() */
    VEC(Atom *) invariants;
    VEC(const Place *) trusted; /* that they, or the bounds of inner loops, are read from */

    Mention math_call;           /* the first that may set errno */
    const Node *float_operation; /* the first */
    const Node *static_local;    /* a declaration that a copy of the loop would duplicate */
    bool computes;               /* does arithmetic on data, rather than just copy or fill */
    bool is_straight;            /* has no branch, call, or operation that vectors lack */
};

Body *read_body(Analysis *analysis, const Loop *loop);

/* For a loop that keeps its thread and its order, up to when it runs one of the statements in
 * `exits`, which are not read. Outside inner loops it may put one row of a table in the place of
 * another: m[i] is then whichever row is there when it is read. Each statement outside inner loops
 * gets the HeldIntegers of the variables that the loop assigns. */
Body *read_body_in_order(Analysis *analysis, const Loop *loop, const Map *exits);

/* Of some steps of any loop, from the start of its body on. Each ends with the loop's condition,
 * and they are numbered from 0 to the value of a variable that is made up, `range->high`. A pointer
 * that takes turns counts as an invariant, which is its value when a step begins. So the bases of
 * different steps can be compared only by way of `turns`. Writes to a step's own arrays are listed
 * too. */
Body *read_time_steps(Analysis *analysis, const Loop *loop, const Omissions *omissions);

/* Does the expression or statement, in the loop's own text, change anything? */
bool has_effects(const Body *body, const Node *node);

/* Is one of the accesses a write there? A scalar that only its name can reach has no accesses. */
bool writes_base(const Body *body, Base base);
bool writes_object(const Body *body, const Symbol *variable);

/* NULL unless the loop's own text names the variable, and that outlives an iteration. */
const ScalarUse *scalar_use(const Body *body, const Symbol *variable);

/* The file that holds the node. */
static inline const Unit *unit_of(const Analysis *analysis, const Function *callee)
{
    return callee ? callee->file->unit : analysis->unit;
}

#endif
