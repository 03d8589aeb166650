#include "parser/attributes.h"

#include "parser/parse.tab.h"
#include "parser/reserved.h"

/* Attributes within the arguments of attributes. Each level costs a run of the grammar. */
enum { MAX_NESTED_RUNS = 16 };

bool is_attribute_at(const Parser *p, TokenIndex index)
{
    if (kind_at(p, index) == TOKEN_LEFT_BRACKET)
        return kind_at(p, index + 1) == TOKEN_LEFT_BRACKET;
    return keyword_at(p, index) == KEYWORD_ATTRIBUTE;
}

static const Name *without_underscores(const Parser *p, TokenIndex index)
{
    const Name *name = token_at(p, index)->text;
    if (name->length > 4 && starts_with(name->text, "__") && ends_with(name->text, "__"))
        return intern(&p->context->names, name->text + 2, name->length - 4);
    return name;
}

/* `tokens` are a name and perhaps its parenthesized arguments. */
static Node *read_attribute(Parser *p, TokenRange tokens)
{
    const Name *name = without_underscores(p, tokens.begin);
    const TokenRange inside = {tokens.begin + 2, tokens.end - 1};
    Node *argument = NULL;
    if (inside.begin < inside.end && is_one_of(name->text, "aligned vector_size") &&
        p->nested_runs < MAX_NESTED_RUNS) {
        const TokenIndex place_at = p->place_at;
        p->nested_runs++;
        argument = run_grammar(p, T_START_EXPRESSION, inside);
        p->nested_runs--;
        p->place_at = place_at;
    }
    Node *attribute = build(p, NODE_ATTRIBUTE, tokens, (Kids){{argument}});
    attribute->name = name;
    return attribute;
}

/* Adds GNU's attributes from between a pair of double brackets. In [[...]] they have a prefix. */
static bool read_list(Parser *p, TokenRange inside, bool needs_prefix, NodeList *list)
{
    for (TokenIndex at = inside.begin; at < inside.end; at++) {
        if (kind_at(p, at) == TOKEN_COMMA)
            continue;
        bool is_gnu = !needs_prefix;
        if (kind_at(p, at) == TOKEN_NAME && kind_at(p, at + 1) == TOKEN_COLON &&
            kind_at(p, at + 2) == TOKEN_COLON) {
            is_gnu = name_is(without_underscores(p, at), "gnu");
            at += 3;
        }
        if (kind_at(p, at) != TOKEN_NAME)
            return false;
        const TokenIndex name = at;
        if (kind_at(p, at + 1) == TOKEN_LEFT_PAREN)
            at = closing_bracket(p, at + 1);
        if (is_gnu)
            *list = append(*list, read_attribute(p, (TokenRange){name, at + 1}));
    }
    return true;
}

/* Returns the token after one __attribute__((...)) or [[...]], or NO_TOKEN. */
static TokenIndex read_specifier(Parser *p, TokenIndex begin, NodeList *list)
{
    const bool is_standard = kind_at(p, begin) == TOKEN_LEFT_BRACKET;
    const TokenIndex outer = is_standard ? begin : begin + 1;
    if (!is_standard &&
        (kind_at(p, outer) != TOKEN_LEFT_PAREN || kind_at(p, outer + 1) != TOKEN_LEFT_PAREN))
        return NO_TOKEN;
    const TokenIndex inner_end = closing_bracket(p, outer + 1);
    const TokenKind closer = is_standard ? TOKEN_RIGHT_BRACKET : TOKEN_RIGHT_PAREN;
    if (inner_end == NO_TOKEN || kind_at(p, inner_end + 1) != closer ||
        !read_list(p, (TokenRange){outer + 2, inner_end}, is_standard, list))
        return NO_TOKEN;
    return inner_end + 2;
}

Node *read_attributes(Parser *p, TokenIndex begin)
{
    NodeList list = {0};
    TokenIndex end = begin;
    while (is_attribute_at(p, end)) {
        const TokenIndex after = read_specifier(p, end, &list);
        if (after == NO_TOKEN)
            break;
        end = after;
    }
    if (end == begin)
        return NULL;
    return build(p, NODE_ATTRIBUTES, (TokenRange){begin, end}, (Kids){{list.first}});
}
