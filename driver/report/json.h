/* json.h - The report for scripts. docs/reports.md describes the fields. */
#ifndef DRIVER_REPORT_JSON_H
#define DRIVER_REPORT_JSON_H

#include "driver/report/answers.h"

void report_as_json(Text *out, const Report *report);

#endif
