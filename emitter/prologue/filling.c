#include "emitter/prologue/filling.h"

void add_code(Text *text, int depth, const char *format, ...)
{
    text_format(text, "\n%*s", 4 * depth, "");
    va_list arguments;
    va_start(arguments, format);
    text_vformat(text, format, arguments);
    va_end(arguments);
}
