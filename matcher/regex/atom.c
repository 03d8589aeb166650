/* atom.c - Reads the parts of a regular expression that hold no others. */
#include "matcher/regex/term.h"

#include "support/formats/utf8.h"

#include <ctype.h>
#include <string.h>

static uint32_t read_literal(RegexParser *parser)
{
    uint32_t character = 0;
    const size_t length = utf8_decode(parser->at, &character);
    if (length == 0)
        regex_refuse(parser, parser->at, "this is not UTF-8");
    parser->at += length ? length : 1;
    return character;
}

/* The number in \x{263A} or \o{17}. */
static uint32_t read_braced_code(RegexParser *parser, const char *start, uint32_t base)
{
    const char *digits = parser->at;
    const uint32_t character = regex_number(parser, base, SIZE_MAX);
    if (parser->at == digits || !regex_accept(parser, "}") || character > LAST_CHARACTER)
        regex_refuse(parser, start, "expected the code of a character between the braces");
    return character;
}

/* After the backslash. */
static uint32_t read_escaped_character(RegexParser *parser)
{
    static const char letters[] = "abefnrt", meanings[] = "\a\b\033\f\n\r\t";
    const char *start = parser->at - 1, letter = *parser->at;
    if (!letter) {
        regex_refuse(parser, start, "a backslash must be followed by something");
        return 0;
    }
    if (strchr(letters, letter))
        return (uint32_t)meanings[strchr(letters, *parser->at++) - letters];
    if (letter >= '0' && letter <= '7')
        return regex_number(parser, 8, 3);
    if (regex_accept(parser, "x{"))
        return read_braced_code(parser, start, 16);
    if (regex_accept(parser, "o{"))
        return read_braced_code(parser, start, 8);
    if (regex_accept(parser, "x"))
        return regex_number(parser, 16, 2);
    if (letter == 'c' && isprint((unsigned char)parser->at[1])) {
        parser->at += 2;
        return (uint32_t)toupper(parser->at[-1]) ^ 0x40;
    }
    if (letter == 'p' || letter == 'P')
        regex_refuse(parser, start, "Unicode properties, \\%c, are not supported", letter);
    else if (isalpha((unsigned char)letter))
        regex_refuse(parser, start, "the escape \\%c is not supported", letter);
    return read_literal(parser);
}

/* Adds \d, \W and the like, if one comes next. */
static bool accept_class_escape(RegexParser *parser, CharSet *set)
{
    static const char *const names[] = {"digit", "horizontal", "space", "vertical", "word"};
    if (parser->at[0] != '\\')
        return false;
    const unsigned char letter = (unsigned char)parser->at[1];
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (tolower(letter) == names[i][0]) {
            parser->at += 2;
            return charset_add_class(parser->arena, set, names[i], isupper(letter));
        }
    return false;
}

/* The length of [:name:], [.name.] or [=name=], whatever the name is; or 0. */
static size_t posix_class_length(const char *at)
{
    if (at[0] != '[' || !at[1] || !strchr(":.=", at[1]))
        return 0;
    const size_t last = 2 + strcspn(at + 2, "[]");
    return at[last] == ']' && last > 2 && at[last - 1] == at[1] ? last + 1 : 0;
}

static bool accept_posix_class(RegexParser *parser, CharSet *set)
{
    const size_t length = posix_class_length(parser->at);
    if (!length)
        return false;
    const bool is_negated = parser->at[2] == '^';
    const char *name =
        arena_string(parser->arena, parser->at + 2 + is_negated, length - 4 - is_negated);
    const bool is_any_letter = parser->flags.ignores_case && is_one_of(name, "lower upper");
    if (parser->at[1] != ':' ||
        !charset_add_class(parser->arena, set, is_any_letter ? "alpha" : name, is_negated))
        regex_refuse(parser, parser->at, "there is no class %.*s", (int)length, parser->at);
    parser->at += length;
    return true;
}

/* Between brackets: reads one character and gives true, or else adds a whole class. */
static bool read_member(RegexParser *parser, CharSet *set, uint32_t *character)
{
    const bool is_plain = parser->is_quoting;
    const bool is_class =
        !is_plain && (accept_class_escape(parser, set) || accept_posix_class(parser, set));
    if (!is_class)
        *character = !is_plain && regex_accept(parser, "\\") ? read_escaped_character(parser)
                                                             : read_literal(parser);
    skip_quote_marks(parser);
    return !is_class;
}

static void read_range(RegexParser *parser, CharSet *set)
{
    const char *start = parser->at;
    uint32_t first = 0, last = 0;
    const bool is_character = read_member(parser, set, &first);
    if (parser->is_quoting || parser->at[0] != '-' || parser->at[1] == ']' || !parser->at[1]) {
        if (is_character)
            charset_add(parser->arena, set, first, first);
        return;
    }
    parser->at++;
    skip_quote_marks(parser);
    if (!is_character || !*parser->at || !read_member(parser, set, &last))
        regex_refuse(parser, start, "a range needs a character at each end; write \\- for a dash");
    else if (last < first)
        regex_refuse(parser, start, "this range runs backwards");
    else
        charset_add(parser->arena, set, first, last);
}

/* After the opening bracket. A ] that comes first is a member. */
static const Term *parse_class(RegexParser *parser, Term *term)
{
    if (starts_with(term->at, "[:") && posix_class_length(term->at))
        return regex_refuse(parser, term->at,
                            "a POSIX class needs two brackets, as in [[:digit:]]");
    const bool is_negated = regex_accept(parser, "^");
    skip_quote_marks(parser);
    do {
        if (!*parser->at)
            return regex_refuse(parser, term->at, "this [ is not closed");
        read_range(parser, &term->set);
    } while (parser->is_quoting || !regex_accept(parser, "]"));
    if (parser->flags.ignores_case)
        charset_ignore_case(parser->arena, &term->set);
    if (is_negated)
        charset_negate(&term->set);
    return parser->problem ? NULL : term;
}

static const Term *reference(RegexParser *parser, const char *start, uint32_t group)
{
    if (group == 0)
        return regex_refuse(parser, start, "no such group comes before this reference");
    Term *term = term_new(parser, TERM_BACKREFERENCE, start);
    term->group = group;
    term->ignores_case = parser->flags.ignores_case;
    return term;
}

const Term *parse_named_reference(RegexParser *parser, const char *start, char closer)
{
    const char *name = parse_group_name(parser, closer);
    return name ? reference(parser, start, group_named(parser, name)) : NULL;
}

/* After \g: 2, {2}, {-1} or {name}. */
static const Term *parse_general_reference(RegexParser *parser, const char *start)
{
    if (*parser->at == '<' || *parser->at == '\'')
        return regex_refuse(parser, start, "recursion, \\g%c, is not supported", *parser->at);
    const bool is_braced = regex_accept(parser, "{"), is_relative = regex_accept(parser, "-");
    if (is_braced && !is_relative && !isdigit((unsigned char)*parser->at))
        return parse_named_reference(parser, start, '}');
    const uint32_t number = regex_number(parser, 10, SIZE_MAX),
                   count = (uint32_t)parser->group_names.count;
    if (is_braced && !regex_accept(parser, "}"))
        return regex_refuse(parser, start, "this \\g{ is not closed");
    if (is_relative)
        return reference(parser, start, number && number < count ? count - number : 0);
    return reference(parser, start, number);
}

/* NULL, with nothing read, if no backreference comes next. */
static const Term *accept_reference(RegexParser *parser)
{
    const char *start = parser->at;
    if (regex_accept(parser, "\\g"))
        return parse_general_reference(parser, start);
    if (regex_accept(parser, "\\k<"))
        return parse_named_reference(parser, start, '>');
    if (regex_accept(parser, "\\k{"))
        return parse_named_reference(parser, start, '}');
    if (regex_accept(parser, "\\k'"))
        return parse_named_reference(parser, start, '\'');
    if (start[0] != '\\' || start[1] < '1' || start[1] > '9')
        return NULL;
    parser->at++;
    const uint32_t number = regex_number(parser, 10, SIZE_MAX);
    if (number < 10 || number < parser->group_names.count || start[1] > '7')
        return reference(parser, start, number);
    parser->at = start; /* \101 is octal, unless there are that many groups */
    return NULL;
}

static const Term *accept_anchor(RegexParser *parser)
{
    const bool by_lines = parser->flags.is_multiline;
    const struct {
        const char *spelling;
        Anchor anchor;
    } anchors[] = {
        {"^", by_lines ? ANCHOR_LINE_START : ANCHOR_TEXT_START},
        {"$", by_lines ? ANCHOR_LINE_END : ANCHOR_LAST_LINE_END},
        {"\\A", ANCHOR_TEXT_START},
        {"\\z", ANCHOR_TEXT_END},
        {"\\Z", ANCHOR_LAST_LINE_END},
        {"\\b", ANCHOR_WORD_EDGE},
        {"\\B", ANCHOR_NO_WORD_EDGE},
    };
    const char *start = parser->at;
    for (size_t i = 0; i < COUNT_OF(anchors); i++)
        if (regex_accept(parser, anchors[i].spelling)) {
            Term *term = term_new(parser, TERM_ANCHOR, start);
            term->anchor = anchors[i].anchor;
            return term;
        }
    return NULL;
}

/* \R is short for this. */
static const Term *line_break(RegexParser *parser)
{
    RegexParser inner = {.arena = parser->arena, .at = "(?>\\r\\n|\\v)"};
    Term *term = term_new(parser, TERM_SEQUENCE, parser->at);
    VEC_PUSH(parser->arena, term->parts, parse_regex(&inner));
    return term;
}

static const Term *one_character(RegexParser *parser, Term *term, uint32_t character)
{
    charset_add(parser->arena, &term->set, character, character);
    if (parser->flags.ignores_case)
        charset_ignore_case(parser->arena, &term->set);
    return parser->problem ? NULL : term;
}

const Term *parse_regex_atom(RegexParser *parser)
{
    Term *term = term_new(parser, TERM_SET, parser->at);
    if (parser->is_quoting)
        return one_character(parser, term, read_literal(parser));
    const Term *other = accept_anchor(parser);
    if (other || (other = accept_reference(parser)) || parser->problem)
        return other;
    if (regex_accept(parser, "\\R"))
        return line_break(parser);
    if (starts_with(parser->at, "\\N{") && isalpha((unsigned char)parser->at[3]))
        return regex_refuse(parser, parser->at, "\\N{name} is not supported; write \\x{code}");
    if (regex_accept(parser, "["))
        return parse_class(parser, term);
    if (accept_class_escape(parser, &term->set))
        return term;
    if (regex_accept(parser, ".") || regex_accept(parser, "\\N")) {
        if (*term->at != '.' || !parser->flags.dot_is_any)
            charset_add(parser->arena, &term->set, '\n', '\n');
        charset_negate(&term->set);
        return term;
    }
    const bool is_escaped = regex_accept(parser, "\\");
    return one_character(parser, term,
                         is_escaped ? read_escaped_character(parser) : read_literal(parser));
}
