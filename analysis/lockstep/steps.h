/* steps.h - What the steps of find_lockstep() share. */
#ifndef ANALYSIS_LOCKSTEP_STEPS_H
#define ANALYSIS_LOCKSTEP_STEPS_H

#include "analysis/lockstep/lockstep.h"

typedef struct {
    Arena *arena;
    Lockstep *lockstep;
    const char *refusal;         /* the first */
    VEC(LaneRoutine *) attempts; /* also for shapes that a later round has outgrown */
    Map searched;                /* the declarations that hold_macros() has read */
    size_t steps;                /* of the budget */
    double scalar_time, lane_time;
    bool has_doubles;
} Stepper;

/* One call of a routine, with those that lead to it. */
typedef struct Visit Visit;
struct Visit {
    LaneRoutine *routine;
    const Node *call;
    const Visit *caller;
};

void refuse_lockstep(Stepper *stepper, const char *format, ...) PRINTF_LIKE(2, 3);

/* False, with a refusal, once the budget is spent. */
bool take_step(Stepper *stepper);

const char *excerpt_in(const Stepper *stepper, const LaneRoutine *routine, const Node *node);

/* variables.c */
void divide_variables(Stepper *stepper);
LaneVariable *declare_variable(Stepper *stepper, LaneRoutine *routine, const Symbol *symbol,
                               const Node *declarator);
LaneVariable *meet_variable(Stepper *stepper, LaneRoutine *routine, const Symbol *symbol);
void keep_in(Stepper *stepper, LaneVariable *variable, Keeping keeping);
Room *room_for(Stepper *stepper, const void *key);

/* shapes.c: the routine for the loop's body, and those that it calls. */
LaneRoutine *find_shapes(Stepper *stepper);

/* vetting.c: refuses what the shapes cannot express, lists the routines, and weighs them. */
void vet_routine(Stepper *stepper, const Visit *visit, double times, int open_loops);

/* sizes.c: in terms of the job; NULL if the value is not known before the loop. */
const Size *size_before_loop(Stepper *stepper, const Visit *visit, const Node *node);

/* macros.c: for the node, and the declarations of the types and constants that it uses. */
void hold_macros(Stepper *stepper, const Analysis *file, const Node *node);
void hold_macros_of_type(Stepper *stepper, const Analysis *file, const Symbol *variable);

#endif
