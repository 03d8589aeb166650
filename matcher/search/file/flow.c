#include "matcher/search/file/flow.h"

#include "support/algorithms/sorted.h"

typedef struct {
    TokenIndex end;   /* it takes effect here, after its operands are read */
    const Node *node; /* an assignment, a step, an INIT_DECLARATOR or an exposed array */
} Write;

typedef struct {
    VEC(Write) list;
    bool escapes; /* its address is taken */
} Writes;

/* What the node assigns to, steps or takes the address of; NULL if it does none of these. */
static const Node *changed_operand(const Node *node)
{
    const bool changes = node->kind == NODE_ASSIGN || node->kind == NODE_PREFIX ||
                         node->kind == NODE_POSTFIX || node->kind == NODE_ADDRESS;
    return changes ? without_parentheses(node->kids[0]) : NULL;
}

static const Node *assigned_value(const Node *node)
{
    if (node->kind == NODE_INIT_DECLARATOR)
        return node->init_declarator.initializer;
    return node->kind == NODE_ASSIGN && node->op == TOKEN_ASSIGN ? node->assign.value : NULL;
}

static const Node *user_of(const Node *use)
{
    const Node *user = use->parent;
    while (user && user->kind == NODE_PAREN)
        user = user->parent;
    return user;
}

static bool is_changed(const Node *use)
{
    return user_of(use) && changed_operand(user_of(use)) == use;
}

/* Any mention of an array may lead to a write, but for its size and the reading of an element. */
static bool exposes_array(const Node *node)
{
    if (node->kind != NODE_IDENTIFIER || !node->symbol || node->symbol->kind != SYMBOL_VARIABLE ||
        node->symbol->type->kind != TYPE_ARRAY)
        return false;
    const Node *user = user_of(node);
    if (user->kind == NODE_INDEX || user->kind == NODE_DEREFERENCE)
        return is_changed(user);
    return user->kind != NODE_SIZEOF;
}

static void collect(Arena *arena, Flow *flow, const Node *node)
{
    FOR_EACH_CHILD(child, node)
        collect(arena, flow, child);
    if (node->kind == NODE_LABEL)
        VEC_PUSH(arena, flow->labels, node->tokens.begin);
    const bool is_initialized = node->kind == NODE_INIT_DECLARATOR && assigned_value(node);
    const Node *target = is_initialized || exposes_array(node) ? node : changed_operand(node);
    if (!target || !target->symbol)
        return;
    Writes *writes = map_get(&flow->writes, target->symbol);
    if (!writes) {
        writes = ARENA_NEW(arena, Writes);
        map_set(arena, &flow->writes, target->symbol, writes);
    }
    if (node->kind == NODE_ADDRESS)
        writes->escapes = true;
    else
        VEC_PUSH(arena, writes->list, (Write){node->tokens.end, node});
    if (assigned_value(node))
        VEC_PUSH(arena, flow->values, assigned_value(node));
}

Flow flow_new(Arena *arena, const Outline *outline)
{
    Flow flow = {.outline = outline};
    collect(arena, &flow, outline->unit->root);
    return flow;
}

static bool contains(TokenRange tokens, TokenIndex token)
{
    return tokens.begin <= token && token < tokens.end;
}

/* Does every path to the use pass the write, jumps aside? */
static bool dominates(const Outline *outline, const Node *write, const Node *use)
{
    if (write->kind == NODE_INIT_DECLARATOR)
        return true;
    const PartIndex written = outline_part_at(outline, write->tokens.begin);
    const PartIndex used = outline_part_at(outline, use->tokens.begin);
    const Part *part = &outline->parts.items[written];
    return part->node == write->parent && part->node->kind == NODE_EXPRESSION_STATEMENT &&
           written < used && used < part->clause_end;
}

/* The outermost loop around the use that can repeat without coming back to `start`. */
static TokenRange repeated_tokens(const Outline *outline, const Node *use, TokenIndex start)
{
    TokenRange repeated = {0};
    const Part *parts = outline->parts.items;
    for (PartIndex at = outline_part_at(outline, use->tokens.begin); at; at = parts[at].parent) {
        const Node *node = parts[at].node;
        const bool is_loop = node_is_loop(node) || node->kind == NODE_MACRO_LOOP;
        const bool starts_in_header = node->kind == NODE_FOR && node->for_loop.init &&
                                      contains(node->for_loop.init->tokens, start);
        if (is_loop && contains(node->tokens, use->tokens.begin) &&
            (start < node->tokens.begin || starts_in_header))
            repeated = node->tokens;
    }
    return repeated;
}

static bool are_in_opposite_arms(const Outline *outline, const Node *write, const Node *use)
{
    const Part *parts = outline->parts.items;
    for (PartIndex at = outline_part_at(outline, write->tokens.begin); at; at = parts[at].parent) {
        const Node *node = parts[at].node;
        if (contains(node->tokens, use->tokens.begin))
            return node->kind == NODE_IF && node->branch.otherwise &&
                   contains(node->branch.then->tokens, write->tokens.begin) &&
                   contains(node->branch.otherwise->tokens, use->tokens.begin);
    }
    return false;
}

/* Goes back to the last write that is sure to have run, and takes every write from there on. */
static ReachingValues reaching_local(const Flow *flow, const Writes *writes, const Node *use)
{
    const ReachingValues unknown = {0};
    const Write *list = writes->list.items;
    const size_t earlier = COUNT_BELOW(writes->list, Write, end, use->tokens.begin + 1);
    size_t first = earlier;
    bool is_sure = false;
    while (first > 0 && !is_sure && earlier - first < MOST_REACHING_VALUES)
        is_sure = dominates(flow->outline, list[--first].node, use);
    if (!is_sure && (first > 0 || earlier < 2 || use->symbol->storage == STORAGE_PARAMETER))
        return unknown;
    const TokenIndex start = is_sure ? list[first].node->tokens.begin : 0;
    if (occurs_in(&flow->labels, (TokenRange){start, use->tokens.begin}))
        return unknown;

    const TokenRange repeated = repeated_tokens(flow->outline, use, start);
    ReachingValues reaching = {0};
    for (size_t i = first; i < earlier || (i < writes->list.count && list[i].end <= repeated.end);
         i++) {
        const Node *write = list[i].node;
        if (!contains(repeated, write->tokens.begin) &&
            are_in_opposite_arms(flow->outline, write, use))
            continue;
        if (!assigned_value(write) || reaching.count == MOST_REACHING_VALUES)
            return unknown;
        reaching.values[reaching.count++] = assigned_value(write);
    }
    return reaching;
}

ReachingValues flow_reaching(const Flow *flow, const Node *use)
{
    const ReachingValues unknown = {0};
    const Symbol *symbol = use->symbol;
    if (!symbol || is_changed(use))
        return unknown;
    const ReachingValues initial = {{symbol->initializer}, symbol->initializer != NULL};
    if (symbol->kind != SYMBOL_VARIABLE)
        return symbol->kind == SYMBOL_MACRO ? initial : unknown;

    const bool is_array = symbol->type->kind == TYPE_ARRAY;
    const unsigned qualifiers = (is_array ? symbol->type->base : symbol->type)->qualifiers;
    if (qualifiers & QUALIFIER_VOLATILE)
        return unknown;
    if (qualifiers & QUALIFIER_CONST)
        return initial;
    const Writes *writes = map_get(&flow->writes, symbol);
    if (!writes || writes->escapes || symbol->storage == STORAGE_EXTERNAL)
        return unknown;
    if (writes->list.count == 1 && symbol->initializer)
        return initial;
    return symbol->storage == STORAGE_STATIC ? unknown : reaching_local(flow, writes, use);
}
