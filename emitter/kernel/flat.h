/* flat.h - Writes the code that gives a kernel flat copies of arrays that it cannot take.
 * open_flat_copies() allocates and fills them, and the call follows. store_flat_copies() writes the
 * target back, and opens the branch for a failed allocation, where the plain loops follow.
 * close_flat_copies() frees them. */
#ifndef EMITTER_KERNEL_FLAT_H
#define EMITTER_KERNEL_FLAT_H

#include "emitter/prologue/prologue.h"
#include "emitter/text/lines.h"

void open_flat_copies(Lines *lines, const Prologue *prologue, const KernelCall *call);
void store_flat_copies(Lines *lines, const Prologue *prologue, const KernelCall *call);
void close_flat_copies(Lines *lines, const Prologue *prologue, const KernelCall *call);

#endif
