/* walk.h - How does a loop follow pointers to nodes, and can a device do the same?
 * Two rules keep host and device addresses apart in device code, by type alone:
 *   - A pointer to a node is always a host address. It is translated where it is followed, so it
 *     may be compared, stored and handed back to the host as it is.
 *   - Any other pointer is always a device address. One that is loaded from the pool, as `v->edges`
 *     is, is translated there and then, and none may be stored.
 * Code that would turn one kind into the other is refused. */
#ifndef ANALYSIS_LINKED_WALK_H
#define ANALYSIS_LINKED_WALK_H

#include "analysis/body/body.h"
#include "analysis/linked/pool.h"

typedef struct {
    const char *refusal; /* if it is set, the rest means nothing */
    const Loop *loop;
    Pool pool;
    Map translated;                    /* the expressions, in the loop's text or in a twin's */
    FunctionVec twins;                 /* callees that need a version of their own for the device */
    Map has_twin;                      /* by Function */
    bool writes, writes_node_pointers; /* to the pool */
    /* The loop's own text is changed in a macro, or in one of its two outer headers, where the
     * edits might meet others. */
    bool is_entangled;
} PointerWalk;

typedef VEC(const PointerWalk *) PointerWalks;

/* For a parallel loop. NULL if neither it nor a callee has a pointer to a node. */
const PointerWalk *pointer_walk_of(Analysis *analysis, const Loop *loop);

/* Is it made in the pool, so that it needs no section? `walk` may be NULL. */
bool walk_makes_access(const PointerWalk *walk, const Access *access);

/* May the pointer be compared on the device as on the host? Storing it is for others to refuse. */
bool walk_keeps_address(const PointerWalk *walk, const Node *pointer);

/* Might some loop have one of these objects moved into the pool? */
bool may_be_pooled(const World *world, const Targets *targets);

#endif
