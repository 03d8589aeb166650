/* program.h - Everything that one run knows; each pass fills in its part. */
#ifndef DRIVER_PROGRAM_H
#define DRIVER_PROGRAM_H

#include "ast/unit.h"
#include "driver/options.h"

typedef struct Program Program;

/* A file given for translation. */
typedef struct {
    const Program *program;
    const Source *source;
    Preprocessed *input;
    Unit *unit;
} Translation;

struct Program {
    Context *context;
    Options options;
    VEC(Translation) translations;
};

#endif
