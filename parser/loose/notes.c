#include "parser/loose/notes.h"

#include "parser/reserved.h"
#include "support/limits.h"

#include <string.h>

/* tokens.def lists each closing bracket after its opening one. */
static bool closes(TokenKind closing, TokenKind opening)
{
    return closing == opening + 1;
}

void begin_notes(Parser *p)
{
    const size_t count = p->input->tokens.count;
    Note *notes = p->notes = ARENA_ARRAY(p->arena, Note, count);
    const int64_t steps = BASE_REPAIR_STEPS + REPAIR_STEPS_PER_TOKEN * (int64_t)count;
    p->repair_steps = steps < MAX_REPAIR_STEPS ? steps : MAX_REPAIR_STEPS;
    TokenIndex open = NO_TOKEN;
    size_t open_braces = 0;
    for (TokenIndex at = 0; at < count; at++) {
        const TokenKind kind = kind_at(p, at);
        if (kind == TOKEN_END) {
            open = NO_TOKEN;
            open_braces = 0;
        } else if (kind == TOKEN_RIGHT_BRACE && open_braces > 0) {
            /* A parenthesis that is never closed does no harm beyond its block. */
            while (kind_at(p, open) != TOKEN_LEFT_BRACE)
                open = notes[open].enclosing;
            open_braces--;
        }
        notes[at].enclosing = open;
        notes[at].partner = NO_TOKEN;
        if (is_opening_bracket(kind)) {
            open = at;
            open_braces += kind == TOKEN_LEFT_BRACE;
        } else if (is_closing_bracket(kind) && closes(kind, kind_at(p, open))) {
            notes[at].partner = open;
            notes[open].partner = at;
            open = notes[open].enclosing;
        }
    }
}

TokenIndex after_invocation(const Parser *p, TokenIndex name)
{
    const bool has_arguments =
        kind_at(p, name + 1) == TOKEN_LEFT_PAREN && p->notes[name + 1].partner != NO_TOKEN;
    return (has_arguments ? p->notes[name + 1].partner : name) + 1;
}

TokenIndex invocation_before(const Parser *p, TokenIndex end)
{
    const bool has_arguments = kind_at(p, end - 1) == TOKEN_RIGHT_PAREN;
    const TokenIndex name = (has_arguments ? p->notes[end - 1].partner : end) - 1;
    return is_identifier_at(p, name) ? name : NO_TOKEN;
}

TokenKind enclosing_kind(const Parser *p, TokenIndex index)
{
    const TokenIndex opening = p->notes[index].enclosing;
    return opening == NO_TOKEN ? TOKEN_NONE : kind_at(p, opening);
}

bool starts_line_at(const Parser *p, TokenIndex index)
{
    return token_at(p, index)->flags & TOKEN_STARTS_LINE ||
           (index < end_of_input(p) && p->notes[index].is_continued);
}

bool follows_space_at(const Parser *p, TokenIndex index)
{
    return token_at(p, index)->flags & TOKEN_FOLLOWS_SPACE;
}

bool is_metavariable_at(const Parser *p, TokenIndex index)
{
    return p->is_pattern && kind_at(p, index) == TOKEN_NAME &&
           token_at(p, index)->text->text[0] == '$';
}

static bool is_in_capitals(const char *word, size_t least_length)
{
    size_t length = 0;
    for (; word[length]; length++)
        if (word[length] >= 'a' && word[length] <= 'z')
            return false;
    return length >= least_length;
}

bool is_macro_like_at(const Parser *p, TokenIndex index)
{
    if (!is_identifier_at(p, index) || is_metavariable_at(p, index))
        return false;
    const char *spelling = token_at(p, index)->text->text;
    const char *suffix = strchr(spelling + 1, '_');
    return starts_with(spelling, "__") || is_in_capitals(spelling, 2) ||
           (suffix && is_in_capitals(suffix + 1, 4));
}
