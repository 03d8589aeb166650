/* output.h - Delivers the results of a run: all of them, or none. */
#ifndef DRIVER_FILES_OUTPUT_H
#define DRIVER_FILES_OUTPUT_H

#include "support/context.h"

typedef struct {
    const char *path; /* NULL for standard output */
    const Text *content;
    bool makes_folders; /* those on its path that do not exist yet */
} Output;

typedef VEC(Output) Outputs;

/* False, after an error, if something could not be written. */
bool outputs_deliver(Context *context, const Outputs *outputs);

/* Before long work, whose result would be lost. A NULL path passes. False after an error. */
bool check_writable(Context *context, const char *path);

#endif
