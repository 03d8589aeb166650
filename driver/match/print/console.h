/* console.h - Printing as a run goes on, since a search of many files keeps none of them. */
#ifndef DRIVER_MATCH_PRINT_CONSOLE_H
#define DRIVER_MATCH_PRINT_CONSOLE_H

#include "driver/terminal.h"

typedef struct {
    Text out;         /* not yet written */
    const char *path; /* of -o, which is written whole at the end; NULL for standard output */
    bool is_terminal; /* so it is read by a person rather than by a program */
    bool has_color;
    ColorChoice color; /* for the messages */
} Console;

Console console_new(Arena *arena, const Options *options);

/* Writes and empties the text, unless it must wait for the end, and the context's messages. False
 * if the text could not be written. */
bool console_print(Context *context, Console *console);

/* The same, at the end. */
bool console_close(Context *context, Console *console);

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
