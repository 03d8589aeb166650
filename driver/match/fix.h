/* fix.h - A rule's `fix` as an edit. It is text, as in Semgrep: nothing checks its meaning. */
#ifndef DRIVER_MATCH_FIX_H
#define DRIVER_MATCH_FIX_H

#include "driver/match/inspection.h"

/* What replaces the result's bytes, in the file's indentation and line ends; NULL if its rule has
 * no fix. */
const char *fix_text(const Inspection *file, const Result *result);

/* Of two fixes that overlap, the one that starts first or is longer is kept. The other gets a
 * warning. */
Edits fix_edits(const Inspection *file);

/* The whole file, with the edits made. */
Text fixed_text(const Inspection *file, const Edits *edits);

#endif
