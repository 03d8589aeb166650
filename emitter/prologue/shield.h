/* shield.h - Keeps the macros of -D options away from support code.
 * That code stands above the file's own macros, but `-Dsize=100` is in force from the first line.
 * The compiler may get a macro that c2omp did not, so any name that the source tests counts too.
 */
#ifndef EMITTER_PROLOGUE_SHIELD_H
#define EMITTER_PROLOGUE_SHIELD_H

#include "ast/unit.h"

/* Adds `lines`, which are `code` or include it. Each such macro that has the name of something in
 * the code is undefined for them. */
void add_shielded(Text *out, const Unit *unit, const char *code, const char *lines);

#endif
