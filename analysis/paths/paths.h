/* paths.h - Finds Floyd and Warshall's loops for all-pairs shortest paths.
 * They are three loops over one range, round a relaxation of d[i][j] by d[i][k] + d[k][j], with k
 * outermost. A step leaves nothing behind but in the matrices, so the loop can begin at any k. */
#ifndef ANALYSIS_PATHS_PATHS_H
#define ANALYSIS_PATHS_PATHS_H

#include "analysis/paths/relaxation.h"
#include "analysis/proof.h"

/* What a shorter path from i to j writes to hop[i][j]. */
typedef enum {
    HOP_NONE,
    HOP_NEXT,     /* hop[i][k] */
    HOP_PREVIOUS, /* hop[k][j] */
    HOP_VIA,      /* k */
} HopKind;

/* The first elements of the first two rows. The elements of a row are neighbours. */
typedef struct {
    const Place *first, *second;
} SquareMatrix;

typedef struct {
    Relaxation relaxation; /* its legs are d[i][k] and d[k][j], in that order */
    HopKind hop_kind;
    SquareMatrix lengths, hops;
    const Poly *first_node, *node_count;
    bool needs_last_step; /* to be taken by the loops, for what it leaves in their indices */
    Guard guard;
    const char *why_not; /* the steps cannot be taken in blocks; then the rest means nothing */
} ShortestPaths;

/* NULL if the loop is something else. */
const ShortestPaths *find_shortest_paths(Analysis *analysis, const Loop *loop);

#endif
