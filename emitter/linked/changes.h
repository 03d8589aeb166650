/* changes.h - Turns changes to nodes into edits, even where the nodes come from macros. */
#ifndef EMITTER_LINKED_CHANGES_H
#define EMITTER_LINKED_CHANGES_H

#include "ast/unit.h"
#include "emitter/edit.h"

typedef struct {
    const Unit *unit;
    Map new_name;   /* by node */
    Map wrapper;    /* by node: the macro whose argument it becomes */
    Map is_printed; /* the anchors that are written out again */
} NodeChanges;

/* Each node must have an anchor; see analysis/linked/anchor.h. */
void change_name(NodeChanges *changes, const Node *name, const char *new_name);
void change_to_argument(NodeChanges *changes, const Node *expression, const char *macro);

/* Adds the edits, in order, for those that lie in `root`. */
void edit_changes(Edits *edits, const NodeChanges *changes, const Node *root);

#endif
