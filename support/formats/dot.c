#include "support/formats/dot.h"

#include "support/formats/utf8.h"

enum {
    WRAP_COLUMN = 40,     /* a line ends at the first blank after this */
    LONGEST_LABEL = 1000, /* dot refuses strings of 16 KiB */
    REPLACEMENT_CHARACTER = 0xFFFD,
};

const char *dot_label(Arena *arena, const char *text)
{
    Text label = text_new(arena);
    for (size_t column = 0; *text && label.length < LONGEST_LABEL;) {
        uint32_t c = 0;
        const size_t size = utf8_decode(text, &c);
        const bool ends_line = size && (c == '\n' || (c == ' ' && column >= WRAP_COLUMN));
        if (ends_line)
            text_add(&label, "\\n");
        else if (!size || c < ' ' || c == 0x7F)
            utf8_encode(&label, REPLACEMENT_CHARACTER);
        else if (c == '"' || c == '\\')
            text_format(&label, "\\%c", *text);
        else if (c == '&') /* or `&lt;` would be drawn as `<` */
            text_add(&label, "&amp;");
        else
            text_add_bytes(&label, text, size);
        column = ends_line ? 0 : column + 1;
        text += size ? size : 1;
    }
    return format_string(arena, "label=\"%s%s\"", label.bytes, *text ? "..." : "");
}

void dot_open(Text *out, const char *title)
{
    text_format(out, "digraph {\n    %s; labelloc=t; node [shape=box];\n",
                dot_label(out->arena, title));
}
