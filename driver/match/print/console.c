#include "driver/match/print/console.h"

#include "driver/files/output.h"

#include <unistd.h>

Console console_new(Arena *arena, const Options *options)
{
    const char *path = options->output;
    return (Console){text_new(arena), path, !path && isatty(STDOUT_FILENO),
                     options->color == COLOR_ALWAYS ||
                         (!path && has_color(STDOUT_FILENO, options->color)),
                     options->color};
}

bool console_close(Context *context, Console *console)
{
    const DiagTopic outer = diag_begin_topic(&context->diags, NULL);
    const bool is_written =
        outputs_deliver(context, &(Outputs){&(Output){console->path, &console->out, false}, 1, 1});
    diag_end_topic(&context->diags, outer);
    text_truncate(&console->out, 0);
    print_messages(context, console->color);
    return is_written;
}

bool console_print(Context *context, Console *console)
{
    if (!console->path)
        return console_close(context, console);
    print_messages(context, console->color);
    return true;
}

void pen_add_bytes(Pen pen, Style style, const char *bytes, size_t length)
{
    const bool is_styled = pen.has_color && style != STYLE_PLAIN && length > 0;
    if (is_styled)
        text_add(pen.out, style_code(style));
    diag_add_printable(pen.out, bytes, length);
    if (is_styled)
        text_add(pen.out, style_code(STYLE_PLAIN));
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
