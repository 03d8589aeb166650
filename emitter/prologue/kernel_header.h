/* kernel_header.h - The file of --kernel-header, which holds built-in kernels for many outputs.
 * Each kernel is a section, which an output asks for by defining a macro before its #include. So no
 * file compiles, or meets the names of, a kernel that it does not call. */
#ifndef EMITTER_PROLOGUE_KERNEL_HEADER_H
#define EMITTER_PROLOGUE_KERNEL_HEADER_H

#include "support/text.h"

typedef struct {
    Text text;
    bool is_needed; /* by an output of this run */
} KernelHeader;

/* Is there a file at `path` that an earlier run wrote as a kernel header? */
bool is_kernel_header(Arena *arena, const char *path);

/* Is there a file with something else in it? */
bool is_other_than_kernel_header(Arena *arena, const char *path);

/* Starts from what such a file holds, since the outputs of earlier runs still include it. */
KernelHeader *kernel_header_open(Arena *arena, const char *path);

/* Makes `code` the section that `macro` asks for. */
void kernel_header_put(KernelHeader *header, const char *macro, const char *code);

#endif
