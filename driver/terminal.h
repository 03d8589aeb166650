/* terminal.h - Colour, where a person wants it. */
#ifndef DRIVER_TERMINAL_H
#define DRIVER_TERMINAL_H

#include "driver/options/options.h"

typedef enum {
    STYLE_PLAIN,
    STYLE_BOLD,
    STYLE_FAINT,
    STYLE_RED,
    STYLE_GREEN,
    STYLE_YELLOW,
    STYLE_CYAN,
} Style;

/* The escape sequence that starts it. */
const char *style_code(Style style);

/* Unless the choice settles it: is the stream a terminal, and do NO_COLOR and TERM allow it? */
bool has_color(int descriptor, ColorChoice choice);

/* Writes the context's messages to standard error, and empties them. */
void print_messages(Context *context, ColorChoice choice);

#endif
