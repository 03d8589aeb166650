/* token_order.h - Moves the tokens that were set aside to where their nodes went in the tree.
 * Afterwards a node's tokens lie among those of its parent, and before those of its next neighbour,
 * as in any other tree. Searching relies on that. */
#ifndef PARSER_WRITTEN_TOKEN_ORDER_H
#define PARSER_WRITTEN_TOKEN_ORDER_H

#include "ast/node.h"

/* Gives the tokens in their new order, and makes the nodes refer to those. */
TokenVec tokens_in_tree_order(Arena *arena, TokenSlice tokens, Node *root);

#endif
