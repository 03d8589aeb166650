/* program.h - Everything that one run knows; each pass fills in its part. */
#ifndef DRIVER_PROGRAM_H
#define DRIVER_PROGRAM_H

#include "ast/unit.h"
#include "driver/options.h"

/* A file given for translation. */
typedef struct {
    const Source *source;
    Preprocessed *input;
    Unit *unit;
} Translation;

typedef struct {
    Context *context;
    Options options;
    VEC(Translation) translations;
} Program;

#endif
