#include "analysis/normal/build.h"

#include <inttypes.h>

static Node *typed(Node *node, const Type *type)
{
    node->type = type;
    return node;
}

static Node *leaf(Arena *arena, NodeKind kind, const Name *name)
{
    Node *node = node_new(arena, kind, NULL, NULL, NULL, NULL);
    node->name = name;
    return node;
}

const Symbol *build_variable(Context *context, const char *name, const Type *type)
{
    const Symbol variable = {SYMBOL_VARIABLE, .id = UINT32_MAX,
                             .name = intern_string(&context->names, name), .type = type};
    return arena_copy(context->arena, &variable, sizeof variable);
}

Node *build_use(Arena *arena, const Symbol *symbol)
{
    Node *node = leaf(arena, NODE_IDENTIFIER, symbol->name);
    node->symbol = (Symbol *)symbol;
    return typed(node, symbol->type);
}

Node *build_text(Context *context, const char *text, const Type *type)
{
    return typed(leaf(context->arena, NODE_IDENTIFIER, intern_string(&context->names, text)), type);
}

Node *build_number(Context *context, int64_t value)
{
    if (value < 0)
        return build_negation(context->arena, build_number(context, -value));
    const char *digits = format_string(context->arena, "%" PRId64, value);
    return typed(leaf(context->arena, NODE_NUMBER, intern_string(&context->names, digits)),
                 value <= INT32_MAX ? type_basic(BASIC_INT) : type_integer_of_size(8, false));
}

Node *build_operand(Arena *arena, Node *node)
{
    switch (node->kind) {
    case NODE_IDENTIFIER:
    case NODE_NUMBER:
    case NODE_PAREN:
    case NODE_INDEX:
    case NODE_MEMBER:
    case NODE_CALL:
        return node;
    default:
        return typed(node_new(arena, NODE_PAREN, node, NULL, NULL, NULL), node->type);
    }
}

Node *build_negation(Arena *arena, Node *node)
{
    Node *negation = node_new(arena, NODE_UNARY, build_operand(arena, node), NULL, NULL, NULL);
    negation->op = TOKEN_MINUS;
    return typed(negation, type_promoted(node->type));
}

/* A cast needs no parentheses, nor does a product that is a term of a sum. */
static Node *operand_of(Arena *arena, TokenKind op, Node *node)
{
    const bool is_term = node->kind == NODE_BINARY && node->op == TOKEN_STAR &&
                         (op == TOKEN_PLUS || op == TOKEN_MINUS);
    return is_term || node->kind == NODE_CAST ? node : build_operand(arena, node);
}

Node *build_binary(Arena *arena, Node *left, TokenKind op, Node *right)
{
    Node *node = node_new(arena, NODE_BINARY, operand_of(arena, op, left),
                          operand_of(arena, op, right), NULL, NULL);
    node->op = op;
    const bool shifts = op == TOKEN_SHIFT_LEFT || op == TOKEN_SHIFT_RIGHT;
    return typed(node, shifts ? type_promoted(left->type) : type_common(left->type, right->type));
}

Node *build_conditional(Arena *arena, Node *condition, Node *then, Node *otherwise)
{
    return typed(node_new(arena, NODE_CONDITIONAL, build_operand(arena, condition),
                          build_operand(arena, then), build_operand(arena, otherwise), NULL),
                 type_common(then->type, otherwise->type));
}

static Node *specifier(Context *context, const Type *type)
{
    return leaf(context->arena, NODE_KEYWORD, intern_string(&context->names, type->name));
}

Node *build_cast(Context *context, const Type *type, Node *node)
{
    Arena *arena = context->arena;
    Node *type_name =
        typed(node_new(arena, NODE_TYPE_NAME, specifier(context, type), NULL, NULL, NULL), type);
    return typed(node_new(arena, NODE_CAST, type_name, build_operand(arena, node), NULL, NULL),
                 type);
}

Node *build_assignment(Arena *arena, Node *target, TokenKind op, Node *value)
{
    Node *assignment = node_new(arena, NODE_ASSIGN, target, value, NULL, NULL);
    assignment->op = op;
    return node_new(arena, NODE_EXPRESSION_STATEMENT, assignment, NULL, NULL, NULL);
}

Node *build_definition(Context *context, const Symbol *variable)
{
    Arena *arena = context->arena;
    Node *name = leaf(arena, NODE_NAME_DECLARATOR, variable->name);
    return node_new(arena, NODE_DECLARATION, specifier(context, variable->type),
                    node_new(arena, NODE_INIT_DECLARATOR, name, NULL, NULL, NULL), NULL, NULL);
}
