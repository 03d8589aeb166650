/* report.h - The answer for every loop and every match, for people or for programs.
 * The passes must have run as far as the plan. */
#ifndef DRIVER_REPORT_H
#define DRIVER_REPORT_H

#include "driver/program.h"
#include "emitter/text/prologue.h"

/* Remarks and notes in a compiler's `file:line:col:` form. */
void report_text(Text *out, const Program *program);

/* docs/usage.md describes the fields. */
void report_json(Text *out, const Program *program);

/* A proposal, as --ask shows it. `scratch` is a prologue that is never emitted. */
void report_question(Text *out, Prologue *scratch, const Proposal *proposal);

#endif
