#include "parser/state.h"

#include "parser/loose/notes.h"
#include "parser/parse.tab.h"
#include "parser/reserved.h"
#include "support/limits.h"

Parser parser_new(Context *context, const Preprocessed *input)
{
    Parser parser = {.context = context,
                     .arena = context->arena,
                     .input = input,
                     .place_at = NO_TOKEN,
                     .last_likely_type = NO_TOKEN};
    reserve_words(&parser);
    parser.file_scope = scopes_mark(&parser.scopes);
    return parser;
}

Unit *unit_new(const Parser *p, Node *root)
{
    Unit *unit = ARENA_NEW(p->arena, Unit);
    *unit = (Unit){.context = p->context, .input = p->input, .root = root};
    return unit;
}

TokenIndex end_of_input(const Parser *p)
{
    return (TokenIndex)p->input->tokens.count - 1;
}

TokenIndex skip_pragmas(const Parser *p, TokenIndex index)
{
    while (kind_at(p, index) == TOKEN_PRAGMA)
        index++;
    while (p->notes && p->notes[index].reading.role == ROLE_ABSENT)
        index = p->notes[index].reading.end;
    return index;
}

bool is_opening_bracket(TokenKind kind)
{
    return kind == TOKEN_LEFT_PAREN || kind == TOKEN_LEFT_BRACKET || kind == TOKEN_LEFT_BRACE;
}

bool is_closing_bracket(TokenKind kind)
{
    return kind == TOKEN_RIGHT_PAREN || kind == TOKEN_RIGHT_BRACKET || kind == TOKEN_RIGHT_BRACE;
}

TokenIndex closing_bracket(const Parser *p, TokenIndex opening)
{
    if (p->notes)
        return p->notes[opening].partner;
    size_t depth = 0;
    for (TokenIndex index = opening; kind_at(p, index) != TOKEN_END; index++) {
        depth += is_opening_bracket(kind_at(p, index));
        if (is_closing_bracket(kind_at(p, index)) && --depth == 0)
            return index;
    }
    return NO_TOKEN;
}

static const bool as_typedef = true, as_other = false;

void declare_name(Parser *p, const Name *name, bool is_typedef)
{
    scopes_bind(p->arena, &p->scopes, name, (void *)(is_typedef ? &as_typedef : &as_other));
}

bool is_declared(const Parser *p, const Name *name)
{
    return scopes_find(&p->scopes, name) != NULL;
}

bool is_typedef_name(const Parser *p, const Name *name)
{
    return scopes_find(&p->scopes, name) == &as_typedef;
}

bool is_predefined_type(const Parser *p, const Name *name)
{
    return is_declared(p, name) && !scopes_find_since(&p->scopes, name, p->file_scope);
}

void expect_at(Parser *p, TokenIndex index, Place place)
{
    p->place_at = skip_pragmas(p, index);
    p->place = place;
}

void fail_at(Parser *p, TokenIndex at, const char *expected)
{
    p->failure = (Failure){at, expected, p->last_likely_type};
}

void refuse_nesting(Parser *p, TokenIndex at)
{
    if (!p->is_too_deep)
        diag_error(&p->context->diags, token_at(p, at)->span,
                   "the code is nested too deeply (the limit is %d levels)", MAX_TREE_HEIGHT);
    p->is_too_deep = true;
}

Node *run_grammar(Parser *p, int start, TokenRange tokens)
{
    const Cursor outer = p->cursor;
    p->cursor = (Cursor){.begin = tokens.begin,
                         .next = tokens.begin,
                         .end = tokens.end,
                         .previous = NO_TOKEN,
                         .supplied_before = NO_TOKEN,
                         .start = start,
                         .may_omit_specifiers = start == T_START_EXTERNAL};
    const bool has_parsed = grammar_parse(p) == 0 && !p->is_too_deep;
    p->cursor = outer;
    return has_parsed ? p->result : NULL;
}
