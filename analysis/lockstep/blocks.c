/* In lanes the numbers of one line no longer lie side by side, so bytes can be moved only as
 * whole numbers. */
#include "analysis/expression.h"
#include "analysis/library.h"
#include "analysis/lockstep/lockstep.h"
#include "ast/fold.h"

const Node *without_pointer_casts(const Node *node)
{
    node = node_strip(node);
    while (node->kind == NODE_CAST && node->type->kind == TYPE_POINTER &&
           node->cast.operand->type->base)
        node = node_strip(node->cast.operand);
    return node;
}

static bool is_multiple(const Node *node, int64_t factor)
{
    int64_t value = 0;
    node = node_strip(node);
    if (fold_integer(node, &value))
        return value % factor == 0;
    return is_binary(node, TOKEN_STAR) &&
           (is_multiple(node->binary.left, factor) || is_multiple(node->binary.right, factor));
}

static const Type *number_behind(const Node *pointer)
{
    return pointer->type->base ? only_number(pointer->type->base) : NULL;
}

bool read_block_move(const Node *call, BlockMove *move)
{
    const bool copies = calls_family(call, "memcpy");
    if (!library_effect(call) || !(copies || calls_family(call, "memset")))
        return false;
    const Node *first = call->call.arguments, *second = first->next;
    *move = (BlockMove){without_pointer_casts(first), copies ? without_pointer_casts(second) : NULL,
                        second->next, NULL};
    move->number = number_behind(move->to);
    if (!move->number || !is_multiple(move->bytes, type_size(move->number)))
        return false;
    return copies ? number_behind(move->from) && type_same(number_behind(move->from), move->number)
                  : is_null_constant(second);
}
