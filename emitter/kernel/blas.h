/* blas.h - Under --blas, puts the user's CBLAS in front of the built-in matrix multiply. */
#ifndef EMITTER_KERNEL_BLAS_H
#define EMITTER_KERNEL_BLAS_H

#include "emitter/prologue/prologue.h"

/* The function to call in place of `kernel`, with the same arguments; or else `kernel`. */
const char *blas_or_kernel(Prologue *prologue, const KernelCall *call, const char *kernel);

/* The name of a function of this file that is, or may lie behind, a routine that we would call;
 * or NULL. If the loops in it called that routine, they would never return. */
const char *find_own_blas(const Unit *unit);

#endif
