/* report.h - The answer for every loop and every match, for people or for programs.
 * The passes must have run as far as the plan. */
#ifndef DRIVER_REPORT_H
#define DRIVER_REPORT_H

#include "driver/program.h"

/* Remarks and notes in a compiler's `file:line:col:` form. */
void report_text(Text *out, const Program *program);

/* docs/usage.md describes the fields. */
void report_json(Text *out, const Program *program);

#endif
