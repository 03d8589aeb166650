/* readable.h - Findings and patches, laid out for people. */
#ifndef DRIVER_MATCH_PRINT_READABLE_H
#define DRIVER_MATCH_PRINT_READABLE_H

#include "driver/match/inspection.h"
#include "driver/match/print/console.h"

/* A head in a compiler's `file:line:col:` form, then the lines with the match marked. Its length is
 * bounded, whatever the match. */
void readable_add_result(Pen pen, const Inspection *file, const Result *result);

/* A unified diff. Unlike the diff itself, it is safe on a terminal, and may not apply. */
void readable_add_diff(Pen pen, const Text *diff);

/* On one line, and shortened if it is very long. */
void readable_add_message(Pen pen, const char *message);

#endif
