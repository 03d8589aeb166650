/* Finds the `if` statements at which a run of blocked steps stops. Any choice is safe: the step in
 * which one is taken runs as it was written, and all checks are made again after it. */
#include "analysis/expression.h"
#include "analysis/library.h"
#include "analysis/stencil/finder.h"

bool can_omit(const Finder *finder, TokenRange tokens)
{
    const Unit *unit = finder->analysis->unit;
    const Token *all = unit->input->tokens.items;
    Span bytes;
    return all[tokens.begin].conditional == all[tokens.end - 1].conditional &&
           unit_editable(unit, tokens, &bytes);
}

void omit(Finder *finder, Omissions *omissions, const Node *statement, const Node *test)
{
    VEC_PUSH(finder->arena, omissions->statements, statement);
    map_set(finder->arena, &omissions->test_of_statement, statement, test ? test : statement);
}

static bool leaves(const Node *node, const Node *statement)
{
    FOR_EACH_CHILD(child, node)
        if (leaves(child, statement))
            return true;
    const Node *target = node->kind == NODE_BREAK ? jump_target(node) : NULL;
    return node->kind == NODE_RETURN || node->kind == NODE_GOTO ||
           (target && !is_inside(target, statement));
}

static bool calls_outside(const Finder *finder, const Node *node, Map *seen)
{
    FOR_EACH_CHILD(child, node)
        if (calls_outside(finder, child, seen))
            return true;
    const Call *call = node->kind == NODE_CALL ? call_at(finder->analysis->world, node) : NULL;
    if (!call)
        return false;
    FOR_EACH(const Function *const, target, call->targets) {
        if (map_get(seen, *target))
            continue;
        map_set(finder->arena, seen, *target, *target);
        if (calls_outside(finder, (*target)->node, seen))
            return true;
    }
    return call->has_unseen_target && call_kind(node) == CALL_UNKNOWN && !library_effect(node);
}

static bool seems_rare(const Node *test)
{
    FOR_EACH_CHILD(child, test)
        if (seems_rare(child))
            return true;
    return is_binary(test, TOKEN_PERCENT) || is_binary(test, TOKEN_EQUAL) ||
           is_binary(test, TOKEN_AMPERSAND);
}

static bool only_counts(const Node *test)
{
    FOR_EACH_CHILD(child, test)
        if (!only_counts(child))
            return false;
    return test->kind != NODE_CALL && test->kind != NODE_INDEX &&
           !(test->type && test->type->kind == TYPE_FLOATING);
}

/* In `t % 100 == 0 && change < limit`, the left operand is as far as a look ahead can see. */
static const Node *leading_test(const Node *condition)
{
    for (const Node *test = condition;; test = test->binary.left) {
        if (only_counts(test))
            return test == condition || seems_rare(test) ? test : condition;
        if (!is_binary(test, TOKEN_AND))
            return condition;
    }
}

static void visit(Finder *finder, const Node *node, InterruptionKind kind)
{
    if (node && node->kind == NODE_BLOCK)
        FOR_EACH_ITEM(item, node->block.items)
            visit(finder, item, kind);
    if (!node || node->kind != NODE_IF)
        return;
    const Node *test = leading_test(node->branch.condition), *arm = node->branch.then;
    if (!node->branch.otherwise &&
        can_omit(finder, (TokenRange){test->tokens.end, node->tokens.end}) &&
        (leaves(arm, arm) || calls_outside(finder, arm, &(Map){0}) ||
         (kind == INTERRUPT_IF_RARE && seems_rare(test)))) {
        omit(finder, finder->omissions, node, test);
        finder->stencil->has_interruptions = true;
        return;
    }
    visit(finder, arm, kind);
    visit(finder, node->branch.otherwise, kind);
}

void find_interruptions(Finder *finder, InterruptionKind kind)
{
    visit(finder, loop_statement(finder->stencil->loop), kind);
}

static const Node *test_of(const Finder *finder, const Node *statement)
{
    const Node *test = map_get(&finder->omissions->test_of_statement, statement);
    return test == statement ? NULL : test;
}

bool is_in_interruption(const Finder *finder, const Node *node)
{
    FOR_EACH(const Node *const, statement, finder->omissions->statements)
        if (test_of(finder, *statement) && is_inside(node, *statement))
            return !is_inside(node, test_of(finder, *statement));
    return false;
}

bool holds_interruption(const Finder *finder, const Node *statement)
{
    FOR_EACH(const Node *const, omitted, finder->omissions->statements)
        if (test_of(finder, *omitted) && is_inside(*omitted, statement))
            return true;
    return false;
}
