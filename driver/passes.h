/* passes.h - The whole pipeline, in one table that --dump and --list-passes also read. */
#ifndef DRIVER_PASSES_H
#define DRIVER_PASSES_H

#include "driver/program.h"

/* What a pass runs on. */
typedef enum {
    EVERY_FILE,
    TRANSLATED,  /* each file but those that are only read */
    THE_PROGRAM, /* it runs once, and reaches all files through the first */
} Reach;

typedef struct {
    const char *name;
    Reach reach;
    void (*run)(Translation *file); /* fails by reporting an error; NULL if there is only a dump */
    void (*dump)(Text *out, const Translation *file);
    const char *summary;
} Pass;

/* Reports an error and gives NULL if there is no such pass. */
const Pass *pass_named(Diagnostics *diags, const char *name);

/* Runs the passes up to and including `last`. False after an error. */
bool passes_run(Program *program, const Pass *last);

void passes_list(Text *out);

/* With spaces between. */
const char *pass_names(Arena *arena);

#endif
