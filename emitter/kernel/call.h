/* call.h - Writes what replaces a matched nest: the kernel's call, amid the nest's other
 * statements. */
#ifndef EMITTER_KERNEL_CALL_H
#define EMITTER_KERNEL_CALL_H

#include "emitter/prologue/prologue.h"
#include "emitter/text/lines.h"

void write_kernel_call(Lines *lines, Prologue *prologue, const KernelCall *call);

/* Adds what must be checked beyond the option's guard. */
void add_kernel_checks(StringVec *checks, Prologue *prologue, const KernelCall *call);

/* The same for people, in the rule's terms. */
void describe_kernel_checks(Text *out, const KernelCall *call);

#endif
