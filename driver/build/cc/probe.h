/* probe.h - Asks the real compiler which macros it predefines and where it looks for headers.
 * That covers -O2, -march, --sysroot, CPATH and the like without our knowing any of them. */
#ifndef DRIVER_BUILD_CC_PROBE_H
#define DRIVER_BUILD_CC_PROBE_H

#include "driver/build/meaning.h"

/* The arguments that make it print its macros, and on standard error its folders. */
StringVec probe_words(Arena *arena, const Invocation *invocation);

/* Puts what it printed in the place of what `configure` recorded, or notes an obstacle. */
void probe_read(Arena *arena, const char *macros, const char *remarks, Meaning *meaning);

/* The major version; 0 for another compiler, or before the probe. */
int clang_version(Arena *arena, const Meaning *meaning);

#endif
