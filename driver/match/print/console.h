/* console.h - Printing as a run goes on, since a search of many files keeps none of them. */
#ifndef DRIVER_MATCH_PRINT_CONSOLE_H
#define DRIVER_MATCH_PRINT_CONSOLE_H

#include "driver/options.h"

/* Writes the text to standard output and the context's messages to standard error, and empties
 * both. False if the text could not be written. */
bool console_print(Context *context, Text *text);

void console_print_messages(Context *context);

/* Does standard output go to a person rather than to a program? */
bool console_is_terminal(void);

bool console_has_color(ColorChoice choice);

typedef enum {
    STYLE_PLAIN,
    STYLE_BOLD,
    STYLE_FAINT,
    STYLE_RED,
    STYLE_GREEN,
    STYLE_YELLOW,
    STYLE_CYAN,
} Style;

/* Text for people. */
typedef struct {
    Text *out;
    bool has_color;
} Pen;

/* Users' control characters are made harmless, so the only escape sequences are the pen's. */
void pen_add_bytes(Pen pen, Style style, const char *bytes, size_t length);
void pen_format(Pen pen, Style style, const char *format, ...) PRINTF_LIKE(3, 4);

/* "1 file", "2 files" */
const char *counted(Arena *arena, size_t count, const char *one, const char *several);

#endif
