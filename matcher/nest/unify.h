/* unify.h - Fits the value of a pattern to that of a statement, once their loops are paired.
 * Operands may fit in several orders, so this backtracks, within a budget of steps. */
#ifndef MATCHER_NEST_UNIFY_H
#define MATCHER_NEST_UNIFY_H

#include "matcher/nest/nest.h"

typedef struct {
    const Analysis *analysis;
    NestMatch match;
    SignedForm pattern_value, value;
    bool allows_miss; /* one condition may fail, which then becomes the match's `miss` */
    int steps_left;
} Unifier;

/* The loop round the statement whose index the node is, or NULL. */
const Range *range_indexed_by(const NestMatch *match, const Node *node);

/* Adds the bindings of arrays, values and functions; none if it fails. */
bool unify_assignment(Unifier *unifier);

#endif
