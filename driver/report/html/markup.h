/* markup.h - Any bytes as the text of a page.
 * The result is safe between tags and in a quoted attribute, and is valid UTF-8 and XML. */
#ifndef DRIVER_REPORT_HTML_MARKUP_H
#define DRIVER_REPORT_HTML_MARKUP_H

#include "support/text.h"

/* A NUL must come at or after their end. A byte that is not UTF-8 becomes U+FFFD. Controls, which
 * could hide code or turn it round, are shown by their numbers. */
void html_add_bytes(Text *out, const char *bytes, size_t length);

/* The same, for a `%s` of text_format(). */
const char *html_text(Arena *arena, const char *string);

/* For a reason, between tags: what stands in 'single quotes' is set as code, and the clauses after
 * the first semicolon are set back. */
const char *html_prose(Arena *arena, const char *words);

#endif
