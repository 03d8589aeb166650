/* node.h - The syntax tree, which keeps what the user wrote. */
#ifndef AST_NODE_H
#define AST_NODE_H

#include "ast/keyword.h"
#include "ast/symbol.h"
#include "lexer/token.h"

typedef enum {
#define NODE(kind, member, form, children) NODE_##kind,
#include "ast/nodes.def"
#undef NODE
} NodeKind;

enum { MAX_KIDS = 4 };

struct Node {
    NodeKind kind;
    TokenKind op;
    Keyword keyword;   /* where several words share a kind, as sizeof and alignof do */
    uint16_t height;   /* of the subtree when it was made; it stops growing at UINT16_MAX */
    bool is_chosen;    /* the association of a GENERIC, or function of __builtin_tgmath, in use */
    TokenRange tokens; /* empty in a node that a pass made up */
    Node *parent;
    Node *next; /* in a list */
    const Name *name;
    /* Of an expression, before arrays decay, or of a TYPE_NAME, RECORD or ENUM.
     * TYPE_UNKNOWN rather than NULL. */
    const Type *type;
    /* What an IDENTIFIER or TYPEDEF_NAME means (NULL if undeclared), or what an INIT_DECLARATOR,
     * PARAMETER, ENUMERATOR or FUNCTION declares. An ENUM has its type's first enumerator. */
    Symbol *symbol;
    const Name *setting; /* the macro that a NUMBER comes from, if another build may change that */
    const Field *field;  /* what a MEMBER or designator selects; NULL if unknown */
    union {
        Node *kids[MAX_KIDS];
#define NO_KIDS Node *none;
#define KID(name) Node *name;
#define LIST(name) Node *name;
#define NODE(kind, member, form, children) \
    struct {                               \
        children                           \
    } member;
#include "ast/nodes.def"
#undef NODE
#undef LIST
#undef KID
#undef NO_KIDS
    };
};

/* Skips absent children and enters lists. */
#define FOR_EACH_CHILD(child, node)                                                \
    for (ChildCursor cursor_ = {node, 0}; cursor_.slot < MAX_KIDS; cursor_.slot++) \
        FOR_EACH_ITEM(child, cursor_.parent->kids[cursor_.slot])

#define FOR_EACH_ITEM(item, list) for (Node *item = (list); item; item = item->next)

typedef struct {
    const Node *parent;
    int slot;
} ChildCursor;

/* A made-up node. Sets the children's `parent`. */
Node *node_new(Arena *arena, NodeKind kind, Node *first, Node *second, Node *third, Node *fourth);

/* A deep copy, outside any list, that keeps tokens, types and symbols. */
Node *node_clone(Arena *arena, const Node *node);

/* Same shape, operators, spellings and symbols, parentheses aside; and so in every build. */
bool node_equal(const Node *a, const Node *b);

/* The expression that is really evaluated: what lies inside parentheses and __extension__, or the
 * operand that _Generic or __builtin_choose_expr picks. NULL for NULL. */
const Node *node_strip(const Node *node);

/* Only parentheses go. NULL for NULL. */
const Node *without_parentheses(const Node *node);

/* The statement without any braces that hold nothing else. NULL for NULL. */
const Node *sole_statement(const Node *node);

/* Is the operand never evaluated? False for sizeof of a variable-length array. */
bool node_is_unevaluated_sizeof(const Node *node);

/* Is it a RECORD or ENUM with a body? */
bool node_defines_type(const Node *node);

/* The declarator that this one is wrapped around, or NULL. */
Node *declarator_inner(const Node *declarator);

/* The NAME_DECLARATOR at the heart of a declarator; NULL if it is abstract or absent. */
const Node *declarator_name(const Node *declarator);

/* The FUNCTION_DECLARATOR with the parameters of the declared name; NULL if that is no function. */
const Node *declarator_function(const Node *declarator);

bool node_is_expression(const Node *node);
bool node_is_loop(const Node *node);
const char *node_kind_name(NodeKind kind);

static inline bool tokens_include(TokenRange outer, TokenRange inner)
{
    return outer.begin <= inner.begin && inner.end <= outer.end;
}

/* By their tokens, so both must be of one file. A node lies in itself. */
static inline bool node_lies_in(const Node *part, const Node *whole)
{
    return tokens_include(whole->tokens, part->tokens);
}

#endif
