#include "analysis/rehearsal/butterfly.h"

#include "analysis/expression.h"
#include "analysis/library.h"
#include "ast/fold.h"

/* Each is compared with this many before it. */
enum { NEIGHBOURS = 32 };

/* A sum, a difference or a call, of two operands. */
typedef struct {
    TokenKind op;
    const Symbol *callee;
    const Node *a, *b;
} Combination;

typedef struct {
    Combination recent[NEIGHBOURS];
    size_t count;
    bool is_in_callee;
    bool has_butterfly, has_doubling, has_store;
} Signs;

static TokenKind operator_of(const Node *node)
{
    return node->kind == NODE_BINARY   ? node->op
           : node->kind == NODE_ASSIGN ? token_without_assign(node->op)
                                       : TOKEN_NONE;
}

static bool is_constant(const Node *node)
{
    double value = 0;
    return fold_real(node, &value);
}

static void add_combination(Signs *signs, Combination made)
{
    if (signs->has_butterfly || is_constant(made.a) || is_constant(made.b))
        return;
    for (size_t i = 0; i < signs->count && i < NEIGHBOURS; i++) {
        const Combination *old = &signs->recent[i];
        signs->has_butterfly |= (made.callee ? old->callee && old->callee != made.callee
                                             : old->op && old->op != made.op) &&
                                ((node_equal(old->a, made.a) && node_equal(old->b, made.b)) ||
                                 (node_equal(old->a, made.b) && node_equal(old->b, made.a)));
    }
    signs->recent[signs->count++ % NEIGHBOURS] = made;
}

/* The two sides of a butterfly are alike, as the node and the depth of a walk are not. */
static bool are_alike(const Type *a, const Type *b)
{
    if (a->kind == TYPE_POINTER || a->kind == TYPE_ARRAY)
        return b->base && b->kind != TYPE_COMPLEX && type_same(a->base, b->base);
    return a->kind == b->kind;
}

/* A pass leaves its results in memory; a walk of a list or a tree stores pointers at most. */
static bool stores_data(const Node *node)
{
    return node->kind == NODE_ASSIGN && !variable_of(node->assign.target) &&
           node->type->kind != TYPE_POINTER;
}

/* `m *= 2`, `m = m / 2`, `m += m`, or any shift. */
static bool scales_itself(const Node *node)
{
    const TokenKind op = operator_of(node);
    if (op == TOKEN_SHIFT_LEFT || op == TOKEN_SHIFT_RIGHT)
        return true;
    if (node->kind != NODE_ASSIGN || !type_is_integer(node->type))
        return node->kind == NODE_CALL && calls_family(node, "pow exp2");
    const Node *value = node_strip(node->assign.value);
    const Symbol *variable = variable_of(node->assign.target);
    return op == TOKEN_STAR || op == TOKEN_SLASH ||
           ((is_binary(value, TOKEN_STAR) || is_binary(value, TOKEN_SLASH)) &&
            (is_constant(value->binary.left) || is_constant(value->binary.right))) ||
           (variable && count_mentions(value, variable) + (op == TOKEN_PLUS) > 1);
}

/* What doubles in the loop's own body makes that the loop over the passes, not over the batch. */
static void find_signs(Signs *signs, const Node *node, bool is_in_loop, bool is_in_subscript)
{
    const TokenKind op = operator_of(node);
    const Node *first = node->kind == NODE_CALL ? node->call.arguments : NULL;
    signs->has_doubling |= is_in_loop && scales_itself(node);
    signs->has_store |= (is_in_loop || signs->is_in_callee) && stores_data(node);
    if ((op == TOKEN_PLUS || op == TOKEN_MINUS) && !is_in_subscript)
        add_combination(signs, (Combination){op, .a = node->kids[0], .b = node->kids[1]});
    if (first && first->next && callee_of(node) && !call_kind(node) &&
        are_alike(first->type, first->next->type))
        add_combination(signs, (Combination){.callee = callee_of(node), first, first->next});
    FOR_EACH_CHILD(child, node)
        find_signs(signs, child, is_in_loop || node_is_loop(node),
                   is_in_subscript || (node->kind == NODE_INDEX && child == node->index.subscript));
}

static bool has_passes(const Body *body)
{
    FOR_EACH(const Range *const, inner, body->range->children)
        if ((*inner)->children.count || !(*inner)->is_exact)
            return true;
    return false;
}

bool holds_fast_transform(const Loop *loop)
{
    if (loop->body->obstacle || !has_passes(loop->body))
        return false;
    Signs signs = {0};
    find_signs(&signs, loop_statement(loop), false, false);
    signs.is_in_callee = true;
    FOR_EACH(const Function *const, callee, loop->body->callees) {
        find_signs(&signs, (*callee)->node->function.body, false, false);
        signs.has_doubling |= (*callee)->is_recursive;
    }
    return signs.has_butterfly && signs.has_doubling && signs.has_store;
}
