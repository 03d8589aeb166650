/* report.h - The answer for every loop and every match, for people or for programs.
 * answers.h gathers them once, and each format has a module that prints them. */
#ifndef DRIVER_REPORT_REPORT_H
#define DRIVER_REPORT_REPORT_H

#include "driver/options/options.h"

/* By the end of the name; text, if that means nothing else. An ending that seems mistyped gets a
 * warning. */
ReportFormat report_format_of(Context *context, const char *path);

/* The passes must have run as far as the plan. */
void report_write(Text *out, ReportFormat format, const Program *program);

#endif
