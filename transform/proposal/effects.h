/* effects.h - Does running some code do more than give a value? */
#ifndef TRANSFORM_PROPOSAL_EFFECTS_H
#define TRANSFORM_PROPOSAL_EFFECTS_H

#include "analysis/program/world.h"

/* The first assignment, volatile access or call that may have an effect; NULL if there is none.
 * What a callee does to its own variables is no effect. */
const Node *find_effect(const Analysis *analysis, const Node *code);

/* The same for the node alone, its children aside. */
bool is_effect(const Analysis *analysis, const Node *node);

bool is_pure_function(const Analysis *analysis, const Symbol *function);

bool names_object(const Node *code);

/* The variable that an lvalue is part of or is reached through: p, for p->a[i]. Or NULL. */
const Symbol *root_variable(const Node *lvalue);

#endif
