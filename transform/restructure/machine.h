/* machine.h - The processor that the output is meant for. Only speed depends on it. */
#ifndef TRANSFORM_RESTRUCTURE_MACHINE_H
#define TRANSFORM_RESTRUCTURE_MACHINE_H

#include "support/context.h"

enum { CACHE_LEVELS = 3 };

typedef struct {
    int64_t cores;
    int64_t vector_bytes, line_bytes;
    int64_t cache_bytes[CACHE_LEVELS]; /* that one core can count on */
    int64_t team_start;                /* in cycles */
} Machine;

extern const Machine DEFAULT_MACHINE;

/* Changes what the file's `key = value` lines name. False after an error. */
bool machine_read(Context *context, const char *path, Machine *machine);

#endif
