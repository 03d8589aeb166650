/* page.h - The report as one web page, which asks for nothing from outside.
 * It is whole without its script, which adds only a filter, keys and highlights. It is also
 * well-formed XML, so that tests can query it. */
#ifndef DRIVER_REPORT_HTML_PAGE_H
#define DRIVER_REPORT_HTML_PAGE_H

#include "driver/report/answers.h"

void report_as_html(Text *out, const Report *report);

#endif
