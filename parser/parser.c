/* parser.c - Runs the grammar on one external declaration at a time, so that it can try again.
 * It is not called parse.c, which make would overwrite with the output of parse.y. */
#include "parser/parse.h"

#include "parser/parse.tab.h"
#include "parser/reserved.h"
#include "parser/syntax_error.h"

/* After a failure, tries again with the last soft keyword declared as an ordinary name. It is then
 * no keyword, so the tries are few. The failure that got furthest is kept. */
static Node *parse_external(Parser *p, TokenIndex begin)
{
    const ScopeMark before_all = scopes_mark(&p->scopes);
    Failure furthest = {0};
    for (;;) {
        const ScopeMark before_try = scopes_mark(&p->scopes);
        p->last_soft_word = NULL;
        p->last_likely_type = NO_TOKEN;
        expect_at(p, begin, PLACE_DECLARATION);
        Node *external = run_grammar(p, T_START_EXTERNAL, (TokenRange){begin, end_of_input(p)});
        if (external || p->is_too_deep)
            return external;
        if (p->failure.at > furthest.at || before_try == before_all)
            furthest = p->failure;
        scopes_leave(p->arena, &p->scopes, before_try);
        if (!p->last_soft_word || scopes_find_since(&p->scopes, p->last_soft_word, before_all))
            break;
        declare_name(p, p->last_soft_word, false);
    }
    scopes_leave(p->arena, &p->scopes, before_all);
    p->failure = furthest;
    return NULL;
}

/* Where the declaration or definition ends, going by its brackets; NO_TOKEN if they do not tell. */
static TokenIndex end_of_external(const Parser *p, TokenIndex begin)
{
    bool is_declaration = false;
    for (TokenIndex at = begin; kind_at(p, at) != TOKEN_END; at++) {
        const TokenKind kind = kind_at(p, at);
        if (kind == TOKEN_SEMICOLON)
            return at + 1;
        if (is_closing_bracket(kind))
            return NO_TOKEN;
        is_declaration |= kind == TOKEN_ASSIGN || keyword_at(p, at) == KEYWORD_TYPEDEF;
        if (!is_opening_bracket(kind))
            continue;
        const bool is_body =
            kind == TOKEN_LEFT_BRACE && !is_declaration && kind_at(p, at - 1) == TOKEN_RIGHT_PAREN;
        at = closing_bracket(p, at);
        if (at == NO_TOKEN)
            return NO_TOKEN;
        if (is_body)
            return at + 1;
    }
    return NO_TOKEN;
}

/* The macros of a missing header can make good code look like anything. */
static Node *pass_through(Parser *p, TokenIndex begin)
{
    const TokenIndex end = p->input->has_missing_header ? end_of_external(p, begin) : NO_TOKEN;
    if (end == NO_TOKEN)
        return NULL;
    diag_warning(&p->context->diags, token_at(p, p->failure.at)->span,
                 "cannot parse this without the missing header; the declaration is left as it is");
    return build(p, NODE_UNPARSED, (TokenRange){begin, end}, (Kids){{NULL}});
}

static Node *parse_item(Parser *p, TokenIndex begin)
{
    Node *item = parse_external(p, begin);
    if (item || p->is_too_deep || report_cplusplus(p, begin))
        return item;
    item = pass_through(p, begin);
    if (!item)
        report_syntax_error(p, begin);
    return item;
}

Unit *parse_unit(Context *context, const Preprocessed *input)
{
    Parser parser = parser_new(context, input), *p = &parser;
    const TokenIndex end = end_of_input(p);
    NodeList items = {0};
    for (TokenIndex at = skip_pragmas(p, 0); at < end;
         at = skip_pragmas(p, items.last->tokens.end)) {
        Node *item = parse_item(p, at);
        if (!item)
            return NULL;
        items = append_item(p, items, item, PLACE_DECLARATION);
    }
    items = append_pragmas(p, items, end);
    Node *root = build(p, NODE_UNIT, (TokenRange){0, end}, (Kids){{items.first}});
    return p->is_too_deep ? NULL : unit_new(p, root);
}
