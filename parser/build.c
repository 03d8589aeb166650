#include "parser/build.h"

#include "parser/guess.h"
#include "parser/reserved.h"
#include "support/limits.h"

NodeList list_of(Node *item)
{
    return (NodeList){item, item};
}

NodeList append(NodeList list, Node *item)
{
    if (!item)
        return list;
    if (!list.first)
        return list_of(item);
    list.last->next = item;
    return (NodeList){list.first, item};
}

Node *build(Parser *p, NodeKind kind, TokenRange tokens, Kids kids)
{
    Node *node =
        node_new(p->arena, kind, kids.nodes[0], kids.nodes[1], kids.nodes[2], kids.nodes[3]);
    node->tokens = tokens;
    if (node->height > MAX_TREE_HEIGHT)
        refuse_nesting(p, tokens.end - 1);
    return node;
}

Node *build_leaf(Parser *p, NodeKind kind, TokenRange token)
{
    return with_token(p, build(p, kind, token, (Kids){{NULL}}), token);
}

static TokenRange covering(const Node *first, const Node *last)
{
    return (TokenRange){first->tokens.begin, last->tokens.end};
}

Node *with_token(Parser *p, Node *node, TokenRange key)
{
    const Token *token = token_at(p, key.begin);
    if (token->kind > TOKEN_STRAY) {
        node->op = token->kind;
    } else {
        node->name = token->text;
        node->keyword = keyword_at(p, key.begin);
    }
    return node;
}

Node *with_tokens(Node *node, TokenRange tokens)
{
    node->tokens = tokens;
    return node;
}

Node *with_tag(Parser *p, Node *node, TokenRange tag)
{
    node->name = tag.begin < tag.end ? token_at(p, tag.begin)->text : NULL;
    return node;
}

Node *build_keyword(Parser *p, TokenRange token)
{
    return build_leaf(p, NODE_KEYWORD, token);
}

Node *build_ellipsis(Parser *p, TokenRange tokens)
{
    Node *ellipsis = build(p, NODE_ELLIPSIS, tokens, (Kids){{NULL}});
    const Name *spelling = token_at(p, tokens.begin)->text;
    if (tokens.begin < tokens.end && spelling->text[0] == '$')
        ellipsis->name = spelling;
    return ellipsis;
}

NodeList build_keywords(Parser *p, TokenRange tokens)
{
    NodeList list = {0};
    for (TokenIndex at = tokens.begin; at < tokens.end; at = skip_pragmas(p, at + 1))
        list = append(list, build_keyword(p, (TokenRange){at, at + 1}));
    return list;
}

NodeList append_specifier(Parser *p, NodeList untyped, Node *specifier)
{
    const bool is_in_parameter =
        p->place == PLACE_PARAMETER && p->place_at == specifier->tokens.begin;
    expect_at(p, specifier->tokens.end, is_in_parameter ? PLACE_PARAMETER : PLACE_DECLARATION);
    return append(untyped, specifier);
}

/* Items. */

static bool follows_pragma(const Parser *p, TokenIndex token)
{
    return token > 0 && kind_at(p, token - 1) == TOKEN_PRAGMA;
}

NodeList append_pragmas(Parser *p, NodeList items, TokenIndex token)
{
    TokenIndex first = token;
    while (follows_pragma(p, first))
        first--;
    for (; first < token; first++)
        items = append(items, build_leaf(p, NODE_PRAGMA, (TokenRange){first, first + 1}));
    return items;
}

Node *with_pragmas(Parser *p, Node *substatement)
{
    while (follows_pragma(p, substatement->tokens.begin)) {
        const TokenIndex after = substatement->tokens.begin;
        Node *pragma = build_leaf(p, NODE_PRAGMA, (TokenRange){after - 1, after});
        substatement =
            build(p, NODE_PREFIXED, covering(pragma, substatement), (Kids){{pragma, substatement}});
    }
    return substatement;
}

NodeList begin_items(Parser *p, TokenRange here, Place place)
{
    expect_at(p, here.end, place);
    return list_of(NULL);
}

NodeList append_item(Parser *p, NodeList items, Node *item, Place place)
{
    expect_at(p, item->tokens.end, place);
    return append(append_pragmas(p, items, item->tokens.begin), item);
}

Node *build_braced(Parser *p, NodeKind kind, TokenRange tokens, NodeList items)
{
    return build(p, kind, tokens, (Kids){{append_pragmas(p, items, tokens.end - 1).first}});
}

Node *close_scope(Parser *p, ScopeMark scope, Node *statement)
{
    scopes_leave(p->arena, &p->scopes, scope);
    return statement;
}

Node *build_block(Parser *p, TokenRange tokens, ScopeMark scope, NodeList items)
{
    return close_scope(p, scope, build_braced(p, NODE_BLOCK, tokens, items));
}

Node *build_unended_body(Parser *p, TokenRange tokens, NodeList members, Node *last)
{
    return build_braced(p, NODE_RECORD_BODY, tokens, append_item(p, members, last, PLACE_OTHER));
}

/* Declarators. */

static Node *before_parameters(Parser *p, Node *declarator)
{
    if (kind_at(p, declarator->tokens.end) == TOKEN_LEFT_PAREN)
        expect_at(p, declarator->tokens.end + 1, PLACE_PARAMETER);
    return declarator;
}

Node *build_name(Parser *p, TokenRange name)
{
    return before_parameters(p, build_leaf(p, NODE_NAME_DECLARATOR, name));
}

Node *with_attributes(Parser *p, Node *attributes, Node *declarator)
{
    if (!attributes)
        return declarator;
    if (declarator->kind != NODE_FIELD)
        return build(p, NODE_ATTRIBUTED_DECLARATOR, covering(attributes, declarator),
                     (Kids){{attributes, declarator}});
    Node *inner = declarator->field_declarator.declarator;
    Node *marked =
        build(p, NODE_ATTRIBUTED_DECLARATOR, covering(attributes, inner ? inner : attributes),
              (Kids){{attributes, inner}});
    return build(p, NODE_FIELD, covering(attributes, declarator),
                 (Kids){{marked, declarator->field_declarator.width,
                         declarator->field_declarator.attributes}});
}

Node *build_group(Parser *p, TokenRange tokens, Node *attributes, Node *inner)
{
    const Kids kids = {{with_attributes(p, attributes, inner)}};
    return before_parameters(p, build(p, NODE_PAREN_DECLARATOR, tokens, kids));
}

Node *with_inner(Parser *p, Node *suffix, Node *inner)
{
    suffix->kids[suffix->kind == NODE_ATTRIBUTED_DECLARATOR] = inner;
    suffix->tokens.begin = inner->tokens.begin;
    inner->parent = suffix;
    if (inner->height >= MAX_TREE_HEIGHT)
        refuse_nesting(p, suffix->tokens.end - 1);
    else if (inner->height >= suffix->height)
        suffix->height = inner->height + 1;
    return suffix;
}

static void declare(Parser *p, const Node *declarator, bool is_typedef)
{
    const Node *name = declarator_name(declarator);
    if (name)
        declare_name(p, name->name, is_typedef);
}

static void declare_parameter(Parser *p, const Node *parameter)
{
    declare(p, parameter->kind == NODE_PARAMETER ? parameter->parameter.declarator : parameter,
            false);
}

Parameters begin_parameters(const Parser *p)
{
    return (Parameters){.scope = scopes_mark(&p->scopes)};
}

Parameters append_parameter(Parser *p, Parameters parameters, Node *parameter)
{
    declare_parameter(p, parameter);
    if (kind_at(p, parameter->tokens.end) == TOKEN_COMMA)
        expect_at(p, parameter->tokens.end + 1, PLACE_PARAMETER);
    parameters.list = append(parameters.list, parameter);
    return parameters;
}

Parameters as_forward(Parameters parameters)
{
    parameters.forward = append(parameters.forward, parameters.list.first);
    parameters.forward.last = parameters.list.last;
    parameters.list = list_of(NULL);
    return parameters;
}

Node *build_old_suffix(Parser *p, TokenRange tokens, NodeList names)
{
    return build(p, NODE_FUNCTION_DECLARATOR, tokens, (Kids){{NULL, NULL, names.first}});
}

Node *build_prototype(Parser *p, TokenRange tokens, Parameters parameters)
{
    const Kids kids = {{NULL, parameters.forward.first, parameters.list.first}};
    return close_scope(p, parameters.scope, build(p, NODE_FUNCTION_DECLARATOR, tokens, kids));
}

/* Declarations. */

Declaring *begin_declaration(Parser *p, NodeList specifiers, Node *declarator)
{
    Declaring *declaring = ARENA_NEW(p->arena, Declaring);
    declaring->specifiers = specifiers;
    FOR_EACH_ITEM(specifier, specifiers.first)
        declaring->is_typedef |= specifier->keyword == KEYWORD_TYPEDEF;
    return continue_declaration(p, declaring, NULL, declarator);
}

Declaring *continue_declaration(Parser *p, Declaring *declaring, Node *attributes, Node *declarator)
{
    declaring->declarator = with_attributes(p, attributes, declarator);
    declare(p, declarator, declaring->is_typedef);
    return declaring;
}

Declaring *finish_declarator(Parser *p, TokenRange so_far, Declaring *declaring,
                             NodeList attributes, Node *initializer)
{
    const TokenRange tokens = {declaring->declarator->tokens.begin, so_far.end};
    const Kids kids = {{declaring->declarator, attributes.first, initializer}};
    declaring->finished = append(declaring->finished, build(p, NODE_INIT_DECLARATOR, tokens, kids));
    return declaring;
}

NodeList build_asm_label(Parser *p, TokenRange keyword, Node *string, TokenRange closing,
                         Node *attributes)
{
    Node *label =
        build(p, NODE_ASM_LABEL, (TokenRange){keyword.begin, closing.end}, (Kids){{string}});
    return append(list_of(with_token(p, label, keyword)), attributes);
}

Node *build_declaration(Parser *p, TokenRange tokens, const Declaring *declaring)
{
    const Kids kids = {{declaring->specifiers.first, declaring->finished.first}};
    return build(p, NODE_DECLARATION, tokens, kids);
}

Node *declare_enumerator(Parser *p, Node *enumerator)
{
    declare_name(p, enumerator->name, false);
    return enumerator;
}

Declaring *begin_function(Parser *p, Declaring *head)
{
    const Node *function = declarator_function(head->declarator);
    const Node *parameters = function ? function->function_declarator.parameters : NULL;
    const TokenIndex next = skip_pragmas(p, head->declarator->tokens.end);
    const bool is_old_style = parameters && parameters->kind == NODE_NAME_DECLARATOR &&
                              (!p->notes || begins_old_parameters(p, next));
    if (!function || (!is_old_style && kind_at(p, next) != TOKEN_LEFT_BRACE)) {
        fail_at(p, next, "';'");
        return NULL;
    }
    head->body_scope = scopes_mark(&p->scopes);
    FOR_EACH_ITEM(parameter, function->function_declarator.parameters)
        declare_parameter(p, parameter);
    expect_at(p, next, PLACE_DECLARATION);
    return head;
}

Node *build_function(Parser *p, TokenRange tokens, const Declaring *head, NodeList old_parameters,
                     Node *body)
{
    const Kids kids = {{head->specifiers.first, head->declarator, old_parameters.first, body}};
    return close_scope(p, head->body_scope, build(p, NODE_FUNCTION, tokens, kids));
}
