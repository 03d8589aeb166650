#include "parser/written/annotations.h"

#include "parser/guess.h"
#include "parser/loose/notes.h"
#include "parser/reserved.h"

static bool annotates_tag(const Parser *p, TokenIndex macro)
{
    const TokenIndex tag = after_invocation(p, macro);
    return is_tag_keyword_at(p, macro - 1) && is_identifier_at(p, tag) &&
           kind_at(p, tag + 1) == TOKEN_LEFT_BRACE;
}

static bool is_calling_convention(const Parser *p, TokenIndex macro)
{
    return kind_at(p, macro - 1) == TOKEN_LEFT_PAREN && kind_at(p, macro + 1) == TOKEN_STAR &&
           is_identifier_at(p, macro + 2) && kind_at(p, macro + 3) == TOKEN_RIGHT_PAREN &&
           kind_at(p, macro + 4) == TOKEN_LEFT_PAREN && keyword_at(p, macro - 2) < KEYWORD_IF;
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

void hide_annotations(Parser *p)
{
    for (TokenIndex at = 0; at < end_of_input(p); at++) {
        if (!is_macro_like_at(p, at))
            continue;
        const TokenIndex after = after_invocation(p, at);
        if (annotates_tag(p, at) || is_calling_convention(p, at)) {
            hide(p, at, after);
        } else if (wraps_parameters(p, at)) {
            hide(p, at, at + 2);
            hide(p, after - 1, after);
        }
    }
}
