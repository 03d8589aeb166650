/* loop.h - The loops of a file, as a forest, with what is known about each. */
#ifndef ANALYSIS_LOOPS_LOOP_H
#define ANALYSIS_LOOPS_LOOP_H

#include "analysis/assertions/assertion.h"

typedef struct Body Body;
typedef struct Pin Pin;
typedef struct Proof Proof;

/* for (index = start; index RELATION bound; index += step) */
typedef struct {
    const Symbol *index; /* NULL if the loop is not counted */
    const Node *index_use;
    const Node *start;  /* NULL unless the first clause does nothing but set the index */
    TokenKind relation; /* with the index on its left */
    const Node *bound;
    const Node *step; /* NULL for ++ and -- */
    bool subtracts;
    bool has_more_conditions; /* i < n && ... */
    bool has_more_steps;      /* i++, ... */
    bool has_parentheses;     /* where gcc's OpenMP parser takes none */
} Header;

struct Loop {
    const Node *node;
    TokenIndex keyword;
    const Node *function;
    const char *function_name;
    const char *id; /* "step:2.1" is the first loop in the second nest of step() */
    Loop *parent;
    VEC(Loop *) children;
    int height; /* 1 for an innermost loop */
    bool has_break, has_continue;
    bool is_stretch; /* no loop, but its `children` one after another; see stretch.h */

    Header header;
    const char *why_not_counted;
    const char *why_left_alone; /* it is not ours to change, whatever its verdict */

    Assertions
        assertions; /* its own, and those of the loops and function around it that carry over */

    const Pin *pin; /* what a saved plan asks of it, or NULL; see transform/pin.h */

    Body *body;            /* after collect_accesses() */
    Proof *proof;          /* after find_dependences() */
    Map covered_variables; /* a cache of liveness.c */

    /* For a loop whose body is just one counted loop, with the same bounds each time; NULL where
     * they do not hold. Each treats an iteration of the inner loop as the unit. */
    Proof *pipeline;  /* none depends on one that comes later in the inner loop */
    Proof *collapsed; /* none depends on any other */

    /* For a batch of fast transforms that `proof` fails on: see rehearsal/rehearsal.h. */
    Proof *rehearsed;
};

/* Fills `analysis->loops`, in source order. */
void build_loop_forest(Analysis *analysis);

/* Must it, or any loop inside it, be left as it is? */
bool nest_is_left_alone(const Loop *loop);

const Node *loop_statement(const Loop *loop);
const Node *loop_condition(const Node *loop);

/* NULL if it has none, or an empty one. */
const Node *first_clause(const Loop *loop);

/* All but the first clause. */
TokenRange repeated_tokens(const Loop *loop);

/* The loop or switch that a `break` leaves, or the loop that a `continue` goes on with. */
const Node *jump_target(const Node *jump);

#endif
