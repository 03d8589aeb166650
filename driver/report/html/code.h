/* code.h - C in colours, a line at a time.
 * The scanner is no use here: it drops comments, and has never seen the output. A rough one will
 * do, as a mistake costs only a colour. */
#ifndef DRIVER_REPORT_HTML_CODE_H
#define DRIVER_REPORT_HTML_CODE_H

#include "support/text.h"

#include <stdint.h>

typedef struct {
    const char *bytes; /* followed by a NUL */
    size_t size;
    uint8_t *inks;      /* of each byte */
    const char **links; /* of each byte: the opening tag of the link that it is in; or NULL */
} Code;

Code code_new(Arena *arena, const char *bytes, size_t size);

/* Makes a link of the bytes, in place of any earlier one. `tag` opens it. */
void code_link(Arena *arena, Code *code, const char *begin, size_t length, const char *tag);

/* Adds a paragraph, with these attributes in its tag. Leaves out the line end, and a byte-order
 * mark. */
void code_add_line(Text *out, const Code *code, const char *line, size_t length,
                   const char *attributes);

#endif
