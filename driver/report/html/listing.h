/* listing.h - The source of a file, with its cards beside it.
 * It is cut into bands, each of which starts at a loop, so that a card is level with its line
 * however the text wraps. */
#ifndef DRIVER_REPORT_HTML_LISTING_H
#define DRIVER_REPORT_HTML_LISTING_H

#include "driver/report/html/book.h"

void add_listing(Text *out, const Book *book, const Sheet *sheet);

#endif
