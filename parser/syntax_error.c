#include "parser/syntax_error.h"

#include "parser/parse.tab.h"
#include "parser/reserved.h"

const Expectation expectations[] = {
    {T_FOR, "a statement"},
    {T_NUMBER, "an expression"},
    {T_STATIC_ASSERT, "a declaration"},
    {T_DEEP_CLOSE, "'...>'"},
    {')', "')'"},
    {']', "']'"},
    {T_NAME, "a name"},
    {';', "';'"},
    {'}', "',' or '}'"},
    {'(', "'('"},
    {T_WHILE, "'while'"},
    {':', "':'"},
    {'{', "'{'"},
    {T_STRING, "a string"},
    {T_TYPE, "a type"},
    {T_VARIABLE, "an expression, not a type,"},
    {0},
};

/* How many tokens before the failure its cause may lie. */
enum { REACH = 4 };

static const char *spelling_at(const Parser *p, TokenIndex index)
{
    const Token *token = token_at(p, index);
    if (token->kind == TOKEN_END)
        return "";
    return token->text ? token->text->text : token_spelling(token->kind);
}

static bool is_word_at(const Parser *p, TokenIndex index, const char *words)
{
    return kind_at(p, index) == TOKEN_NAME && is_one_of(spelling_at(p, index), words);
}

/* What is plainly C++ at this token, or NULL. Its keywords are fine names in C, so each counts
 * only with what would follow it. */
static const char *cplusplus_at(const Parser *p, TokenIndex at)
{
    const TokenKind next = kind_at(p, at + 1);
    if (kind_at(p, at) == TOKEN_NAME && next == TOKEN_COLON && kind_at(p, at + 2) == TOKEN_COLON)
        return "'::'";
    if (keyword_at(p, at) == KEYWORD_EXTERN && next == TOKEN_STRING)
        return "a linkage specification";
    if (at + 1 == p->failure.at && is_specifier_at(p, at) &&
        (next == TOKEN_AMPERSAND || next == TOKEN_AND))
        return "a reference";
    if (at + 2 == p->failure.at && keyword_at(p, at) == KEYWORD_AUTO &&
        kind_at(p, at + 2) == TOKEN_COLON)
        return "a range-based loop";
    const bool is_keyword =
        (next == TOKEN_NAME && is_word_at(p, at,
                                          "class namespace using new delete throw virtual "
                                          "typename friend explicit")) ||
        (next == TOKEN_LESS && is_word_at(p, at,
                                          "template static_cast dynamic_cast const_cast "
                                          "reinterpret_cast vector")) ||
        (next == TOKEN_COLON && is_word_at(p, at, "public private protected")) ||
        (next == TOKEN_LEFT_BRACE && is_word_at(p, at, "namespace try")) ||
        (next == TOKEN_LEFT_BRACKET && is_word_at(p, at, "delete")) ||
        (at + 1 == p->failure.at && is_word_at(p, at, "operator"));
    if (!is_keyword || is_typedef_name(p, token_at(p, at)->text))
        return NULL;
    return format_string(p->arena, "'%s'", spelling_at(p, at));
}

bool report_cplusplus(Parser *p, TokenIndex begin)
{
    Diagnostics *diags = &p->context->diags;
    const TokenIndex end = p->failure.at + 1;
    for (TokenIndex at = end > begin + REACH ? end - REACH : begin; at < end; at++) {
        const char *construct = cplusplus_at(p, at);
        if (construct) {
            diag_error(diags, token_at(p, at)->span, "%s is C++; c2omp reads only C", construct);
            return true;
        }
    }
    return false;
}

/* The innermost bracket that is still open at `end`, or NO_TOKEN. */
static TokenIndex open_bracket(const Parser *p, TokenIndex begin, TokenIndex end)
{
    size_t closed = 0;
    for (TokenIndex at = end; at-- > begin;) {
        closed += is_closing_bracket(kind_at(p, at));
        if (is_opening_bracket(kind_at(p, at)) && closed-- == 0)
            return at;
    }
    return NO_TOKEN;
}

static Span just_after(const Parser *p, TokenIndex index)
{
    while (index > 0 && kind_at(p, index) == TOKEN_PRAGMA)
        index--;
    const Position end = token_at(p, index)->span.end;
    return (Span){end, end};
}

static void note_opening(Parser *p, TokenIndex opening)
{
    diag_note(&p->context->diags, token_at(p, opening)->span, "to match this '%s'",
              token_spelling(kind_at(p, opening)));
}

/* The missing brace is seldom the outermost. Suspect the first block whose closing brace stands
 * to the left of the line that opened it. */
static TokenIndex likeliest_unclosed(const Parser *p, TokenIndex outermost)
{
    typedef struct {
        TokenIndex brace;
        unsigned indentation;
    } Block;
    VEC(Block) blocks = {0};
    unsigned indentation = 0;
    for (TokenIndex at = outermost; at < p->failure.at; at++) {
        const Token *token = token_at(p, at);
        const bool starts_line = token->flags & TOKEN_STARTS_LINE;
        if (starts_line)
            indentation = source_locate(&p->context->sources, token->span.begin).column;
        if (token->kind == TOKEN_LEFT_BRACE)
            VEC_PUSH(p->arena, blocks, (Block){at, indentation});
        if (token->kind != TOKEN_RIGHT_BRACE || blocks.count == 0)
            continue;
        const Block closed = blocks.items[--blocks.count];
        if (starts_line && indentation < closed.indentation)
            return closed.brace;
    }
    return outermost;
}

static void report_early_end(Parser *p, TokenIndex opening)
{
    const char *expected = p->failure.expected ? p->failure.expected : "more";
    if (opening != NO_TOKEN)
        expected = kind_at(p, opening) == TOKEN_LEFT_BRACE   ? "'}'"
                   : kind_at(p, opening) == TOKEN_LEFT_PAREN ? "')'"
                                                             : "']'";
    diag_error(&p->context->diags, just_after(p, p->failure.at - 1),
               "expected %s at the end of the input", expected);
    if (opening != NO_TOKEN)
        note_opening(p, kind_at(p, opening) == TOKEN_LEFT_BRACE ? likeliest_unclosed(p, opening)
                                                                : opening);
}

void report_syntax_error(Parser *p, TokenIndex begin)
{
    Diagnostics *diags = &p->context->diags;
    const TokenIndex at = p->failure.at, type = p->failure.likely_type;
    const TokenIndex opening = open_bracket(p, begin, at);
    const char *expected = p->failure.expected;

    /* After `struct s {...}` a name would fit, but it is the semicolon that people forget. */
    if (kind_at(p, at - 1) == TOKEN_RIGHT_BRACE && at > begin && is_specifier_at(p, at))
        expected = "';'";

    if (kind_at(p, at) == TOKEN_END) {
        report_early_end(p, opening);
    } else if (!guesses_names(p) && type != NO_TOKEN && type <= at && at <= type + REACH) {
        diag_error(diags, token_at(p, type)->span, "unknown type name '%s'", spelling_at(p, type));
    } else if (is_closing_bracket(kind_at(p, at)) && opening == NO_TOKEN) {
        diag_error(diags, token_at(p, at)->span, "unmatched '%s'", spelling_at(p, at));
    } else if (!expected) {
        diag_error(diags, token_at(p, at)->span, "unexpected '%.40s'", spelling_at(p, at));
    } else {
        /* Missing punctuation belongs after the previous token, which may be lines above. */
        const bool is_punctuation = expected[0] == '\'' && at > begin;
        diag_error(diags, is_punctuation ? just_after(p, at - 1) : token_at(p, at)->span,
                   "expected %s before '%.40s'", expected, spelling_at(p, at));
        if (opening != NO_TOKEN && is_one_of(expected, "')' ']'"))
            note_opening(p, opening);
    }
}
