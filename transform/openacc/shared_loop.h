/* shared_loop.h - Can a device share out a loop of an OpenACC construct, and with which clauses?
 * OpenACC lets any loop run in turn, so whatever OpenMP could not say costs only speed. Its threads
 * need more clauses than OpenACC's workers do, since a compiler of OpenACC finds the temporaries of
 * a loop by itself. */
#ifndef TRANSFORM_OPENACC_SHARED_LOOP_H
#define TRANSFORM_OPENACC_SHARED_LOOP_H

#include "analysis/proof.h"
#include "transform/openacc/uses.h"

/* The code that one `target` runs, or the body of a function that such code calls. */
typedef struct {
    const AccConstructs *constructs;
    const AccConstruct *compute; /* NULL in a function */
    const Node *statement;
} DeviceScope;

typedef struct {
    const Symbol *variable;
    const AccVariable *entry; /* NULL if no clause asked for it */
    Reduction reduction;
} AccReduction;

typedef VEC(AccReduction) AccReductions;

typedef struct {
    const Loop *loop;
    const AccConstruct *construct; /* NULL if it has no directive */
    const char *why_in_turn;       /* NULL if it can be shared out */
    bool is_proved;                /* rather than declared independent */
    const Guard *guard;            /* that must hold; only if it is the scope's whole statement */
    int depth;                     /* how many loops are collapsed */
    Symbols privates, last_values;
    AccReductions reductions;

    bool needs_one_gang;   /* the code after it needs a result */
    bool needs_one_thread; /* it may write to what a gang's threads would share, */
    bool
        writes_gang_memory; /* or does, but in a way that its directive vouches for within a gang */

    bool has_gangs, has_threads, has_lanes, is_dealt; /* see launch.h */
} SharedLoop;

SharedLoop *examine_loop(DeviceScope scope, const Loop *loop);

bool is_gang_private(DeviceScope scope, const Symbol *variable);

/* The construct's own reduction of the variable; with no `variable` if it has none. */
AccReduction reduction_in(const AccConstruct *construct, const Symbol *variable);

/* Can OpenMP's clause take it, on a device's small stack? */
bool is_reducible(const AccVariable *entry);

/* Does each use of the variable in the statement lie in a loop that reduces it? Gives how. */
AccReduction reduction_of_all_uses(const AccConstructs *constructs, const Node *statement,
                                   const Symbol *variable);

/* For the launch that runs in turn if a guard or an `if` clause fails. */
bool can_be_copied(const Unit *unit, const Node *statement);

/* Has it an `atomic` statement that OpenMP's would not take? Then all of a launch's take a
 * lock, which holds only within one team. */
const AccConstruct *find_locked_atomic(const AccConstructs *constructs, const Node *statement);

#endif
