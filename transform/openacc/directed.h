/* directed.h - The OpenACC loops that get an OpenMP directive on their own word alone.
 * Most go to the planner with their claims, and may then be restructured or replaced. But no proof
 * covers iterations that meet in atomic statements, or a reduction that only its clause explains.
 * Those loops are translated literally, as are gangs and workers under --acc-gangs=numa. */
#ifndef TRANSFORM_OPENACC_DIRECTED_H
#define TRANSFORM_OPENACC_DIRECTED_H

#include "analysis/openacc/construct.h"
#include "transform/schedule.h"
#include "transform/work.h"

typedef enum {
    TEAM_NONE, /* just SIMD, inside another directed loop */
    TEAM_ALL,
    TEAM_NODES,  /* one thread for each NUMA node */
    TEAM_CORES,  /* those of one node */
    TEAM_SPREAD, /* all threads, in the order of their nodes */
} TeamKind;

typedef struct {
    const AccClause *clause;
    const AccVariable *entry;
} DirectedReduction;

typedef struct {
    const AccConstruct *construct;
    const Loop *loop;
    TeamKind team;
    bool uses_lanes;
    Symbols privates, firstprivates;
    VEC(DirectedReduction) reductions;
    const AccClause *condition; /* its `if` or `self` */
    Threshold threshold;
    Schedule schedule;
} Directed;

typedef struct {
    VEC(Directed) chosen; /* in source order */
    Map refusals;         /* from a construct that needed this to why it cannot have it */
} DirectedLoops;

DirectedLoops choose_directed(const AccConstructs *constructs, int64_t min_work,
                              bool spreads_gangs);

#endif
