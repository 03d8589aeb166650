#include "parser/loose/fragment.h"

#include "parser/guess.h"
#include "parser/loose/items.h"
#include "parser/loose/repair.h"
#include "parser/parse.tab.h"
#include "parser/reserved.h"

/* Not `f(int)`, which would pass for the type of a function, nor `a[1`. */
static bool may_begin_type(const Parser *p, TokenIndex at)
{
    if (is_specifier_at(p, at))
        return true;
    const TokenKind next = kind_at(p, at + 1);
    return is_identifier_at(p, at) &&
           (next == TOKEN_STAR || next == TOKEN_NAME ||
            (next == TOKEN_LEFT_BRACKET && kind_at(p, at + 2) == TOKEN_RIGHT_BRACKET));
}

/* In `NEW(T *)`, T is a type even if it is also the parameter of a macro. */
static Node *read_type(Parser *p, TokenRange tokens)
{
    if (!may_begin_type(p, tokens.begin))
        return NULL;
    const bool is_sure = !p->is_pattern && kind_at(p, tokens.end - 1) == TOKEN_STAR;
    return (is_sure ? run_with_repairs : run_once)(p, T_START_TYPE, tokens);
}

/* The `(int fd, char *name)` of a macro that declares a function is a type with no specifiers. */
static Node *read_parameter_list(Parser *p, TokenRange tokens)
{
    const bool is_list = kind_at(p, tokens.begin) == TOKEN_LEFT_PAREN &&
                         closing_bracket(p, tokens.begin) == tokens.end - 1 &&
                         begins_parameters(p, tokens.begin + 1);
    return is_list ? run_once(p, T_START_PARAMETERS, tokens) : NULL;
}

static Node *read_value_or_type(Parser *p, TokenRange tokens)
{
    const bool is_declaration = p->is_pattern && begins_pointer_type(p, tokens.begin);
    Node *node = is_declaration ? NULL : run_once(p, T_START_EXPRESSION, tokens);
    if (!node)
        node = read_type(p, tokens);
    return node || p->is_pattern ? node : read_parameter_list(p, tokens);
}

static Node *read_braces(Parser *p, TokenRange tokens)
{
    const bool is_braced = kind_at(p, tokens.begin) == TOKEN_LEFT_BRACE;
    return is_braced ? run_once(p, T_START_BRACES, tokens) : NULL;
}

bool lacks_semicolon(const Parser *p, const Node *item)
{
    return kind_at(p, item->tokens.end - 1) != TOKEN_SEMICOLON;
}

/* An expression that needed a repair comes back as a statement. */
static Node *unwrapped(const Parser *p, Node *items)
{
    const bool is_bare = items && !items->next && items->kind == NODE_EXPRESSION_STATEMENT &&
                         lacks_semicolon(p, items);
    if (!is_bare || !items->expression_statement.expression)
        return items;
    items->expression_statement.expression->parent = NULL;
    return items->expression_statement.expression;
}

/* As `{0}` and `{1, 2}` do, which pass for blocks since a last semicolon may be left out. */
static bool holds_only_values(const Parser *p, const Node *block)
{
    const Node *only = block->kind == NODE_BLOCK && !block->next ? block->block.items : NULL;
    if (!only || only->next || only->kind != NODE_EXPRESSION_STATEMENT || !lacks_semicolon(p, only))
        return false;
    const Node *value = only->expression_statement.expression;
    return value && (value->kind == NODE_NUMBER || value->op == TOKEN_COMMA);
}

/* In a pattern, `{...}` is a block. */
static Node *read_pattern_items(Parser *p, TokenRange tokens)
{
    Node *items = run_with_repairs(p, T_START_STATEMENTS, tokens);
    const Failure failure = p->failure;
    if (!items || holds_only_values(p, items))
        items = read_braces(p, tokens);
    p->failure = failure;
    return items;
}

Node *read_fragment(Parser *p, TokenRange tokens)
{
    Node *node = read_value_or_type(p, tokens);
    if (!node && !p->is_pattern)
        node = read_braces(p, tokens);
    if (node)
        return node;
    const ScopeMark scope = scopes_mark(&p->scopes);
    node = p->is_pattern ? read_pattern_items(p, tokens) : read_macro_items(p, tokens).first;
    return close_scope(p, scope, unwrapped(p, node));
}

Node *read_operand(Parser *p, TokenRange tokens)
{
    if (p->is_pattern) {
        Node *braces = read_braces(p, tokens);
        return braces ? braces : read_value_or_type(p, tokens);
    }
    Node *node = read_fragment(p, tokens);
    const bool is_operand = node && !node->next &&
                            (node_is_expression(node) || node->kind == NODE_TYPE_NAME ||
                             node->kind == NODE_INITIALIZER_LIST || node->kind == NODE_BLOCK ||
                             node->kind == NODE_UNPARSED);
    return is_operand ? node : build(p, NODE_BLOCK, tokens, (Kids){{node}});
}
