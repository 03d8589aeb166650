#include "parser/written/idioms.h"

#include "parser/build.h"
#include "parser/guess.h"
#include "parser/loose/notes.h"
#include "parser/reserved.h"

static bool annotates_tag(const Parser *p, TokenIndex macro)
{
    const TokenIndex tag = after_invocation(p, macro);
    return is_tag_keyword_at(p, macro - 1) && is_identifier_at(p, tag) &&
           kind_at(p, tag + 1) == TOKEN_LEFT_BRACE;
}

/* After `(CALL *name)` come the parameters, perhaps wrapped. After `(T *name)` they cannot. */
static bool is_calling_convention(const Parser *p, TokenIndex macro)
{
    if (kind_at(p, macro - 1) != TOKEN_LEFT_PAREN || keyword_at(p, macro - 2) >= KEYWORD_IF)
        return false;
    const bool has_star = kind_at(p, macro + 1) == TOKEN_STAR;
    const TokenIndex name = macro + 1 + has_star;
    const bool has_name = is_identifier_at(p, name);
    const TokenIndex closing = name + has_name;
    const bool follows_type = is_identifier_at(p, macro - 2) || is_specifier_at(p, macro - 2);
    if (kind_at(p, closing) != TOKEN_RIGHT_PAREN || !(has_name || (has_star && follows_type)))
        return false;
    return kind_at(p, closing + 1) == TOKEN_LEFT_PAREN ||
           (has_star && is_specifier_at(p, macro - 2) && is_macro_like_at(p, closing + 1));
}

/* As headers did for compilers that had no prototypes. */
static bool wraps_parameters(const Parser *p, TokenIndex macro)
{
    const bool follows_declarator =
        is_identifier_at(p, macro - 1) ||
        (kind_at(p, macro - 1) == TOKEN_RIGHT_PAREN && kind_at(p, macro - 3) == TOKEN_STAR);
    return follows_declarator && kind_at(p, macro + 1) == TOKEN_LEFT_PAREN &&
           kind_at(p, macro + 2) == TOKEN_LEFT_PAREN && p->notes[macro + 2].partner != NO_TOKEN &&
           p->notes[macro + 2].partner + 2 == after_invocation(p, macro) &&
           begins_parameters(p, macro + 3);
}

static void hide(Parser *p, TokenIndex begin, TokenIndex end)
{
    p->notes[begin].reading = (Reading){.role = ROLE_ABSENT, .end = end};
}

static bool is_bare_condition(const Parser *p, TokenIndex macro)
{
    const Keyword keyword = keyword_at(p, macro - 1);
    return keyword == KEYWORD_IF || keyword == KEYWORD_WHILE || keyword == KEYWORD_SWITCH;
}

static void note_macro(Parser *p, TokenIndex at)
{
    const TokenIndex after = after_invocation(p, at);
    if (is_tag_keyword_at(p, at - 1) && kind_at(p, after) == TOKEN_LEFT_BRACE) {
        p->notes[at].reading = (Reading){.role = ROLE_VALUE, .end = after};
    } else if (is_bare_condition(p, at)) {
        p->notes[at].reading.missing = '(';
        p->notes[after].reading.missing = ')';
    } else if (annotates_tag(p, at) || is_calling_convention(p, at)) {
        hide(p, at, after);
    } else if (wraps_parameters(p, at)) {
        hide(p, at, at + 2);
        hide(p, after - 1, after);
    }
}

static TokenIndex closing_around(const Parser *p, TokenIndex at)
{
    const TokenIndex opening = p->notes[at].enclosing;
    return opening == NO_TOKEN ? NO_TOKEN : p->notes[opening].partner;
}

/* Microsoft's `__asm` takes a block, or the rest of its line. GNU's has parentheses. */
static void note_assembly(Parser *p, TokenIndex keyword)
{
    TokenIndex end = keyword + 1;
    if (kind_at(p, end) == TOKEN_LEFT_BRACE && p->notes[end].partner != NO_TOKEN) {
        end = p->notes[end].partner + 1;
    } else if (is_identifier_at(p, end) ? after_invocation(p, end) == end + 1
                                        : keyword_at(p, end) == KEYWORD_INT) {
        while (!starts_line_at(p, end) && keyword_at(p, end) != KEYWORD_ASM &&
               kind_at(p, end) != TOKEN_SEMICOLON && end != closing_around(p, keyword))
            end++;
    }
    if (end == keyword + 1)
        return;
    Node *assembly = build(p, NODE_UNPARSED, (TokenRange){keyword, end}, (Kids){{NULL}});
    p->notes[keyword].reading = (Reading){.role = ROLE_OPERAND, .end = end, .node = assembly};
}

static bool precedes_blank_line(const Parser *p, TokenIndex index)
{
    const Source *source = p->input->source;
    const unsigned next = source_line_number(source, token_at(p, index)->span.begin) + 1;
    return next <= source->line_starts.count && span_length(source_line(source, next)) == 0;
}

/* `DEFINE_LIST(int)`, in a paragraph of such lines outside all functions */
static bool stands_alone(const Parser *p, TokenIndex macro)
{
    const TokenIndex after = after_invocation(p, macro);
    if (!starts_line_at(p, macro) || !starts_line_at(p, after) || kind_at(p, after) != TOKEN_NAME ||
        enclosing_kind(p, macro) != TOKEN_NONE || !is_identifier_at(p, macro))
        return false;
    const char initial = token_at(p, macro)->text->text[0];
    const bool may_be_macro =
        is_macro_like_at(p, macro) || (after > macro + 1 && initial >= 'A' && initial <= 'Z');
    return may_be_macro && (precedes_blank_line(p, after - 1) ||
                            p->notes[after_invocation(p, after)].reading.missing == ';');
}

static void make_statement(Parser *p, TokenIndex macro)
{
    p->notes[macro].reading = (Reading){.role = ROLE_VALUE, .end = macro + 1};
    p->notes[after_invocation(p, macro)].reading.missing = ';';
}

/* Backwards, since whether a macro stands alone may depend on the next. */
void note_idioms(Parser *p)
{
    for (TokenIndex at = end_of_input(p); at-- > 0;) {
        if (kind_at(p, at) != TOKEN_NAME)
            continue;
        if (stands_alone(p, at))
            make_statement(p, at);
        else if (is_macro_like_at(p, at) || (is_identifier_at(p, at) && annotates_tag(p, at)))
            note_macro(p, at);
        else if (keyword_at(p, at) == KEYWORD_ASM)
            note_assembly(p, at);
    }
}
