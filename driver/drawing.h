/* drawing.h - The passes whose results are graphs, which --dump=PASS.dot prints for Graphviz. */
#ifndef DRIVER_DRAWING_H
#define DRIVER_DRAWING_H

#include "driver/program.h"

typedef struct {
    const char *name, *pass;
    void (*draw)(Text *out, const Translation *file);
} Drawing;

/* NULL if there is no such drawing. */
const Drawing *drawing_named(const char *name);

/* With spaces between. */
const char *drawing_names(Arena *arena);

#endif
