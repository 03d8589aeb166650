/* sarif.h - The report for editors and code review, in the Static Analysis Results Interchange
 * Format of OASIS, version 2.1.0. Each loop is a result of the rule that its verdict names. */
#ifndef DRIVER_REPORT_SARIF_H
#define DRIVER_REPORT_SARIF_H

#include "driver/report/answers.h"

void report_as_sarif(Text *out, const Report *report);

#endif
