#include "driver/report/html/code.h"

#include "driver/report/html/markup.h"

#include <string.h>

enum { LONGEST_UNWRAPPED = 40 }; /* on the narrowest screen */

typedef enum {
    INK_PLAIN,
    INK_COMMENT,
    INK_LITERAL,
    INK_KEYWORD,
    INK_DIRECTIVE,
    INK_PRAGMA,
} Ink;

static bool is_keyword(const char *word, size_t length)
{
    static const char *const keywords[] = {
#define RESERVED(spelling, ...) spelling,
#include "parser/keywords.def"
#undef RESERVED
    };
    for (size_t i = 0; i < COUNT_OF(keywords); i++)
        if (*keywords[i] == *word && strncmp(keywords[i], word, length) == 0 &&
            !keywords[i][length])
            return true;
    return false;
}

/* Just after `closer`, or else at the end of the line, which a backslash continues. */
static const char *pass_to(const char *at, const char *end, char closer)
{
    while (at < end && *at != '\n' && *at != '\r') {
        if (closer && *at == closer)
            return at + 1;
        at += starts_with(at, "\\\r\n") ? 3 : *at == '\\' ? 2 : 1;
    }
    return at < end ? at : end;
}

static const char *pass_comment(const char *at, const char *end)
{
    for (at += strlen("/*"); at < end; at++)
        if (at[0] == '*' && at[1] == '/')
            return at + 2;
    return end;
}

static const char *pass_word(const char *at, bool is_number)
{
    while (is_word_byte(*at) || (is_number && (*at == '.' || (*at == '\'' && is_word_byte(at[1])))))
        at++;
    return at;
}

/* Gives the end of the piece that starts at `at`. */
static const char *pass_piece(const char *at, const char *end, Ink *ink)
{
    if (starts_with(at, "/*") || starts_with(at, "//")) {
        *ink = INK_COMMENT;
        return at[1] == '*' ? pass_comment(at, end) : pass_to(at, end, '\0');
    }
    if (*at == '"' || *at == '\'') {
        *ink = INK_LITERAL;
        return pass_to(at + 1, end, *at);
    }
    if (*at == '#') {
        const char *name = at + 1 + strspn(at + 1, " \t");
        *ink = starts_with(name, "pragma") ? INK_PRAGMA : INK_DIRECTIVE;
        const char *word_end = pass_word(name, false);
        const bool is_all = *ink == INK_PRAGMA;
        while (is_all && word_end < end && !strchr("\r\n", *word_end) &&
               !starts_with(word_end, "/*") && !starts_with(word_end, "//"))
            word_end += starts_with(word_end, "\\\r\n") ? 3 : starts_with(word_end, "\\\n") ? 2 : 1;
        return word_end;
    }
    const bool is_number = *at >= '0' && *at <= '9';
    const char *word_end = pass_word(at, is_number);
    *ink = is_number                                                  ? INK_LITERAL
           : word_end > at && is_keyword(at, (size_t)(word_end - at)) ? INK_KEYWORD
                                                                      : INK_PLAIN;
    return word_end > at ? word_end : at + 1;
}

Code code_new(Arena *arena, const char *bytes, size_t size)
{
    const Code code = {bytes, size, ARENA_ARRAY(arena, uint8_t, size + 1), NULL};
    for (const char *at = bytes, *end = bytes + size; at < end;) {
        Ink ink;
        const char *next = pass_piece(at, end, &ink);
        memset(code.inks + (at - bytes), (int)ink, (size_t)(next - at));
        at = next;
    }
    return code;
}

void code_link(Arena *arena, Code *code, const char *begin, size_t length, const char *tag)
{
    if (!code->links)
        code->links = ARENA_ARRAY(arena, const char *, code->size + 1);
    for (size_t i = 0; i < length; i++)
        code->links[begin - code->bytes + i] = tag;
}

static void add_inked(Text *out, const Code *code, size_t at, size_t end)
{
    static const char *const tags[] = {[INK_PLAIN] = "",
                                       [INK_COMMENT] = "<i class=\"c\">",
                                       [INK_LITERAL] = "<i class=\"l\">",
                                       [INK_KEYWORD] = "<i class=\"k\">",
                                       [INK_DIRECTIVE] = "<i class=\"d\">",
                                       [INK_PRAGMA] = "<i class=\"p\">"};
    for (size_t next = at; at < end; at = next) {
        while (next < end && code->inks[next] == code->inks[at])
            next++;
        text_add(out, tags[code->inks[at]]);
        html_add_bytes(out, code->bytes + at, next - at);
        text_add(out, code->inks[at] == INK_PLAIN ? "" : "</i>");
    }
}

void code_add_line(Text *out, const Code *code, const char *line, size_t length,
                   const char *attributes)
{
    size_t at = (size_t)(line - code->bytes), end = at + length;
    if (at == 0 && starts_with(line, "\xEF\xBB\xBF"))
        at = 3;
    while (end > at && (code->bytes[end - 1] == '\n' || code->bytes[end - 1] == '\r'))
        end--;
    text_format(out, "<p %s", attributes);
    /* Tabs would stop elsewhere in a line that hangs. */
    if (end - at > LONGEST_UNWRAPPED && !memchr(code->bytes + at, '\t', end - at))
        text_format(out, " style=\"--indent:%zuch\"", strspn(code->bytes + at, " ") + 2);
    text_add_char(out, '>');
    for (size_t next = at; at < end; at = next) {
        const char *link = code->links ? code->links[at] : NULL;
        while (next < end && (!code->links || code->links[next] == link))
            next++;
        text_add(out, link ? link : "");
        add_inked(out, code, at, next);
        text_add(out, link ? "</a>" : "");
    }
    text_add(out, "</p>\n");
}
