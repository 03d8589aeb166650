/* changes.h - A translated file before and after, side by side. */
#ifndef DRIVER_REPORT_HTML_CHANGES_H
#define DRIVER_REPORT_HTML_CHANGES_H

#include "driver/report/html/book.h"

/* Adds nothing if the file is unchanged. Notes in the sheet which of its lines are shown. */
void add_changes(Text *out, Sheet *sheet);

#endif
