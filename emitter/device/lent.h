/* lent.h - Keeps clang from losing the writes to a local that device code lends to a function.
 * The OpenMP optimizer of clang 16, 19 and 22 takes `s` to be 0 after
 *     s = 0; if (c) { s = 0; f(&s); }
 * and the body of a `parallel for` is such a function too. It gives up on a local whose address
 * becomes an integer, and an assumption about that integer is dropped after inlining. */
#ifndef EMITTER_DEVICE_LENT_H
#define EMITTER_DEVICE_LENT_H

#include "analysis/program/world.h"
#include "emitter/prologue/prologue.h"

/* The statement that shields the local at that address. */
const char *write_lent(Prologue *prologue, const char *address);

/* Adds one to a function's body for each parameter through which it may change a caller's local. */
void shield_lent_parameters(Edits *edits, Prologue *prologue, const Function *function);

#endif
