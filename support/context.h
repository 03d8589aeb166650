/* context.h - What every pass of one run shares. */
#ifndef SUPPORT_CONTEXT_H
#define SUPPORT_CONTEXT_H

#include "support/diag.h"
#include "support/name.h"

typedef struct {
    Arena *arena;
    Names names;
    Sources sources;
    Diagnostics diags;
} Context;

/* Lives as long as the arena. */
Context *context_new(Arena *arena);

/* Reads a file, or standard input if `path` is NULL. On failure reports an error at `blame`. */
Source *context_read(Context *context, const char *path, Span blame);

#endif
