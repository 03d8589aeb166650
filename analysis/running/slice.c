/* Finds the first pass: the part of the body that decides what is added, and to which sum.
 * It starts from the update, and takes in whatever sets a variable that it uses or decides whether
 * it runs, until nothing more is missing. The order of statements is ignored. */
#include "analysis/expression.h"
#include "analysis/running/finder.h"

typedef struct {
    const Finder *finder;
    RunningSum *sum;
    Map needed; /* variables */
    bool has_grown;
    const char *why_not;
} Slicer;

static void add(Slicer *slicer, Map *set, const void *member)
{
    slicer->has_grown |= !map_get(set, member);
    map_set(slicer->finder->analysis->arena, set, member, member);
}

static bool is_sum(const RunningSum *sum, const Node *node)
{
    return is_mentioned_sum(sum, node) || node == sum->previous ||
           (sum->variable && node->kind == NODE_IDENTIFIER && node->symbol == sum->variable);
}

/* Within the update, the sum's own mentions are known to be only added to. */
static void take(Slicer *slicer, const Node *node, bool is_in_update)
{
    if (!node)
        return;
    if (is_sum(slicer->sum, node)) {
        if (!is_in_update)
            slicer->why_not = "what it adds depends on the sum so far";
        return;
    }
    if (node->kind == NODE_STATEMENT_EXPRESSION || node_defines_type(node) ||
        (modified_operand(node) && !variable_holding(modified_operand(node))))
        slicer->why_not = "a statement that the sum depends on does more than set variables";
    add(slicer, &slicer->sum->first_pass, node);
    if (node->kind == NODE_IDENTIFIER && node->symbol)
        add(slicer, &slicer->needed, node->symbol);
    if ((node->kind == NODE_IDENTIFIER || node->kind == NODE_TYPEDEF_NAME) && node->symbol &&
        node->symbol->kind != SYMBOL_VARIABLE &&
        is_declared_in(node->symbol, slicer->finder->loop->node->tokens))
        slicer->why_not = "the sum depends on a type or constant that the loop declares";
    FOR_EACH_CHILD(child, node)
        take(slicer, child, is_in_update);
}

static bool is_wanted(const Slicer *slicer, const Node *node)
{
    const Node *target = modified_operand(node);
    const Symbol *set = target                               ? variable_holding(target)
                        : node->kind == NODE_INIT_DECLARATOR ? node->symbol
                                                             : NULL;
    if ((set && map_get(&slicer->needed, set)) || node_defines_type(node))
        return true;
    if ((node->kind == NODE_BREAK || node->kind == NODE_CONTINUE) &&
        map_get(&slicer->sum->first_pass, jump_target(node)))
        return true;
    FOR_EACH_CHILD(child, node)
        if (is_wanted(slicer, child))
            return true;
    return false;
}

static bool holds_update(const Slicer *slicer, const Node *node)
{
    FOR_EACH_UPDATE(each, slicer->sum)
        if (node->tokens.begin <= each->update->tokens.begin &&
            each->update->tokens.end <= node->tokens.end)
            return true;
    return false;
}

static void take_declaration(Slicer *slicer, const Node *declaration)
{
    FOR_EACH_ITEM(specifier, declaration->declaration.specifiers)
        if (is_wanted(slicer, declaration))
            take(slicer, specifier, false);
    FOR_EACH_ITEM(declarator, declaration->declaration.declarators)
        if (is_wanted(slicer, declarator))
            take(slicer, declarator, false);
}

static void visit(Slicer *slicer, const Node *statement);

/* All that is no statement is its condition, or its header. */
static void take_control(Slicer *slicer, const Node *control)
{
    add(slicer, &slicer->sum->first_pass, control);
    FOR_EACH_CHILD(part, control) {
        const bool is_first_clause = control->kind == NODE_FOR && part == control->for_loop.init;
        if (node_is_expression(part) || (is_first_clause && control != slicer->finder->loop->node))
            take(slicer, part, false);
        else if (!is_first_clause)
            visit(slicer, part);
    }
}

static void visit(Slicer *slicer, const Node *statement)
{
    const bool is_needed = is_wanted(slicer, statement);
    if (!is_needed && !holds_update(slicer, statement))
        return;
    switch (statement->kind) {
    case NODE_BLOCK:
    case NODE_IF:
    case NODE_FOR:
    case NODE_WHILE:
        take_control(slicer, statement);
        break;
    case NODE_DECLARATION:
        add(slicer, &slicer->sum->first_pass, statement);
        take_declaration(slicer, statement);
        break;
    case NODE_EXPRESSION_STATEMENT:
    case NODE_BREAK:
    case NODE_CONTINUE:
        if (is_needed)
            take(slicer, statement, false);
        break;
    default:
        slicer->why_not = "the sum depends on a 'switch', a 'do' loop or a directive";
    }
}

const char *find_first_pass(const Finder *finder)
{
    RunningSum *sum = finder->sum;
    Slicer slicer = {.finder = finder, .sum = sum, .has_grown = true};
    FOR_EACH_UPDATE(each, sum) {
        if (each->entry)
            take(&slicer, each->entry->index.subscript, false);
        if (!each->step && each->update->kind == NODE_ASSIGN)
            take(&slicer, each->update->assign.value, true);
    }
    if (sum->previous && !is_plain_assignment(sum->update))
        take(&slicer, sum->total, true);
    while (slicer.has_grown && !slicer.why_not) {
        slicer.has_grown = false;
        take_control(&slicer, finder->loop->node);
    }
    return slicer.why_not;
}
