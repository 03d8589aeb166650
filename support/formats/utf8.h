/* utf8.h - Code points to and from UTF-8. */
#ifndef SUPPORT_FORMATS_UTF8_H
#define SUPPORT_FORMATS_UTF8_H

#include "support/text.h"

#include <stdint.h>

/* The length of the character at `bytes`, which end in a NUL; 0 if it is not valid UTF-8. */
size_t utf8_decode(const char *bytes, uint32_t *code_point);

void utf8_encode(Text *out, uint32_t code_point);

#endif
