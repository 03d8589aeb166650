#include "support/formats/json.h"

#include "support/formats/utf8.h"

#include <string.h>

void json_add_bytes(Text *out, const char *bytes, size_t length)
{
    text_add_char(out, '"');
    for (const char *at = bytes, *end = bytes + length; at < end;) {
        uint32_t code_point;
        const size_t size = utf8_decode(at, &code_point);
        const bool is_valid = size > 0 && size <= (size_t)(end - at);
        if (!is_valid)
            text_add(out, "\\ufffd");
        else if (code_point == '"' || code_point == '\\')
            text_format(out, "\\%c", *at);
        else if (code_point < ' ' || (code_point >= 0x7F && code_point <= 0x9F))
            text_format(out, "\\u%04x", (unsigned)code_point);
        else
            text_add_bytes(out, at, size);
        at += is_valid ? size : 1;
    }
    text_add_char(out, '"');
}

void json_add_string(Text *out, const char *string)
{
    json_add_bytes(out, string, strlen(string));
}

void json_add_field(Text *out, const char *name, const char *value)
{
    text_format(out, ", \"%s\": ", name);
    json_add_string(out, value ? value : "");
}

const char *json_truth(bool value)
{
    return value ? "true" : "false";
}
