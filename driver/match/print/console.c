#include "driver/match/print/console.h"

#include "driver/files/output.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool console_print(Context *context, Text *text)
{
    const DiagTopic outer = diag_begin_topic(&context->diags, NULL);
    const bool is_written = outputs_deliver(context, &(Outputs){&(Output){.content = text}, 1, 1});
    diag_end_topic(&context->diags, outer);
    text_truncate(text, 0);
    console_print_messages(context);
    return is_written;
}

void console_print_messages(Context *context)
{
    Text *messages = &context->diags.text;
    fwrite(messages->bytes, 1, messages->length, stderr);
    text_truncate(messages, 0);
}

bool console_is_terminal(void)
{
    return isatty(STDOUT_FILENO);
}

bool console_has_color(ColorChoice choice)
{
    if (choice != COLOR_AUTO)
        return choice == COLOR_ALWAYS;
    const char *no_color = getenv("NO_COLOR"), *terminal = getenv("TERM");
    return console_is_terminal() && !(no_color && *no_color) &&
           !(terminal && strcmp(terminal, "dumb") == 0);
}

void pen_add_bytes(Pen pen, Style style, const char *bytes, size_t length)
{
    static const char *const codes[] = {
        [STYLE_BOLD] = "1",   [STYLE_FAINT] = "2",     [STYLE_RED] = "1;31",
        [STYLE_GREEN] = "32", [STYLE_YELLOW] = "1;33", [STYLE_CYAN] = "1;36"};
    const bool is_styled = pen.has_color && style != STYLE_PLAIN && length > 0;
    if (is_styled)
        text_format(pen.out, "\033[%sm", codes[style]);
    diag_add_printable(pen.out, bytes, length);
    if (is_styled)
        text_add(pen.out, "\033[0m");
}

void pen_format(Pen pen, Style style, const char *format, ...)
{
    Arena scratch = {0};
    Text text = text_new(&scratch);
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&text, format, arguments);
    va_end(arguments);
    pen_add_bytes(pen, style, text.bytes, text.length);
    arena_free(&scratch);
}

const char *counted(Arena *arena, size_t count, const char *one, const char *several)
{
    return format_string(arena, "%zu %s", count, count == 1 ? one : several);
}
