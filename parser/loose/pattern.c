/* pattern.c - Reads a pattern: parse_pattern() and parse_type_pattern(). */
#include "parser/guess.h"
#include "parser/loose/fragment.h"
#include "parser/loose/join.h"
#include "parser/loose/notes.h"
#include "parser/loose/repair.h"
#include "parser/parse.h"
#include "parser/parse.tab.h"
#include "parser/reserved.h"
#include "parser/syntax_error.h"

/* Those of a call, of a `for`, or of `(*f)(int $X)`. */
static bool opens_list(const Parser *p, TokenIndex opening)
{
    if (kind_at(p, opening - 1) == TOKEN_RIGHT_PAREN)
        return kind_at(p, p->notes[opening - 1].partner + 1) == TOKEN_STAR;
    return is_identifier_at(p, opening - 1) || keyword_at(p, opening - 1) == KEYWORD_FOR;
}

/* Are the tokens before the name in `(T *$X)` a type, and not the start of an expression? */
static bool is_type_before_name(const Parser *p, TokenRange tokens)
{
    if (is_specifier_at(p, tokens.begin))
        return true;
    if (!is_identifier_at(p, tokens.begin))
        return false;
    const TokenKind second = kind_at(p, tokens.begin + 1), last = kind_at(p, tokens.end - 1);
    if (second == TOKEN_NAME || last == TOKEN_RIGHT_BRACKET)
        return true;
    for (TokenIndex at = tokens.begin + 1; at < tokens.end; at++)
        if (kind_at(p, at) != TOKEN_STAR && !is_specifier_at(p, at))
            return false;
    return begins_pointer_type(p, tokens.begin);
}

static void note_typed_metavariables(Parser *p)
{
    for (TokenIndex name = 0; name < end_of_input(p); name++) {
        if (!is_metavariable_at(p, name) || kind_at(p, name + 1) != TOKEN_RIGHT_PAREN)
            continue;
        const TokenIndex opening = p->notes[name + 1].partner, first = opening + 1;
        const bool is_type = is_tag_keyword_at(p, name - 1) || /* (struct $S) or (const $T) */
                             (name == first + 1 && keyword_at(p, first) >= KEYWORD_CONST);
        if (opening == NO_TOKEN || first == name || is_type || opens_list(p, opening) ||
            !is_type_before_name(p, (TokenRange){first, name}))
            continue;
        p->notes[name].reading = (Reading){.role = ROLE_TYPED, .end = name + 1};
        if (is_identifier_at(p, first))
            p->notes[first].reading = (Reading){.role = ROLE_TYPE, .end = first + 1};
    }
}

/* What is wrong with a token that the grammar would accept, or describe poorly; or NULL. */
static const char *slip_at(const Parser *p, TokenIndex at)
{
    const TokenKind kind = kind_at(p, at), next = kind_at(p, at + 1);
    if (kind == TOKEN_END)
        return at == 0 ? "the pattern is empty" : NULL;
    if (kind == TOKEN_NAME && name_is(token_at(p, at)->text, "$"))
        return "a metavariable needs a name, as in $X or $...ARGS";
    if ((kind == TOKEN_DOT || kind == TOKEN_ELLIPSIS) && next == TOKEN_DOT &&
        !follows_space_at(p, at + 1) && kind_at(p, at + 2) != TOKEN_NAME)
        return "an ellipsis has three dots";
    if (kind != TOKEN_HASH || !starts_line_at(p, at))
        return NULL;
    if (next != TOKEN_NAME || !is_one_of(token_at(p, at + 1)->text->text, "define include"))
        return "of the directives, a pattern may hold only #define and #include; "
               "'pattern-regex' finds the others";
    return starts_line_at(p, at + 2) || kind_at(p, at + 2) == TOKEN_END
               ? "the directive is incomplete; write '#define $NAME ...' or '#include \"...\"'"
               : NULL;
}

static bool report_slip(Parser *p)
{
    for (TokenIndex at = 0; at <= end_of_input(p); at++) {
        const char *slip = slip_at(p, at);
        if (slip) {
            diag_error(&p->context->diags, token_at(p, at)->span, "%s", slip);
            return true;
        }
    }
    return false;
}

/* False after an error. */
static bool begin_pattern(Parser *p, Context *context, const Preprocessed *input)
{
    Preprocessed *joined = arena_copy(context->arena, input, sizeof *input);
    TokenVec *tokens = &joined->tokens;
    VEC_UNSHARE(context->arena, *tokens);
    join_words(context, tokens);
    *p = parser_new(context, joined);
    p->is_pattern = true;
    begin_notes(p);
    note_typed_metavariables(p);
    return !report_slip(p);
}

static Unit *end_pattern(Parser *p, Node *root)
{
    if (!root && !p->is_too_deep)
        report_syntax_error(p, 0);
    return root && !p->is_too_deep ? unit_new(p, root) : NULL;
}

/* With no semicolon, `int main(...)` stands for `int main(...) { ... }`. */
static Node *as_definition(Parser *p, Node *item)
{
    if (item->kind != NODE_DECLARATION || !lacks_semicolon(p, item))
        return item;
    const Node *only = item->declaration.declarators;
    if (!only || only->next || !declarator_function(only->init_declarator.declarator))
        return item;
    const TokenRange nowhere = {item->tokens.end, item->tokens.end};
    Node *body = build(p, NODE_BLOCK, nowhere, (Kids){{build_ellipsis(p, nowhere)}});
    const Kids kids = {
        {item->declaration.specifiers, only->init_declarator.declarator, NULL, body}};
    return build(p, NODE_FUNCTION, item->tokens, kids);
}

Unit *parse_pattern(Context *context, const Preprocessed *input)
{
    Parser parser, *p = &parser;
    if (!begin_pattern(p, context, input))
        return NULL;
    Node *items = read_fragment(p, (TokenRange){0, end_of_input(p)});
    if (items && items->next)
        return end_pattern(p, build(p, NODE_BLOCK, (TokenRange){0}, (Kids){{items}}));
    return end_pattern(p, items ? as_definition(p, items) : NULL);
}

Unit *parse_type_pattern(Context *context, const Preprocessed *input)
{
    Parser parser, *p = &parser;
    if (!begin_pattern(p, context, input))
        return NULL;
    return end_pattern(p, run_once(p, T_START_TYPE, (TokenRange){0, end_of_input(p)}));
}
