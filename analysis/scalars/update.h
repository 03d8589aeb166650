/* update.h - One statement of a reduction, as reduction.c and selection.c read it.
 * Its `target` is the lvalue that it changes. */
#ifndef ANALYSIS_SCALARS_UPDATE_H
#define ANALYSIS_SCALARS_UPDATE_H

#include "analysis/scalars/reduction.h"
#include "analysis/scalars/usage.h"

/* A statement that accumulates, and how many times it may name its target. */
typedef struct {
    Reduction reduction;
    const Node *statement;
    int mentions;
    bool is_selection; /* by a comparison; only then do the rest mean anything */
    bool has_companions, keeps_last_tie, restarts_at_nan;
} Update;

/* Where an update stands. In a callee, `loop` is NULL. */
typedef struct {
    const World *world;
    const Body *body;
    const Loop *loop;
} Scene;

/* reduction.c */
bool is_target(const Node *node, const Node *target);

bool calls_user_code(const Node *node);

/* May it be evaluated more often, or less, than the serial loop does? */
bool is_repeatable(Scene scene, const Node *node);

/* The value of an update must not be used: it would be only a partial result. */
bool is_plain_statement(const Node *node);

/* For code that has not been read as a loop. `uses` are all the names of one variable in it. */
Reduction find_reduction_by_text(const Analysis *analysis, const Node *code, const NodeVec *uses);

/* selection.c */
Update read_call_update(const Node *call, const Node *target);
Update read_helper_update(Scene scene, const Node *call, const Node *target);
Update read_conditional_update(Scene scene, const Node *choice, const Node *target);
Update read_if_update(Scene scene, const Node *statement, const Node *candidate,
                      const Node *target);

#endif
