/* pool.h - Which allocations can move into the region allocator's chunks?
 * One can if we see every pointer to what it returns: none reaches code that might hand it to the
 * C library's free(), and each free() or realloc() that may get one can be rewritten too. */
#ifndef ANALYSIS_LINKED_POOL_H
#define ANALYSIS_LINKED_POOL_H

#include "analysis/program/points_to.h"

typedef struct {
    const Analysis *file;
    VEC(const Node *) calls; /* of malloc, calloc, realloc and free, all to be rewritten */
    Map has_call;
    Map objects; /* that were asked for; a wrapper of malloc() brings others along */
} Pool;

/* Adds all that the pointer may lead to. Gives NULL, or the reason why that cannot be done. */
const char *pool_admit(Pool *pool, const Node *pointer);

/* All that the calls allocate; there must be some. */
const Targets *pool_targets(const Pool *pool);

typedef enum { POOL_OUTSIDE, POOL_INSIDE, POOL_EITHER } PoolSide;

/* Are the targets among the objects that were asked for? */
PoolSide pool_side(const Pool *pool, const Targets *targets);

#endif
