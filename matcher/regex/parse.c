/* parse.c - Reads the structure of a regular expression, by recursive descent:
 *     choice   = sequence ('|' sequence)*
 *     sequence = ((group | atom) repeat?)*
 *     group    = '(' opening choice ')' */
#include "matcher/regex/term.h"

#include <ctype.h>
#include <string.h>

enum { MAX_GROUPS = 1000 };

static const Term *parse_choice(RegexParser *parser);

static Term *wrap(RegexParser *parser, Term *outer, const Term *inner)
{
    if (!inner)
        return NULL;
    VEC_PUSH(parser->arena, outer->parts, inner);
    return outer;
}

/* Moves over what means nothing: comments, the marks of quotation, and spacing under (?x). */
static void skip_filler(RegexParser *parser)
{
    for (skip_quote_marks(parser); !parser->is_quoting; skip_quote_marks(parser))
        if (starts_with(parser->at, "(?#") && strchr(parser->at, ')'))
            parser->at = strchr(parser->at, ')') + 1;
        else if (parser->flags.ignores_spacing && isspace((unsigned char)*parser->at))
            parser->at++;
        else if (parser->flags.ignores_spacing && *parser->at == '#')
            parser->at += strcspn(parser->at, "\n");
        else
            return;
}

/* {2}, {2,}, {2,5} or {,5}. Any other brace is a plain character. */
static bool accept_counts(RegexParser *parser, Term *repeat)
{
    const char *start = parser->at;
    if (!regex_accept(parser, "{"))
        return false;
    const bool has_least = isdigit((unsigned char)*parser->at);
    repeat->least = repeat->most = regex_number(parser, 10, SIZE_MAX);
    const bool has_comma = regex_accept(parser, ","),
               has_most = isdigit((unsigned char)*parser->at);
    if (has_comma)
        repeat->most = has_most ? regex_number(parser, 10, SIZE_MAX) : UNBOUNDED;
    if (!(has_least || has_most) || !regex_accept(parser, "}")) {
        parser->at = start;
        return false;
    }
    if (repeat->least > MAX_REPEAT || (has_most && repeat->most > MAX_REPEAT))
        regex_refuse(parser, start, "a count may be at most %d", MAX_REPEAT);
    else if (repeat->most < repeat->least)
        regex_refuse(parser, start, "these counts run backwards");
    return true;
}

static bool accept_repeat(RegexParser *parser, Term *repeat)
{
    const char sign = *parser->at;
    if (parser->is_quoting)
        return false;
    if (sign != '*' && sign != '+' && sign != '?')
        return accept_counts(parser, repeat);
    parser->at++;
    repeat->least = sign == '+';
    repeat->most = sign == '?' ? 1 : UNBOUNDED;
    return true;
}

static const Term *parse_repeat(RegexParser *parser, const Term *operand)
{
    skip_filler(parser);
    Term counts = {.kind = TERM_REPEAT, .at = parser->at};
    if (!operand || operand->kind == TERM_ANCHOR || !accept_repeat(parser, &counts))
        return operand;
    Term *repeat = wrap(parser, arena_copy(parser->arena, &counts, sizeof counts), operand);
    skip_filler(parser);
    if (!parser->is_quoting && regex_accept(parser, "+"))
        return wrap(parser, term_new(parser, TERM_ATOMIC, counts.at), repeat);
    repeat->is_lazy =
        (!parser->is_quoting && regex_accept(parser, "?")) != parser->flags.is_ungreedy;
    return repeat;
}

static bool *flag_named(RegexFlags *flags, char letter)
{
    switch (letter) {
    case 'i':
        return &flags->ignores_case;
    case 'm':
        return &flags->is_multiline;
    case 's':
        return &flags->dot_is_any;
    case 'x':
        return &flags->ignores_spacing;
    case 'U':
        return &flags->is_ungreedy;
    default:
        return NULL;
    }
}

/* Reads `(?im-s` and then `closer`, if they come next. */
static bool accept_flags(RegexParser *parser, char closer)
{
    if (parser->is_quoting || !starts_with(parser->at, "(?"))
        return false;
    RegexFlags flags = parser->flags;
    const char *at = parser->at + 2;
    for (bool is_on = true; *at != closer; at++)
        if (*at == '-' && is_on)
            is_on = false;
        else if (flag_named(&flags, *at) && !starts_with(at, "xx"))
            *flag_named(&flags, *at) = is_on;
        else
            return false;
    parser->flags = flags;
    parser->at = at + 1;
    return true;
}

static Term *open_capture(RegexParser *parser, Term *term, char name_closer)
{
    const char *name = name_closer ? parse_group_name(parser, name_closer) : NULL;
    if (name && group_named(parser, name))
        return regex_refuse(parser, term->at, "two groups have the name '%s'", name);
    if (parser->group_names.count > MAX_GROUPS)
        return regex_refuse(parser, term->at, "there may be at most %d groups", MAX_GROUPS);
    term->kind = TERM_CAPTURE;
    term->group = (uint32_t)parser->group_names.count;
    VEC_PUSH(parser->arena, parser->group_names, name);
    return parser->problem ? NULL : term;
}

static Term *refuse_opening(RegexParser *parser)
{
    static const struct {
        const char *opening, *feature;
    } features[] = {
        {"(*", "a control verb"}, {"(?(", "a conditional group"}, {"(?|", "a branch reset"},
        {"(?C", "a callout"},     {"(?R", "recursion"},           {"(?&", "recursion"},
        {"(?P>", "recursion"},    {"(?#", "a comment with no )"},
    };
    const char *at = parser->at;
    for (size_t i = 0; i < COUNT_OF(features); i++)
        if (starts_with(at, features[i].opening))
            return regex_refuse(parser, at, "%s, %s, is not supported", features[i].feature,
                                features[i].opening);
    if (isdigit((unsigned char)at[2 + (at[2] == '+' || at[2] == '-')]))
        return regex_refuse(parser, at, "recursion, as in (?1), is not supported");
    return regex_refuse(parser, at, "(?%.*s is not supported; the flags are i, m, s, x and U",
                        (int)strcspn(at + 2, ":)\n"), at + 2);
}

/* Gives the term that is to hold the group's content. */
static Term *parse_opening(RegexParser *parser)
{
    static const struct {
        const char *opening;
        TermKind kind;
    } plain[] = {
        {"(?>", TERM_ATOMIC},      {"(?=", TERM_LOOKAHEAD},   {"(?!", TERM_LOOKAHEAD},
        {"(?<=", TERM_LOOKBEHIND}, {"(?<!", TERM_LOOKBEHIND},
    };
    Term *term = term_new(parser, TERM_SEQUENCE, parser->at);
    if (accept_flags(parser, ':'))
        return term;
    for (size_t i = 0; i < COUNT_OF(plain); i++)
        if (regex_accept(parser, plain[i].opening)) {
            term->kind = plain[i].kind;
            term->is_negated = ends_with(plain[i].opening, "!");
            return term;
        }
    if (regex_accept(parser, "(?<") || regex_accept(parser, "(?P<"))
        return open_capture(parser, term, '>');
    if (regex_accept(parser, "(?'"))
        return open_capture(parser, term, '\'');
    if (parser->at[1] == '?' || parser->at[1] == '*')
        return refuse_opening(parser);
    parser->at++;
    return open_capture(parser, term, '\0');
}

/* Flags that are set in a group last until its end. */
static const Term *parse_group(RegexParser *parser)
{
    const char *start = parser->at;
    if (regex_accept(parser, "(?P="))
        return parse_named_reference(parser, start, ')');
    if (++parser->depth > MAX_GROUP_NESTING)
        return regex_refuse(parser, start, "groups are nested deeper than the limit of %d",
                            MAX_GROUP_NESTING);
    const RegexFlags outer_flags = parser->flags;
    Term *group = parse_opening(parser);
    if (!group || !wrap(parser, group, parse_choice(parser)))
        return NULL;
    parser->flags = outer_flags;
    parser->depth--;
    return regex_accept(parser, ")") ? group : regex_refuse(parser, start, "this ( is not closed");
}

static const Term *parse_sequence(RegexParser *parser)
{
    Term *sequence = term_new(parser, TERM_SEQUENCE, parser->at);
    for (skip_filler(parser); *parser->at && !parser->problem; skip_filler(parser)) {
        const char *start = parser->at;
        const char sign = parser->is_quoting ? '\0' : *start;
        if (sign == '|' || sign == ')')
            break;
        if (accept_repeat(parser, &(Term){0}))
            return regex_refuse(parser, start, "there is nothing here for %c to repeat", sign);
        if (!accept_flags(parser, ')'))
            wrap(
                parser, sequence,
                parse_repeat(parser, sign == '(' ? parse_group(parser) : parse_regex_atom(parser)));
    }
    return parser->problem ? NULL : sequence;
}

static const Term *parse_choice(RegexParser *parser)
{
    Term *choice = term_new(parser, TERM_CHOICE, parser->at);
    do
        if (!wrap(parser, choice, parse_sequence(parser)))
            return NULL;
    while (regex_accept(parser, "|"));
    return choice;
}

const Term *parse_regex(RegexParser *parser)
{
    Term *whole = open_capture(parser, term_new(parser, TERM_CAPTURE, parser->at), '\0');
    if (!whole || !wrap(parser, whole, parse_choice(parser)))
        return NULL;
    return *parser->at ? regex_refuse(parser, parser->at, "this ) closes nothing") : whole;
}
