#include "driver/build/quoting.h"

#include <string.h>

static const char BLANKS[] = " \t\n\r\v\f";

/* `quote` is the one that is open, or NUL. */
static bool is_escape(const char *at, char quote, Quoting quoting)
{
    if (*at != '\\' || !at[1])
        return false;
    return quoting == QUOTED_FOR_COMPILER || !quote || (quote == '"' && strchr("\"\\$`\n", at[1]));
}

bool split_words(Arena *arena, const char *text, Quoting quoting, StringVec *words)
{
    char quote = '\0';
    for (const char *at = text; *(at += strspn(at, BLANKS));) {
        Text word = text_new(arena);
        bool has_quotes = false;
        for (; *at && (quote || !strchr(BLANKS, *at)); at++) {
            if (is_escape(at, quote, quoting)) {
                if (*++at != '\n' || quoting == QUOTED_FOR_COMPILER)
                    text_add_char(&word, *at);
            } else if (quote ? *at == quote : *at == '"' || *at == '\'') {
                quote = quote ? '\0' : *at;
                has_quotes = true;
            } else {
                text_add_char(&word, *at);
            }
        }
        if (word.length || has_quotes)
            VEC_PUSH(arena, *words, word.bytes);
    }
    return !quote;
}

Text response_file_text(Arena *arena, const StringVec *words)
{
    Text text = text_new(arena);
    FOR_EACH(const char *const, word, *words) {
        text_add_char(&text, '"');
        for (const char *at = *word; *at; at++) {
            if (*at == '"' || *at == '\\')
                text_add_char(&text, '\\');
            text_add_char(&text, *at);
        }
        text_add(&text, "\"\n");
    }
    return text;
}
