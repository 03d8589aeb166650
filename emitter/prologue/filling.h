/* filling.h - Writes the lines that fill a hole of a template. */
#ifndef EMITTER_PROLOGUE_FILLING_H
#define EMITTER_PROLOGUE_FILLING_H

#include "support/text.h"

/* Starts a line, `depth` levels in. */
void add_code(Text *text, int depth, const char *format, ...) PRINTF_LIKE(3, 4);

#endif
