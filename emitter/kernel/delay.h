/* delay.h - Writes the steps of a factorization again, with the calls of its kernel among them. */
#ifndef EMITTER_KERNEL_DELAY_H
#define EMITTER_KERNEL_DELAY_H

#include "emitter/prologue/prologue.h"
#include "emitter/text/lines.h"

void write_delayed_steps(Lines *lines, Prologue *prologue, const Site *site, const Delay *delay);

#endif
