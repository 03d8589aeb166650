/* paths.h - Writes the call of kernels/paths.c, and the user's loop that takes the steps left. */
#ifndef EMITTER_KERNEL_PATHS_H
#define EMITTER_KERNEL_PATHS_H

#include "emitter/prologue/prologue.h"
#include "emitter/text/lines.h"

/* At the start of a block. */
void write_paths(Lines *lines, Prologue *prologue, const Site *site, const ShortestPaths *paths);

/* Adds what must be checked beyond the guard. */
void add_paths_checks(StringVec *checks, const Prologue *prologue, const ShortestPaths *paths);

#endif
