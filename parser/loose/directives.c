#include "parser/loose/directives.h"

#include "parser/loose/fragment.h"
#include "parser/loose/notes.h"

static Node *build_word(Parser *p, NodeKind kind, TokenIndex at)
{
    return build_leaf(p, kind, (TokenRange){at, at + 1});
}

static Node *refuse(Parser *p, TokenIndex at, const char *expected)
{
    fail_at(p, at, expected);
    return NULL;
}

static NodeList read_parameters(Parser *p, TokenRange inside)
{
    NodeList parameters = {0};
    for (TokenIndex at = inside.begin; at < inside.end; at++) {
        if (kind_at(p, at) == TOKEN_ELLIPSIS) {
            parameters = append(parameters, build_ellipsis(p, (TokenRange){at, at + 1}));
        } else if (kind_at(p, at) == TOKEN_NAME) {
            parameters = append(parameters, build_word(p, NODE_WORD, at));
            if (!p->is_pattern)
                declare_name(p, token_at(p, at)->text, false);
        }
    }
    return parameters;
}

static Node *read_define(Parser *p, TokenRange line)
{
    const TokenIndex name = line.begin + 2;
    const bool is_function_like =
        kind_at(p, name + 1) == TOKEN_LEFT_PAREN && !follows_space_at(p, name + 1);
    const TokenRange rest = {is_function_like ? after_invocation(p, name) : name + 1, line.end};
    if (kind_at(p, name) != TOKEN_NAME)
        return refuse(p, name, "a name");
    if (rest.begin > rest.end)
        return refuse(p, line.end, "')'");

    const ScopeMark scope = scopes_mark(&p->scopes);
    const bool was_in_block = p->is_in_block;
    const NodeList parameters = read_parameters(p, (TokenRange){name + 1, rest.begin});
    p->is_in_block = true;
    Node *body = rest.begin < rest.end ? read_fragment(p, rest) : NULL;
    p->is_in_block = was_in_block;
    scopes_leave(p->arena, &p->scopes, scope);
    if (!body && rest.begin < rest.end)
        return NULL;

    Node *define = build(p, NODE_DEFINE, line, (Kids){{parameters.first, body}});
    define->name = token_at(p, name)->text;
    define->op = is_function_like ? TOKEN_LEFT_PAREN : TOKEN_NONE;
    return define;
}

/* <a.h> becomes "a.h", so that what patterns can ask of strings holds for headers too. */
static Node *read_header(Parser *p, TokenIndex at)
{
    const Token *token = token_at(p, at);
    if (token->kind == TOKEN_ELLIPSIS)
        return build_ellipsis(p, (TokenRange){at, at + 1});
    if (token->kind == TOKEN_NAME)
        return build_word(p, NODE_IDENTIFIER, at);
    if (token->kind != TOKEN_STRING && token->kind != TOKEN_HEADER_NAME)
        return refuse(p, at, "a header");
    Node *piece = build_word(p, NODE_STRING_PIECE, at);
    if (token->kind == TOKEN_HEADER_NAME)
        piece->name = intern_string(&p->context->names, format_string(p->arena, "\"%.*s\"",
                                                                      (int)token->text->length - 2,
                                                                      token->text->text + 1));
    return build(p, NODE_STRING, piece->tokens, (Kids){{piece}});
}

Node *read_directive(Parser *p, TokenIndex hash)
{
    TokenRange line = {hash, hash + 1};
    while (starts_line_at(p, hash) && line.end < p->cursor.end &&
           !(token_at(p, line.end)->flags & TOKEN_STARTS_LINE))
        line.end++;
    const Name *word = line.end >= hash + 3 ? token_at(p, hash + 1)->text : NULL;
    if (word && name_is(word, "define"))
        return read_define(p, line);
    if (!word || !name_is(word, "include"))
        return refuse(p, hash, NULL);
    Node *header = read_header(p, hash + 2);
    return header ? build(p, NODE_INCLUDE, line, (Kids){{header}}) : NULL;
}
