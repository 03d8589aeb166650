/* card.h - The answer for one loop or match, as it stands beside the source. */
#ifndef DRIVER_REPORT_HTML_CARD_H
#define DRIVER_REPORT_HTML_CARD_H

#include "driver/report/html/book.h"

/* The sheet's changes must have been written, so that the card can link to them. */
void add_card_markup(Text *out, const Book *book, const Card *card);

#endif
