/* stencil.h - A time loop whose steps can be replayed on one window of the grid at a time.
 * A step is some *sweeps* over the grid, in the loop's own text or in its helpers, and code between
 * them that only works on the *state*: counters, and the pointers that it swaps.
 *     for (t = 0; t < steps; t++) {
 *         for (i = 1; i < n - 1; i++) ...     a sweep, whose loop is *cut* to the window
 *         b[0] = b[1];                        a sweep, which runs if the window holds row 0
 *         swap = a; a = b; b = swap;          state
 *     }
 * If the window slides back a little with each sweep and each step, then all that it needs was
 * computed in it or in an earlier window. Each window starts from its own copy of the state. So,
 * unlike a regular nest, the step is not taken apart, and may hold calls, swaps and tests.
 *
 * The state never depends on the grid, so an empty window is a look ahead: it tells how many steps
 * will pass until the loop ends or is *interrupted*, as by `if (t % 100 == 0) print(a);`. Just
 * those are replayed. They leave out the work on any *gauge*, such as a residual, that only an
 * interruption or the code after the loop looks at. */
#ifndef ANALYSIS_STENCIL_STENCIL_H
#define ANALYSIS_STENCIL_STENCIL_H

#include "analysis/proof.h"

/* Rows stay whole, so a grid of three dimensions has two that are cut. */
enum { MAX_CUT_DIMENSIONS = 2 };

typedef struct {
    const Node *node;
    const Notes *notes;
    bool is_replayable;                /* it leaves nothing in a scalar, and so may be skipped */
    int64_t shift[MAX_CUT_DIMENSIONS]; /* how far its window is behind that of the step */
} Sweep;

/* `for (i = 1; i + 1 < n; i++)` is read as a loop with a plain header, that stops sooner. */
typedef struct {
    const Loop *loop;
    int64_t margin; /* how much sooner */
    int64_t first;  /* what its index is ahead of its Range's */
} SweepHeader;

typedef enum {
    CUT_LOOP,   /* it gets the window's bounds */
    CUT_TEST,   /* it runs if the window holds the coordinate */
    CUT_TARGET, /* of an assignment; unless it does, a dummy is set instead */
    CUT_COPY,   /* a memcpy() of a whole grid, which copies just the window */
} CutKind;

typedef struct {
    CutKind kind;
    const Node *node;
    int dimension;
    const Poly *coordinate;
    const Range *range; /* whose index that is; NULL for a test */
    Sweep *sweep;
    SweepHeader header;       /* of a loop */
    const Place *elements[2]; /* of a copy: the first of its two arrays */
    const Poly *stride; /* of that, or of one loop over a whole flat grid: the cells in a row */
} Cut;

/* An innermost loop whose iterations are independent. */
typedef struct {
    const Loop *loop;
    Symbols temporaries; /* declared outside it */
} LaneLoop;

/* The loop's own text, or that of a helper at one call. */
typedef struct Passage Passage;
struct Passage {
    const Notes *notes;
    const Omissions *omissions; /* or NULL; those with a test are interruptions */
    VEC(const Cut *) cuts;      /* outer ones first */
    VEC(LaneLoop) lane_loops;
    VEC(Passage *) calls; /* of the helpers that need a version of their own */
};

/* A variable with a part of the state, or a pointer to a record that has. */
typedef struct {
    const Symbol *variable;
    bool is_pointee;
    VEC(const Place *) written;
} Holder;

typedef struct {
    Analysis *analysis;
    const Loop *loop;
    const Body *body;   /* from read_time_steps() */
    const char *reason; /* why it cannot be replayed; then the rest means nothing */

    Passage *text;
    VEC(Sweep *) sweeps; /* in their order */
    int dimensions, cut_dimensions;
    const Range *axes[MAX_CUT_DIMENSIONS + 1]; /* the loops of the main sweep */
    const Poly *lows[MAX_CUT_DIMENSIONS + 1], *lengths[MAX_CUT_DIMENSIONS + 1]; /* roughly */
    int64_t skew[MAX_CUT_DIMENSIONS]; /* how far the window slides in a step */
    int64_t cell_bytes;               /* in all the arrays together */
    int longest_ring;                 /* of buffers that take turns; or 0 */
    bool has_interruptions;
    bool ends_unblocked; /* the last step must leave values that windows would not */
    bool has_recurrence; /* perhaps, along a row of the main sweep */

    VEC(Holder) state;
    Symbols temporaries; /* declared outside the loop, but of no use after a step */
    Symbols passed;      /* the holders that helpers name */
    Guard guard;
    Assertions assertions;
} Stencil;

/* NULL if the loop does not even look like one. */
const Stencil *find_stencil(Analysis *analysis, const Loop *loop);

#endif
