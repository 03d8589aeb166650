#include "parser/written/token_order.h"

typedef struct {
    TokenSlice old;
    TokenVec moved;
    TokenIndex *new_index; /* by old index */
} Move;

static void move_up_to(Move *move, TokenIndex *next, TokenIndex end)
{
    for (; *next < end && move->moved.count + 1 < move->moved.capacity; ++*next) {
        move->new_index[*next] = (TokenIndex)move->moved.count;
        move->moved.items[move->moved.count++] = move->old.items[*next];
    }
}

/* `next` is the first token still to be moved, in the stretch that the node was read from. */
static void move_items(Move *move, const Node *node, TokenIndex *next)
{
    const bool has_items = node->kind == NODE_BLOCK || node->kind == NODE_UNIT;
    if (node->kind == NODE_BLOCK)
        move_up_to(move, next, node->tokens.begin + 1);
    FOR_EACH_CHILD(child, node) {
        const TokenRange own = child->tokens;
        const bool is_aside =
            has_items && (own.begin < node->tokens.begin || own.end > node->tokens.end);
        TokenIndex next_aside = own.begin, *stretch = is_aside ? &next_aside : next;
        move_items(move, child, stretch);
        if (has_items)
            move_up_to(move, stretch, own.end);
    }
}

static void renumber(const Move *move, Node *node)
{
    const TokenRange old = node->tokens;
    if (old.begin < old.end)
        node->tokens = (TokenRange){move->new_index[old.begin], move->new_index[old.end - 1] + 1};
    FOR_EACH_CHILD(child, node) {
        child->parent = node; /* a try that failed may have adopted the items of a block */
        renumber(move, child);
    }
}

TokenVec tokens_in_tree_order(Arena *arena, TokenSlice tokens, Node *root)
{
    Move move = {tokens,
                 {ARENA_ARRAY(arena, Token, tokens.count), 0, tokens.count},
                 ARENA_ARRAY(arena, TokenIndex, tokens.count)};
    TokenIndex next = root->tokens.begin;
    move_items(&move, root, &next);
    const Token end = tokens.items[root->tokens.end];
    renumber(&move, root);
    root->tokens = (TokenRange){0, (TokenIndex)move.moved.count};
    move.moved.items[move.moved.count++] = end;
    return move.moved;
}
