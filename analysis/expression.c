#include "analysis/expression.h"

#include "ast/fold.h"

bool is_binary(const Node *node, TokenKind op)
{
    return node && node->kind == NODE_BINARY && node->op == op;
}

bool is_plain_assignment(const Node *node)
{
    return node && node->kind == NODE_ASSIGN && node->op == TOKEN_ASSIGN;
}

static const Symbol *symbol_of_kind(const Node *node, SymbolKind kind)
{
    node = node_strip(node);
    const Symbol *symbol = node && node->kind == NODE_IDENTIFIER ? node->symbol : NULL;
    return symbol && symbol->kind == kind ? symbol : NULL;
}

const Symbol *variable_of(const Node *node)
{
    return symbol_of_kind(node, SYMBOL_VARIABLE);
}

const Symbol *callee_of(const Node *call)
{
    return symbol_of_kind(call->call.callee, SYMBOL_FUNCTION);
}

const Node *modified_operand(const Node *node)
{
    switch (node->kind) {
    case NODE_ASSIGN:
        return node->assign.target;
    case NODE_PREFIX:
        return node->prefix.operand;
    case NODE_POSTFIX:
        return node->postfix.operand;
    default:
        return NULL;
    }
}

const Node *consumer_of(const Node *node)
{
    const Node *inner = node_strip(node), *outer = node->parent;
    while (outer && (outer->kind == NODE_PAREN || node_strip(outer) == inner ||
                     (outer->parent && outer->parent->kind == NODE_GENERIC &&
                      node_strip(outer->parent) == inner)))
        outer = outer->parent;
    return outer;
}

TokenKind mirrored_relation(TokenKind relation)
{
    switch (relation) {
    case TOKEN_LESS:
        return TOKEN_GREATER;
    case TOKEN_GREATER:
        return TOKEN_LESS;
    case TOKEN_LESS_EQUAL:
        return TOKEN_GREATER_EQUAL;
    case TOKEN_GREATER_EQUAL:
        return TOKEN_LESS_EQUAL;
    case TOKEN_NOT_EQUAL:
        return TOKEN_NOT_EQUAL;
    default:
        return TOKEN_NONE;
    }
}

bool is_comparison(TokenKind op)
{
    return op == TOKEN_EQUAL || mirrored_relation(op) != TOKEN_NONE;
}

bool read_ordering(const Node *condition, const Node **lesser, const Node **greater)
{
    const bool ascends = is_binary(condition, TOKEN_LESS) || is_binary(condition, TOKEN_LESS_EQUAL);
    if (!ascends && !is_binary(condition, TOKEN_GREATER) &&
        !is_binary(condition, TOKEN_GREATER_EQUAL))
        return false;
    *lesser = ascends ? condition->binary.left : condition->binary.right;
    *greater = ascends ? condition->binary.right : condition->binary.left;
    return true;
}

bool modifies_anything(const Node *node)
{
    if (modified_operand(node) || node->kind == NODE_STATEMENT_EXPRESSION)
        return true;
    FOR_EACH_CHILD(child, node)
        if (modifies_anything(child))
            return true;
    return false;
}

bool holds_kind(const Node *node, NodeKind kind)
{
    FOR_EACH_CHILD(child, node)
        if (holds_kind(child, kind))
            return true;
    return node->kind == kind;
}

bool holds_loop(const Node *node)
{
    FOR_EACH_CHILD(child, node)
        if (holds_loop(child))
            return true;
    return node_is_loop(node);
}

bool holds_namesake(const Node *node, const Symbol *variable)
{
    FOR_EACH_CHILD(child, node)
        if (holds_namesake(child, variable))
            return true;
    return node->symbol && node->symbol != variable && node->symbol->name == variable->name;
}

int count_mentions(const Node *node, const Symbol *variable)
{
    int count = node->kind == NODE_IDENTIFIER && node->symbol == variable;
    FOR_EACH_CHILD(child, node)
        count += count_mentions(child, variable);
    return count;
}

bool is_scalar_type(const Type *type)
{
    return type_is_real(type) || type->kind == TYPE_COMPLEX || type->kind == TYPE_POINTER;
}

bool is_null_constant(const Node *node)
{
    node = node_strip(node);
    while (node->kind == NODE_CAST)
        node = node_strip(node->cast.operand);
    return node->kind == NODE_NUMBER && name_is(node->name, "0");
}

bool is_made_of(const Type *type, const Type *number)
{
    if (type->kind == TYPE_ARRAY)
        return is_made_of(type->base, number);
    if (type->kind != TYPE_RECORD)
        return type_same(type, number);
    int64_t size = 0;
    FOR_EACH(Field *const, field, type->record->fields) {
        if ((*field)->is_bit_field || type_size((*field)->type) <= 0 ||
            !is_made_of((*field)->type, number))
            return false;
        size += type_size((*field)->type);
    }
    return !type->record->is_union && size == type_size(type);
}

bool is_zero_in_every_build(const Node *node)
{
    node = node_strip(node);
    if (node->kind == NODE_CAST)
        return is_zero_in_every_build(node->cast.operand);
    double value = 1;
    return node->kind == NODE_NUMBER && !node->setting && fold_real(node, &value) && value == 0;
}
