/* anchor.h - Where can a change to a node be made?
 * In place, as a rule. Inside a macro's expansion there are no bytes to edit, so the smallest piece
 * of code that has some is written out again, expanded as far as need be. */
#ifndef ANALYSIS_LINKED_ANCHOR_H
#define ANALYSIS_LINKED_ANCHOR_H

#include "ast/unit.h"

/* The node itself or an ancestor inside its function; NULL if none will do. */
const Node *anchor_of(const Unit *unit, const Node *node);

#endif
