#include "driver/report/html/markup.h"

#include "support/formats/utf8.h"

#include <string.h>

static bool is_hidden(uint32_t character)
{
    static const uint32_t ranges[][2] = {{0x00, 0x08},     {0x0B, 0x0C},     {0x0E, 0x1F},
                                         {0x7F, 0x9F},     {0x061C, 0x061C}, {0x200E, 0x200F},
                                         {0x2028, 0x202E}, {0x2066, 0x2069}, /* directions */
                                         {0xFDD0, 0xFDEF}, {0xFEFF, 0xFEFF}, {0xFFFE, 0xFFFF}};
    for (size_t i = 0; i < COUNT_OF(ranges) && ranges[i][0] <= character; i++)
        if (character <= ranges[i][1])
            return true;
    return false;
}

void html_add_bytes(Text *out, const char *bytes, size_t length)
{
    static const char *const entities[0x80] = {
        ['&'] = "&amp;", ['<'] = "&lt;", ['>'] = "&gt;", ['"'] = "&quot;", ['\''] = "&#39;"};
    for (const char *at = bytes, *end = bytes + length; at < end;) {
        uint32_t character;
        const size_t size = utf8_decode(at, &character);
        const bool is_valid = size > 0 && size <= (size_t)(end - at);
        if (!is_valid)
            text_add(out, "\xEF\xBF\xBD");
        else if (character < COUNT_OF(entities) && entities[character])
            text_add(out, entities[character]);
        else if (is_hidden(character))
            text_format(out, "&lt;U+%04X&gt;", (unsigned)character);
        else
            text_add_bytes(out, at, size);
        at += is_valid ? size : 1;
    }
}

const char *html_text(Arena *arena, const char *string)
{
    Text text = text_new(arena);
    html_add_bytes(&text, string, strlen(string));
    return text.bytes;
}

/* The quote that closes the one at `opening`, or NULL. Those in "the rows' entries" and in
 * 'count['a']' do not open or close. */
static const char *closing_quote(const char *words, const char *opening)
{
    if (*opening != '\'' || (opening > words && !strchr(" (", opening[-1])))
        return NULL;
    const char *quote = strchr(opening + 1, '\'');
    while (quote && quote[1] && !strchr(" ,;:.)", quote[1]))
        quote = strchr(quote + 1, '\'');
    return quote;
}

const char *html_prose(Arena *arena, const char *words)
{
    Text text = text_new(arena);
    const char *done = words;
    bool is_in_rest = false;
    for (const char *at = words; *at; at++) {
        if (!is_in_rest && starts_with(at, "; ")) {
            html_add_bytes(&text, done, (size_t)(at - done));
            text_add(&text, "<span class=\"rest\">");
            done = at;
            is_in_rest = true;
        }
        const char *closing = closing_quote(words, at);
        if (!closing)
            continue;
        html_add_bytes(&text, done, (size_t)(at - done));
        text_add(&text, "<code>");
        html_add_bytes(&text, at + 1, (size_t)(closing - at - 1));
        text_add(&text, "</code>");
        at = closing;
        done = closing + 1;
    }
    html_add_bytes(&text, done, strlen(done));
    text_add(&text, is_in_rest ? "</span>" : "");
    return text.bytes;
}
