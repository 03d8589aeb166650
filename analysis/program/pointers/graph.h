/* graph.h - Sets of objects, and the inclusions between them, as in Andersen's analysis.
 * `p = q` makes p's set include q's. `p = *q` makes it include a cell of each object that is ever
 * found in q's set, so the graph grows while it is solved.
 *
 * One object, the unknown one, stands for every object that has *escaped* to code that we do not
 * follow. An escaped object may hold the unknown one, and all that it holds escapes too. A set that
 * grows large lets its further members escape, which keeps the work linear. */
#ifndef ANALYSIS_PROGRAM_POINTERS_GRAPH_H
#define ANALYSIS_PROGRAM_POINTERS_GRAPH_H

#include "analysis/program/world.h"

typedef struct Set Set;
typedef struct CallSite CallSite;

/* C lets neither a pointer be read as a number, nor the reverse, unless it goes by way of bytes. */
typedef enum { VIEW_BYTES, VIEW_POINTER, VIEW_NUMBER } View;

/* Which part of an object is loaded or stored. Zeroed, it is any part. */
typedef struct {
    const Field *outer, *inner; /* `a` and `c` in `p->a.b[i].c`; NULL for "any" */
    View view;
} Part;

typedef struct {
    Part part;
    bool is_stored; /* rather than loaded */
    Set *set;
} Cell;

typedef VEC(Cell) CellVec;

typedef struct {
    uint32_t number;          /* 0 for the unknown object */
    const Symbol *variable;   /* if it is one */
    const Function *function; /* if it is one */
    Position origin;          /* of the call or compound literal that makes it, otherwise */
    const Node *allocation;   /* that call */
    const Function *frame;    /* the function that it is automatic in, if any */
    bool has_escaped;
    Set *address; /* holds just its start */
    CellVec cells;
} Object;

typedef struct {
    Object *object;
    bool is_inside; /* perhaps not at its start */
} Target;

struct Set {
    VEC(Target) targets;
    size_t passed_on; /* how many of them */
    bool is_queued;
    VEC(Set *) supersets;
    Set *moved;            /* the same objects, but anywhere inside them */
    CellVec accesses;      /* the loads and stores through it */
    VEC(CallSite *) calls; /* through it */
};

/* A call has found a target; or, with no call, a function has escaped. */
typedef struct {
    const Object *callee;
    CallSite *site;
} Discovery;

typedef struct {
    Arena *arena;
    Object *unknown;
    Set *escaped; /* what is added to it escapes */
    uint32_t object_count;
    VEC(Set *) queue;
    VEC(Discovery) discoveries;
    size_t steps;
} Graph;

Graph graph_new(Arena *arena);
Object *object_new(Graph *graph, Object description);
Set *set_new(Graph *graph);

/* In all of these a NULL set is an empty one. */
void set_include(Graph *graph, Set *subset, Set *superset);
Set *set_moved(Graph *graph, Set *set);
Set *set_load(Graph *graph, Set *address, Part part);
void set_store(Graph *graph, Set *address, Part part, Set *value);
void set_call(Graph *graph, Set *callees, CallSite *site);

/* Passes targets on until nothing changes, or `steps` reaches the limit. */
void graph_propagate(Graph *graph, size_t step_limit);

#endif
