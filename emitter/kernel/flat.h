/* flat.h - Writes the code that gives a kernel flat copies of arrays that it cannot take as they
 * are. {                                        open_flat_copies() double *flat = malloc(...); if
 * (flat) { for (...) flat[...] = a[i][j]; the call for (...) a[i][j] = flat[...];
 * store_flat_copies() } else { the loops }                                    close_flat_copies()
 *         free(flat);
 *     } */
#ifndef EMITTER_KERNEL_FLAT_H
#define EMITTER_KERNEL_FLAT_H

#include "emitter/text/lines.h"
#include "emitter/text/prologue.h"

void open_flat_copies(Lines *lines, const Prologue *prologue, const KernelCall *call);
void store_flat_copies(Lines *lines, const Prologue *prologue, const KernelCall *call);
void close_flat_copies(Lines *lines, const Prologue *prologue, const KernelCall *call);

#endif
