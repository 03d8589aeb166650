/* finder.h - What the steps of find_stencil() share. They are listed in their order. */
#ifndef ANALYSIS_STENCIL_FINDER_H
#define ANALYSIS_STENCIL_FINDER_H

#include "analysis/stencil/stencil.h"

/* One mention of memory, and where the step stands on the grid when it is made. */
typedef struct {
    Access access;
    const Event *event;
    const Cut *cuts[MAX_CUT_DIMENSIONS]; /* NULL if every window would make it */
} Contact;

/* How a loop of the main sweep moves through what that writes. */
typedef struct {
    int level; /* of its subscript, counted from the last */
    const Poly *stride;
} Axis;

typedef struct {
    Stencil *stencil;
    Analysis *analysis;
    Arena *arena;
    Loop reread; /* the loop, with the stencil's body */
    Omissions *omissions;
    FunctionVec omitted_callees;
    Map gauges;
    VEC(Contact) contacts;
    Axis axes[MAX_CUT_DIMENSIONS + 1];
    Map ring_of_pointer; /* to one of the atoms whose buffers go round among themselves */
    VEC(const Atom *) buffers;
    const char *why_uncut; /* of the first loop over the grid that cannot be kept to a window */
    Map versioned_calls;   /* those that have a Passage */
    int made_atom_count;
    bool has_flat_loops; /* a guess: such a loop looks much like one along a border */
} Finder;

/* The first reason stands. */
void refuse_stencil(Finder *finder, const char *format, ...) PRINTF_LIKE(2, 3);
const char *contact_text(const Finder *finder, const Contact *contact);

/* interruptions.c */
typedef enum {
    INTERRUPT_IF_NEEDED, /* for what no window could do: jumps, input and output */
    INTERRUPT_IF_RARE,   /* also for whatever seems to be done only now and then */
} InterruptionKind;

void find_interruptions(Finder *finder, InterruptionKind kind);
bool can_omit(const Finder *finder, TokenRange tokens);
void omit(Finder *finder, Omissions *omissions, const Node *statement, const Node *test);

/* Does the node, of the loop's own text, lie in the part of an interruption that is left out? */
bool is_in_interruption(const Finder *finder, const Node *node);
bool holds_interruption(const Finder *finder, const Node *statement);

/* purity.c: may the expression just as well not be evaluated? Adds to `omitted_callees`. */
bool is_pure(Finder *finder, const Node *expression);

/* gauges.c */
void find_gauges(Finder *finder);

/* The call in `f();`, `x = f();` or `T x = f();`, and x or NULL. */
const Node *call_in(const Node *statement, const Symbol **result);

/* state.c */
void find_rings(Finder *finder);
void find_state(Finder *finder);

/* Might a step that is not interrupted read what an earlier one has left in the scalar? */
bool is_carried(const Finder *finder, const Symbol *variable);

/* Does each such step assign it, outside any inner loop's body? */
bool is_surely_assigned(const Finder *finder, const Symbol *variable);

bool is_temporary(const Finder *finder, const Symbol *variable);

/* May it be the same array in another step? */
bool share_a_ring(const Finder *finder, Base a, Base b);

/* Is it written, other than as state or as a step's own memory? */
bool is_grid(const Finder *finder, Base base);

/* headers.c */
SweepHeader read_sweep_header(const Finder *finder, const Loop *loop);
bool counts_up_plainly(const Loop *loop);

/* axes.c */
bool find_axes(Finder *finder);
bool writes_grid(const Finder *finder, const Contact *contact);

/* The index of a loop, or an invariant; NULL unless all the statement's writes have the same one.
 */
const Poly *common_coordinate(const Finder *finder, const Notes *notes, const Node *statement,
                              int dimension);

/* cuts.c */
void find_cuts(Finder *finder);

/* copy.c: fills in the cut, if its node copies a grid; then its contacts go row by row. */
bool read_grid_copy(Finder *finder, const Notes *notes, Cut *cut);

/* The same for `for (k = 0; k < n * m; k++)`. */
bool read_flat_loop(Finder *finder, const Notes *notes, const Range *range, Cut *cut);

/* locals.c */
bool is_inside(const Node *inner, const Node *outer);
bool reads_variable(const Node *name);

/* The variable that the lvalue is a part of; NULL if a pointer leads to it. */
const Symbol *whole_variable(const Node *lvalue);

bool holds_event(const Notes *notes, const Node *node, const Event *event);

/* The name of what carries a value between the statement's iterations, or out of it, and is no
 * grid; or NULL. */
const char *value_passed_on(const Finder *finder, const Notes *notes, const Node *statement);

/* Could the statement be run in parts, or not at all, and only the grid would show it? */
bool only_writes_grid(const Finder *finder, const Notes *notes, const Node *statement);

/* The scalars that the statement sets, and that are declared outside it. */
Symbols outer_scalars(const Finder *finder, const Node *statement);

bool names_passed_variable(const Finder *finder, const Node *node);

/* lags.c */
void find_lags(Finder *finder);

/* overlaps.c */
void keep_arrays_apart(Finder *finder);

/* Given that they are. */
bool is_independent_in_step(Finder *finder, const Range *range);

#endif
