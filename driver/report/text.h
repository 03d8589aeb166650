/* text.h - The report as remarks and notes in a compiler's `file:line:col:` form. */
#ifndef DRIVER_REPORT_TEXT_H
#define DRIVER_REPORT_TEXT_H

#include "driver/report/answers.h"

void report_as_text(Text *out, const Report *report);

/* A proposal, as --ask shows it. `scratch` is a prologue that is never emitted. */
void report_question(Text *out, Prologue *scratch, const Proposal *proposal);

#endif
