/* Which headers of sweeps can be given a window's bounds. */
#include "analysis/expression.h"
#include "analysis/loops/header.h"
#include "analysis/stencil/finder.h"
#include "ast/fold.h"

enum { MAX_LITERAL = 100 };

static bool read_literal(const Finder *finder, const Node *node, int64_t *number)
{
    return node && node->kind == NODE_NUMBER &&
           !(finder->analysis->unit->input->tokens.items[node->tokens.begin].flags &
             TOKEN_FROM_MACRO) &&
           fold_integer(node, number) && 0 <= *number && *number <= MAX_LITERAL;
}

SweepHeader read_sweep_header(const Finder *finder, const Loop *loop)
{
    const SweepHeader own = {loop, 0, 0};
    const Node *condition = loop->node->kind == NODE_FOR ? loop_condition(loop->node) : NULL;
    SweepHeader found = own;
    if (loop->header.index || !condition || !is_binary(condition, TOKEN_LESS) ||
        !is_binary(condition->binary.left, TOKEN_PLUS) ||
        !read_literal(finder, condition->binary.left->binary.right, &found.margin))
        return own;
    Node test = *condition, node = *loop->node;
    test.binary.left = condition->binary.left->binary.left;
    node.for_loop.condition = &test;
    Loop *plain = arena_copy(finder->arena, loop, sizeof *loop);
    found.loop = plain;
    return !read_header(finder->analysis, &node, &plain->header) && !plain->header.step &&
                   !plain->header.subtracts &&
                   read_literal(finder, plain->header.start, &found.first)
               ? found
               : own;
}

bool counts_up_plainly(const Loop *loop)
{
    const Header *header = &loop->header;
    return loop->node->kind == NODE_FOR && header->index && header->start &&
           !header->has_more_conditions && !header->has_more_steps &&
           (header->relation == TOKEN_LESS || header->relation == TOKEN_LESS_EQUAL) &&
           header->index->type->kind == TYPE_INTEGER && header->index->type->name &&
           !header->index->type->is_enum && type_is_integer(header->start->type) &&
           type_is_integer(header->bound->type) && !modifies_anything(header->start) &&
           !modifies_anything(header->bound) && !holds_kind(header->start, NODE_CALL) &&
           !holds_kind(header->bound, NODE_CALL);
}
