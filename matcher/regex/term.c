#include "matcher/regex/term.h"

#include <ctype.h>
#include <string.h>

bool regex_accept(RegexParser *parser, const char *prefix)
{
    const bool is_next = starts_with(parser->at, prefix);
    if (is_next)
        parser->at += strlen(prefix);
    return is_next;
}

void skip_quote_marks(RegexParser *parser)
{
    for (;;)
        if (regex_accept(parser, "\\E"))
            parser->is_quoting = false;
        else if (!parser->is_quoting && regex_accept(parser, "\\Q"))
            parser->is_quoting = true;
        else
            return;
}

uint32_t regex_number(RegexParser *parser, uint32_t base, size_t most)
{
    static const char digits[] = "0123456789abcdef";
    uint32_t number = 0;
    for (const char *digit;
         most && (digit = memchr(digits, tolower((unsigned char)*parser->at), base));
         most--, parser->at++)
        if (number <= LAST_CHARACTER)
            number = number * base + (uint32_t)(digit - digits);
    return number;
}

const char *parse_group_name(RegexParser *parser, char closer)
{
    const char *start = parser->at;
    while (isalnum((unsigned char)*parser->at) || *parser->at == '_')
        parser->at++;
    if (parser->at != start && !isdigit((unsigned char)*start) && *parser->at == closer)
        return arena_string(parser->arena, start, (size_t)(parser->at++ - start));
    regex_refuse(parser, start, "expected the name of a group, and then %c", closer);
    return NULL;
}

uint32_t group_named(const RegexParser *parser, const char *name)
{
    for (uint32_t group = 1; group < parser->group_names.count; group++)
        if (parser->group_names.items[group] && strcmp(parser->group_names.items[group], name) == 0)
            return group;
    return 0;
}

Term *term_new(RegexParser *parser, TermKind kind, const char *at)
{
    Term *term = ARENA_NEW(parser->arena, Term);
    term->kind = kind;
    term->at = at;
    return term;
}

Term *regex_refuse(RegexParser *parser, const char *at, const char *format, ...)
{
    if (parser->problem)
        return NULL;
    va_list arguments;
    va_start(arguments, format);
    parser->problem = vformat_string(parser->arena, format, arguments);
    va_end(arguments);
    parser->problem_at = at;
    return NULL;
}
