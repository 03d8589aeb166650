#include "analysis/normal/build.h"

static Node *typed(Node *node, const Type *type)
{
    node->type = type;
    return node;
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
    return typed(negation, node->type);
}

Node *build_cast(Context *context, const Type *type, Node *node)
{
    Arena *arena = context->arena;
    Node *words = node_new(arena, NODE_KEYWORD, NULL, NULL, NULL, NULL);
    words->name = intern_string(&context->names, type->name);
    Node *type_name = typed(node_new(arena, NODE_TYPE_NAME, words, NULL, NULL, NULL), type);
    return typed(node_new(arena, NODE_CAST, type_name, build_operand(arena, node), NULL, NULL),
                 type);
}
