/* diff.h - A file's edits as a unified diff, for `patch -p0`. */
#ifndef DRIVER_DIFF_H
#define DRIVER_DIFF_H

#include "emitter/edit.h"

/* Adds nothing if the edits change nothing. */
void diff_print(Text *out, const Source *source, const Edits *edits);

#endif
