/* output.h - Delivers the results of a run: all of them, or none. */
#ifndef DRIVER_OUTPUT_H
#define DRIVER_OUTPUT_H

#include "support/context.h"

typedef struct {
    const char *path; /* NULL for standard output */
    const Text *content;
} Output;

typedef VEC(Output) Outputs;

/* False if something could not be written. That is reported, unless a pipe's reader has left. */
bool outputs_deliver(Context *context, const Outputs *outputs);

/* Do two paths lead to one regular file, or to one place where there is no file yet? */
bool is_same_file(Arena *arena, const char *a, const char *b);

#endif
