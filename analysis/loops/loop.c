#include "analysis/loops/loop.h"

#include "analysis/loops/header.h"

/* Ids stop growing here; loops that deep are never changed. */
enum { MAX_ID_DEPTH = 16 };

typedef struct {
    const Node *function;
    const char *function_name;
    size_t *nest_count; /* in that function */
    Loop *loop;
    int depth;
} Surroundings;

bool nest_is_left_alone(const Loop *loop)
{
    FOR_EACH(Loop *const, inner, loop->children)
        if (nest_is_left_alone(*inner))
            return true;
    return loop->why_left_alone != NULL;
}

const Node *loop_statement(const Loop *loop)
{
    const Node *node = (loop->is_stretch ? loop->children.items[0] : loop)->node;
    switch (node->kind) {
    case NODE_FOR:
        return node->for_loop.body;
    case NODE_WHILE:
        return node->while_loop.body;
    default:
        return node->do_loop.body;
    }
}

const Node *loop_condition(const Node *loop)
{
    return loop->kind == NODE_FOR     ? loop->for_loop.condition
           : loop->kind == NODE_WHILE ? loop->while_loop.condition
                                      : loop->do_loop.condition;
}

const Node *first_clause(const Loop *loop)
{
    const Node *init = loop->node->kind == NODE_FOR ? loop->node->for_loop.init : NULL;
    return init && (init->kind != NODE_EXPRESSION_STATEMENT ||
                    init->expression_statement.expression)
               ? init
               : NULL;
}

TokenRange repeated_tokens(const Loop *loop)
{
    const Node *node = loop->node, *init = node->kind == NODE_FOR ? node->for_loop.init : NULL;
    return (TokenRange){init ? init->tokens.end : node->tokens.begin, node->tokens.end};
}

const Node *jump_target(const Node *jump)
{
    const Node *node = jump->parent;
    while (node && !node_is_loop(node) && !(node->kind == NODE_SWITCH && jump->kind == NODE_BREAK))
        node = node->parent;
    return node;
}

static Loop *add_loop(Analysis *analysis, const Node *node, TokenIndex keyword, Surroundings around)
{
    Arena *arena = analysis->arena;
    Loop *loop = ARENA_NEW(arena, Loop), *parent = around.loop;
    *loop = (Loop){.node = node,
                   .keyword = keyword,
                   .function = around.function,
                   .function_name = around.function_name,
                   .parent = parent,
                   .height = 1};
    if (parent) {
        VEC_PUSH(arena, parent->children, loop);
        loop->id = around.depth > MAX_ID_DEPTH
                       ? parent->id
                       : format_string(arena, "%s.%zu", parent->id, parent->children.count);
    } else {
        loop->id = format_string(arena, "%s:%zu", around.function_name, ++*around.nest_count);
    }
    if (is_own_token(analysis->unit, keyword) ||
        (around.function && is_own_text(analysis->unit, around.function)))
        VEC_PUSH(arena, analysis->loops, loop);
    return loop;
}

/* Even the loops of a definition that was passed through get an answer. */
static void add_unparsed_loops(Analysis *analysis, const Node *node, Surroundings around)
{
    const Token *tokens = analysis->unit->input->tokens.items;
    int open_dos = 0;
    for (TokenIndex at = node->tokens.begin; at < node->tokens.end; at++) {
        if (tokens[at].kind != TOKEN_NAME || !is_one_of(tokens[at].text->text, "for while do"))
            continue;
        open_dos += name_is(tokens[at].text, "do");
        if (open_dos && name_is(tokens[at].text, "while") &&
            tokens[at - 1].kind == TOKEN_RIGHT_BRACE)
            open_dos--;
        else
            add_loop(analysis, node, at, around)->why_not_counted =
                "its function cannot be read without the missing header";
    }
}

static void visit(Analysis *analysis, const Node *node, Surroundings around)
{
    size_t nest_count = 0;
    Loop *loop = NULL;
    if (node->kind == NODE_FUNCTION) {
        around = (Surroundings){node, node->symbol ? node->symbol->name->text : "", &nest_count,
                                NULL, 0};
    } else if (node->kind == NODE_UNPARSED) {
        add_unparsed_loops(analysis, node, around);
    } else if (node->kind == NODE_BREAK && around.loop) {
        around.loop->has_break |= jump_target(node) == around.loop->node;
    } else if (node->kind == NODE_CONTINUE && around.loop) {
        around.loop->has_continue = true;
    } else if (node_is_loop(node)) {
        around.loop = loop = add_loop(analysis, node, node->tokens.begin, around);
        around.depth++;
        map_set(analysis->arena, &analysis->loop_of_node, node, loop);
        loop->why_not_counted = read_header(analysis, node, &loop->header);
    }
    FOR_EACH_CHILD(child, node)
        visit(analysis, child, around);
    if (loop && loop->parent && loop->parent->height <= loop->height)
        loop->parent->height = loop->height + 1;
}

void build_loop_forest(Analysis *analysis)
{
    size_t nest_count = 0;
    FOR_EACH_ITEM(item, analysis->unit->root->unit.items)
        if (item->kind != NODE_DECLARATION)
            visit(analysis, item, (Surroundings){.function_name = "", .nest_count = &nest_count});
}
