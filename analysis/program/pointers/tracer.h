/* tracer.h - Turns the program into the inclusions of graph.h; shared by the files of this folder.
 * Only functions that can be reached are read. One that hands out memory is read again for each
 * call, with objects of its own, so that two calls of a wrapper of malloc() give two objects. */
#ifndef ANALYSIS_PROGRAM_POINTERS_TRACER_H
#define ANALYSIS_PROGRAM_POINTERS_TRACER_H

#include "analysis/program/pointers/graph.h"

/* One reading of a function's body. */
typedef struct Instance Instance;
struct Instance {
    const Function *function;
    const Instance *caller; /* NULL in the instance that all other calls share */
    Map locals;             /* their objects, by symbol */
    Set *result;
};

/* The set of a pointer holds its targets, and that of a struct the objects that it is copied from.
 * A number has none: a pointer that becomes one escapes. The constant 0 has the type void. */
typedef struct {
    Set *set;
    const Type *type;
} Value;

/* Where an lvalue lies. */
typedef struct {
    Set *objects;
    Part part;
    bool is_inside;
    bool is_in_union;
} Spot;

struct CallSite {
    const Node *node;
    const Instance *caller;
    VEC(Value) arguments;
    Value result;
    bool is_callback; /* the library makes it, as qsort() does */
    FunctionVec targets;
    bool has_unseen_target;
};

/* What an expression or variable was found to be, in each instance. */
typedef struct Finding Finding;
struct Finding {
    Set *set;
    const Finding *next;
};

typedef struct {
    Object *object;
    Instance *shared;
    bool has_unseen_callers;
    bool is_measured, allocates;
} FunctionFacts;

typedef struct {
    World *world;
    Arena *arena;
    Graph graph;
    FunctionFacts *functions; /* by number */
    VEC(Instance *) unread;
    VEC(CallSite *) sites;
    size_t cloned_tokens;
    Map statics;                     /* their objects, by linked symbol */
    Map first_fields, linked_fields; /* see linked_field() */
    Map values, spots, variables;    /* Findings */

    const Analysis *file;
    Instance *instance; /* NULL at file scope */
    bool is_unsettled;  /* so nothing is to be recorded */
} Tracer;

/* values.c */
void trace_node(Tracer *t, const Node *node);
Value trace_value(Tracer *t, const Node *expression);
Set *converted_set(Tracer *t, Value value, const Type *type);
void let_escape(Tracer *t, Value value);
void note_finding(Tracer *t, Map *findings, const void *key, Set *set);

/* memory.c */
bool is_within_unseen_reach(const World *world, const Symbol *variable);
Set *spot_address(Tracer *t, Spot spot);
Set *variable_address(Tracer *t, Instance *instance, const Symbol *variable);
Spot spot_of(Tracer *t, const Node *lvalue);
Value read_spot(Tracer *t, Spot spot, const Type *type);
void write_spot(Tracer *t, Spot spot, const Type *type, Value value);
void initialize_spot(Tracer *t, Spot spot, const Type *type, const Node *initializer);

/* invoke.c */
Set *function_address(Tracer *t, const Symbol *function);
Value trace_call(Tracer *t, const Node *call);
void follow_discovery(Tracer *t, Discovery discovery);

static inline Set *anything(const Tracer *t)
{
    return t->graph.unknown->address;
}

#endif
