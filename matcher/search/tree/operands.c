/* operands.c - Chains of one operator, whose grouping does not matter.
 * The operands of && and || must fit in order. Those of & | and ^ fit in any order, and the code
 * may have more. In both, a metavariable may take several neighbours. */
#include "matcher/search/tree/machine.h"

/* With more operands to spare than this, the ways to group those of & | ^ are too many to try. */
enum { MOST_SPARE_OPERANDS = 3, NEW_NODE_STEPS = 10 };

typedef VEC(const Node *) Operands;

static bool is_commutative(TokenKind op)
{
    return op == TOKEN_AMPERSAND || op == TOKEN_BAR || op == TOKEN_CARET;
}

static void flatten(Machine *machine, const Node *node, TokenKind op, Operands *operands)
{
    const Node *inner = without_parentheses(node);
    if (inner->kind != NODE_BINARY || inner->op != op) {
        VEC_PUSH(&machine->arena, *operands, node);
        return;
    }
    flatten(machine, inner->binary.left, op, operands);
    flatten(machine, inner->binary.right, op, operands);
}

static const Operands *operands_of(Machine *machine, const Node *chain)
{
    Operands *operands = map_get(&machine->operands, chain);
    if (!operands) {
        operands = ARENA_NEW(&machine->arena, Operands);
        flatten(machine, chain, chain->op, operands);
        map_set(&machine->arena, &machine->operands, chain, operands);
        spend(machine->searcher, operands->count);
    }
    return operands;
}

static bool is_balanced(Machine *machine, TokenRange range)
{
    const Token *tokens = machine->outline->unit->input->tokens.items;
    int depth = 0;
    for (TokenIndex at = range.begin; at < range.end && depth >= 0; at++)
        depth += (tokens[at].kind == TOKEN_LEFT_PAREN) - (tokens[at].kind == TOKEN_RIGHT_PAREN);
    spend(machine->searcher, (range.end - range.begin) / 8);
    return depth == 0;
}

/* A node for some neighbours, which the tree may lack; NULL if they are no piece of the text. */
static const Node *group(Machine *machine, const Node *chain, size_t first, size_t count)
{
    const Node *const *operands = operands_of(machine, chain)->items + first;
    const TokenIndex begin = operands[0]->tokens.begin;
    if (count > 1 && !is_balanced(machine, (TokenRange){begin, operands[count - 1]->tokens.end}))
        return NULL;
    const Node *grouped = operands[0];
    for (size_t i = 1; i < count; i++) {
        const Node node = {NODE_BINARY, chain->op, .tokens = {begin, operands[i]->tokens.end},
                           .type = chain->type, .kids = {(Node *)grouped, (Node *)operands[i]}};
        grouped = arena_copy(machine->searcher->arena, &node, sizeof node);
        spend(machine->searcher, NEW_NODE_STEPS);
    }
    return grouped;
}

static bool is_variable(const Node *pattern)
{
    pattern = without_parentheses(pattern);
    return (pattern->kind == NODE_IDENTIFIER && is_metavariable(pattern->name)) ||
           (is_ellipsis(pattern) && ellipsis_name(pattern));
}

/* In both steps, operand `other` of the pattern fits `end` + 1 of the code's, from `at` on. */

static bool step_in_order(Machine *machine, Goal *goal)
{
    const Operands *patterns = operands_of(machine, goal->pattern);
    const size_t left = operands_of(machine, goal->code)->count - goal->at;
    if (goal->other == patterns->count)
        return left == 0;
    const Node *pattern = patterns->items[goal->other];
    const bool is_last = goal->other + 1 == patterns->count;
    const bool is_gap = is_ellipsis(pattern) && !ellipsis_name(pattern);
    const uint32_t count = is_gap ? goal->end : goal->end + 1;
    if (count > left)
        return false;
    Goal next = *goal;
    next.end++;
    if (is_gap || is_variable(pattern))
        offer(machine, next);
    if (is_last && count < left)
        return false;
    require(machine, (Goal){step_in_order, goal->pattern, goal->code, .at = goal->at + count,
                            .other = goal->other + 1});
    const Node *code = is_gap ? NULL : group(machine, goal->code, goal->at, count);
    return is_gap || (code && match_node(machine, pattern, code));
}

static bool step_in_any_order(Machine *machine, Goal *goal)
{
    const Operands *patterns = operands_of(machine, goal->pattern);
    const Operands *operands = operands_of(machine, goal->code);
    if (goal->other == patterns->count)
        return true;
    const Node *pattern = patterns->items[goal->other];
    const Goal rest = {step_in_any_order, goal->pattern, goal->code, .other = goal->other + 1,
                       .mark = goal->mark};
    if (is_ellipsis(pattern) && !ellipsis_name(pattern)) {
        require(machine, rest);
        return true;
    }
    if (goal->at == operands->count)
        return false;
    const bool may_group =
        is_variable(pattern) && operands->count <= patterns->count + MOST_SPARE_OPERANDS;
    const uint32_t most = may_group ? (uint32_t)operands->count - goal->at : 1;
    const uint32_t count = most - goal->end; /* here the longest group comes first */
    Goal next = *goal;
    next.end = count > 1 ? goal->end + 1 : 0;
    next.at += count == 1;
    offer(machine, next);
    for (uint32_t i = goal->at; i < goal->at + count; i++) {
        if (is_claimed(machine, goal->mark, operands->items[i]))
            return false;
        VEC_PUSH(&machine->arena, machine->claims, operands->items[i]);
    }
    require(machine, rest);
    const Node *code = group(machine, goal->code, goal->at, count);
    return code && match_node(machine, pattern, code);
}

/* The grouping as written is tried first, since a fix shows the first way that fits. */
bool match_operands(Machine *machine, const Node *pattern, const Node *code)
{
    const TokenKind op = pattern->op;
    const Node *left = without_parentheses(code->binary.left);
    if (is_commutative(op) || op == TOKEN_AND || op == TOKEN_OR) {
        require_commit(machine);
        offer(machine, (Goal){is_commutative(op) ? step_in_any_order : step_in_order, pattern, code,
                              .mark = machine_mark(machine)});
    } else if (is_ellipsis(pattern->binary.right) && left->kind == NODE_BINARY) {
        offer(machine, (Goal){step_exact_expression, pattern, .code = left}); /* a + ... */
    }
    return match_plainly(machine, pattern, code);
}
