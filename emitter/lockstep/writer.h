/* writer.h - What the parts of the lockstep writer share. */
#ifndef EMITTER_LOCKSTEP_WRITER_H
#define EMITTER_LOCKSTEP_WRITER_H

#include "analysis/lockstep/lockstep.h"
#include "emitter/prologue/filling.h"
#include "emitter/prologue/prologue.h"

/* One of the program's structs, declared afresh. */
typedef struct {
    const Type *type;
    bool is_in_lanes, is_defined;
    const char *tag;
} Mirror;

typedef struct {
    Arena *arena;
    const Lockstep *lockstep;
    const char *lanes, *solver; /* the prefixes of the two templates' names */
    VEC(Mirror *) mirrors;
    Text definitions; /* of those */

    const LaneRoutine *routine;
    Text *out;
    bool is_by_lane; /* `c2omp_lane` says which lane the code is for */
    int temporaries;
} LaneWriter;

/* declaration.c */
const char *write_name(const LaneWriter *writer, const Name *name);
const char *write_field_name(const LaneWriter *writer, const LaneVariable *variable);
const char *write_variable(LaneWriter *writer, const LaneVariable *variable);

/* A declaration of `name`, which may be "". The variable, if any, gives the lengths that vary. */
const char *declare(LaneWriter *writer, const char *name, const Type *type, LaneShape shape,
                    const LaneVariable *variable);
const char *declare_as(LaneWriter *writer, const char *name, const LaneVariable *variable);

/* An array that is kept elsewhere is known by the address of its first element. */
const char *declare_address(LaneWriter *writer, const char *name, const LaneVariable *array);
const char *write_mirrors(LaneWriter *writer);

/* expression.c: the value in lane `c2omp_lane`, or the one that all lanes have. */
const char *write_scalar(LaneWriter *writer, const Node *node);
const char *write_by_lane(LaneWriter *writer, const Node *node);

/* An lvalue, with all its lanes if it has any. */
const char *write_place(LaneWriter *writer, const Node *node);

/* An expression that does all that the node does, for every lane that the code is for. */
const char *write_effect(LaneWriter *writer, const Node *node);

/* A statement that gives each lane of `target` its value. */
const char *write_filling(LaneWriter *writer, const char *target, const Type *type,
                          const Node *value);

/* structs.c: what write_scalar(), write_effect() and write_filling() give for a whole struct. */
const char *write_plain_struct(LaneWriter *writer, const Node *node);
const char *write_struct_effect(LaneWriter *writer, const Node *node);
const char *write_struct_filling(LaneWriter *writer, const char *target, const Node *value);
const char *write_copy_in_lanes(LaneWriter *writer, const char *target, const char *address,
                                const Type *type);

/* A statement that copies the ordinary variable `plain` to lane `c2omp_lane` of `lanes`. */
const char *write_to_lane(LaneWriter *writer, const char *lanes, const char *plain,
                          const Type *type);

/* call.c */
const char *write_routine_name(const LaneWriter *writer, const LaneRoutine *routine);
const char *write_call(LaneWriter *writer, const Node *call);

/* For all lanes, with the result left in `target`. */
const char *write_call_into(LaneWriter *writer, const Node *call, const char *target);

/* routine.c */
void write_lane_routine(LaneWriter *writer, const LaneRoutine *routine);

#endif
