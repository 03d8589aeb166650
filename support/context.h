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

/* A context for one file of many, whose memory goes with `arena`. It starts with the names and
 * sources of `parent`, so what was parsed there can be compared with what is parsed here. The
 * parent must outlive it, and gain no names or sources meanwhile. */
Context *context_branch(const Context *parent, Arena *arena);

/* Reads a file, or standard input if `path` is NULL. On failure reports an error at `blame`. */
Source *context_read(Context *context, const char *path, Span blame);

#endif
