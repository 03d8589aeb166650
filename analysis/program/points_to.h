/* points_to.h - Which objects can a pointer lead to, anywhere in the program?
 * An object is a variable, a function, or all that one call of an allocator returns. The answers
 * ignore the order of statements, so two pointers that are ever swapped share their objects. */
#ifndef ANALYSIS_PROGRAM_POINTS_TO_H
#define ANALYSIS_PROGRAM_POINTS_TO_H

#include "analysis/program/world.h"

typedef struct Targets Targets;

/* Also gives calls through pointers their targets, and settles who has unseen callers. NULL if
 * the program cannot be followed: a header is missing, say, or the work passes its budget. */
PointsTo *find_points_to(World *world);

/* In each of these NULL means "anything". Expressions may be of any file. */
const Targets *targets_of_pointer(const World *world, const Node *expression);
const Targets *targets_of_lvalue(const World *world, const Node *lvalue);       /* where it lies */
const Targets *targets_of_variable(const World *world, const Symbol *variable); /* itself */

/* False is a proof that they have no object in common. */
bool targets_may_meet(const World *world, const Targets *a, const Targets *b);

/* Is the pointer always null or the very start of an object? Two such pointers are equal, or else
 * lead to different objects. */
bool targets_are_starts(const Targets *targets);

/* Does each come from malloc() or its kin? */
bool targets_are_allocated(const Targets *targets);

/* Lists up to `most` of those that are variables, and gives their number. */
size_t variables_among(const Targets *targets, const Symbol **variables, size_t most);

/* All of both, for targets_may_meet(). */
const Targets *targets_joined(Arena *arena, const Targets *a, const Targets *b);

/* Are they all automatic variables of the Functions that are keys of `functions`? */
bool targets_are_locals_of(const World *world, const Targets *targets, const Map *functions);

typedef struct {
    const void *identity;
    const Symbol *variable; /* if it is one */
    const Node *allocation; /* the call of the C library that makes it, if one does */
    bool has_escaped;
} TargetObject;

/* 0 for NULL. */
size_t targets_count(const Targets *targets);
TargetObject target_at(const Targets *targets, size_t index);

/* The targets of each pointer that the file loads. */
void dump_points_to(Text *out, const Analysis *file);

#endif
