/* charts.h - What `tune` measured: the profile, the scaling and the course of the search.
 * Each chart has its numbers in a table below it. */
#ifndef DRIVER_REPORT_HTML_CHARTS_H
#define DRIVER_REPORT_HTML_CHARTS_H

#include "driver/report/html/book.h"

void add_charts(Text *out, const Book *book, const Measurements *measurements);

#endif
