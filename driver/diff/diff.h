/* diff.h - The lines that a file's edits change. */
#ifndef DRIVER_DIFF_DIFF_H
#define DRIVER_DIFF_DIFF_H

#include "driver/diff/align.h"
#include "emitter/edit.h"

/* For patch only a line feed ends a line. For a compiler a carriage return alone does too. */
typedef enum { ENDS_OF_PATCH, ENDS_OF_C } LineEnds;

typedef struct {
    char sign; /* '-', '+' or ' '; of one change, the old lines come first */
    const Line *line;
    size_t old_number, new_number; /* how many lines of each version come before it */
} DiffRow;

/* Changes that lie close together, with a few unchanged lines around them. */
typedef struct {
    const DiffRow *first, *last;
} Hunk;

typedef struct {
    Text edited;
    VEC(Hunk) hunks; /* an unchanged row has its line in `edited` */
} Diff;

Diff diff_compare(Arena *arena, const Source *source, const Edits *edits, LineEnds ends);

/* As a unified diff, for `patch -p0`. Adds nothing if the edits change nothing. */
void diff_print(Text *out, const Source *source, const Edits *edits);

#endif
