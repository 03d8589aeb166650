/* solver.h - Writes the function that solves a loop's lines in step, and its call.
 * The function stands above the program, and is handed all that the lines share. It leaves the last
 * few lines to the user's own loop, which thereby also leaves each variable as it always did. */
#ifndef EMITTER_LOCKSTEP_SOLVER_H
#define EMITTER_LOCKSTEP_SOLVER_H

#include "emitter/prologue/prologue.h"
#include "emitter/text/lines.h"

/* That the processor has its vectors, and that the macros have the values which the function holds.
 */
void add_solver_checks(StringVec *checks, Prologue *prologue, const Lockstep *lockstep);

void write_solver_call(Lines *lines, Prologue *prologue, const Site *site,
                       const Lockstep *lockstep);

#endif
