#include "driver/json.h"

#include "support/utf8.h"

void json_add_string(Text *out, const char *string)
{
    text_add_char(out, '"');
    for (const char *at = string; *at;) {
        uint32_t code_point;
        const size_t length = utf8_decode(at, &code_point);
        if (length == 0)
            text_add(out, "\\ufffd");
        else if (code_point == '"' || code_point == '\\')
            text_format(out, "\\%c", *at);
        else if (code_point < ' ' || code_point == 0x7F)
            text_format(out, "\\u%04x", (unsigned)code_point);
        else
            text_add_bytes(out, at, length);
        at += length ? length : 1;
    }
    text_add_char(out, '"');
}
