#include "ast/node.h"

static const char *const kind_names[] = {
#define NODE(kind, member, form, children) #kind,
#include "ast/nodes.def"
#undef NODE
};

const char *node_kind_name(NodeKind kind)
{
    return kind_names[kind];
}

Node *node_new(Arena *arena, NodeKind kind, Node *first, Node *second, Node *third, Node *fourth)
{
    Node *node = ARENA_NEW(arena, Node);
    *node = (Node){.kind = kind, .type = type_unknown(), .kids = {first, second, third, fourth}};
    FOR_EACH_CHILD(child, node) {
        child->parent = node;
        if (child->height >= node->height)
            node->height = child->height < UINT16_MAX ? child->height + 1 : UINT16_MAX;
    }
    return node;
}

Node *node_clone(Arena *arena, const Node *node)
{
    if (!node)
        return NULL;
    Node *copy = arena_copy(arena, node, sizeof *node);
    copy->parent = copy->next = NULL;
    for (int slot = 0; slot < MAX_KIDS; slot++) {
        Node **link = &copy->kids[slot];
        FOR_EACH_ITEM(child, node->kids[slot]) {
            *link = node_clone(arena, child);
            (*link)->parent = copy;
            link = &(*link)->next;
        }
    }
    return copy;
}

const Node *without_parentheses(const Node *node)
{
    while (node && node->kind == NODE_PAREN)
        node = node->paren.inner;
    return node;
}

static bool lists_equal(const Node *a, const Node *b)
{
    for (; a && b; a = a->next, b = b->next)
        if (!node_equal(a, b))
            return false;
    return !a && !b;
}

/* Is part of its meaning in its tokens alone? */
static bool is_opaque(const Node *node)
{
    return node->kind == NODE_UNPARSED || node->kind == NODE_ATTRIBUTE ||
           node->kind == NODE_HAS_ATTRIBUTE;
}

bool node_equal(const Node *a, const Node *b)
{
    a = without_parentheses(a);
    b = without_parentheses(b);
    if (!a || !b)
        return a == b;
    if (a->kind != b->kind || a->op != b->op || a->keyword != b->keyword || a->name != b->name ||
        a->symbol != b->symbol || a->setting != b->setting)
        return false;
    if (is_opaque(a))
        return a->tokens.begin == b->tokens.begin;
    for (int slot = 0; slot < MAX_KIDS; slot++)
        if (!lists_equal(a->kids[slot], b->kids[slot]))
            return false;
    return true;
}

static const Node *chosen_operand(const Node *generic)
{
    FOR_EACH_ITEM(item, generic->generic.associations)
        if (item->is_chosen)
            return item->kind == NODE_ASSOCIATION ? item->association.value : item;
    return NULL;
}

const Node *node_strip(const Node *node)
{
    for (;;) {
        node = without_parentheses(node);
        const Node *chosen = node && node->kind == NODE_GENERIC ? chosen_operand(node) : NULL;
        if (!chosen)
            return node;
        node = chosen;
    }
}

bool node_is_unevaluated_sizeof(const Node *node)
{
    if (node->kind != NODE_SIZEOF)
        return false;
    return node->keyword == KEYWORD_ALIGNOF || !type_has_variable_size(node->size_of.operand->type);
}

bool node_defines_type(const Node *node)
{
    return (node->kind == NODE_RECORD && node->record.body) ||
           (node->kind == NODE_ENUM && node->enumeration.body);
}

Node *declarator_inner(const Node *declarator)
{
    switch (declarator->kind) {
    case NODE_POINTER_DECLARATOR:
        return declarator->pointer_declarator.inner;
    case NODE_ARRAY_DECLARATOR:
        return declarator->array_declarator.inner;
    case NODE_FUNCTION_DECLARATOR:
        return declarator->function_declarator.inner;
    case NODE_PAREN_DECLARATOR:
        return declarator->paren_declarator.inner;
    case NODE_ATTRIBUTED_DECLARATOR:
        return declarator->attributed_declarator.inner;
    default:
        return NULL;
    }
}

const Node *declarator_name(const Node *declarator)
{
    while (declarator && declarator->kind != NODE_NAME_DECLARATOR)
        declarator = declarator_inner(declarator);
    return declarator;
}

const Node *declarator_function(const Node *declarator)
{
    const Node *function = NULL;
    for (; declarator; declarator = declarator_inner(declarator)) {
        const NodeKind kind = declarator->kind;
        if (kind == NODE_FUNCTION_DECLARATOR)
            function = declarator;
        else if (kind == NODE_POINTER_DECLARATOR || kind == NODE_ARRAY_DECLARATOR)
            function = NULL;
    }
    return function;
}

/* nodes.def lists the expressions first, with two kinds that are only parts of one. */
bool node_is_expression(const Node *node)
{
    return node->kind < NODE_INITIALIZER_LIST && node->kind != NODE_STRING_PIECE &&
           node->kind != NODE_ASSOCIATION;
}

bool node_is_loop(const Node *node)
{
    return node->kind == NODE_FOR || node->kind == NODE_WHILE || node->kind == NODE_DO;
}

const Node *sole_statement(const Node *node)
{
    while (node && node->kind == NODE_BLOCK && node->block.items && !node->block.items->next)
        node = node->block.items;
    return node;
}
