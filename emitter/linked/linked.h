/* linked.h - Writes what a loop needs to follow pointers to nodes on a device.
 * Allocations go to kernels/pool.c, and device code gets `c2omp_linked_at(p)->next` for `p->next`.
 * A callee is written a second time, as the loop's twin of it, so host code pays nothing. */
#ifndef EMITTER_LINKED_LINKED_H
#define EMITTER_LINKED_LINKED_H

#include "analysis/linked/walk.h"
#include "emitter/prologue/prologue.h"

/* Adds emitter/templates/device/linked.c and what it rests on, and gives the prefix of its names.
 */
const char *helper_linked(Prologue *prologue);

/* The edits that make device code of `root`, which lies in the loop or in one of its twins. */
void edit_walk(Edits *edits, Prologue *prologue, const PointerWalk *walk, const Node *root);

/* The edits outside the loops, for all the walks of a file. The first go above functions, and the
 * second inside and below them. */
void declare_twins(Edits *edits, Prologue *prologue, const PointerWalks *walks);
void edit_for_walks(Edits *edits, Prologue *prologue, const PointerWalks *walks);

#endif
