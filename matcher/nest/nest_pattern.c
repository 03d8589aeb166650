#include "matcher/nest/nest_pattern.h"

#include "analysis/expression.h"

static const Name *metavariable(const Node *node)
{
    node = node_strip(node);
    return node && node->kind == NODE_IDENTIFIER && node->name->text[0] == '$' ? node->name : NULL;
}

static const Node *expression_of(const Node *statement)
{
    return statement && statement->kind == NODE_EXPRESSION_STATEMENT
               ? node_strip(statement->expression_statement.expression)
               : NULL;
}

static bool is_index(const NestPattern *pattern, const Name *name)
{
    for (int i = 0; i < pattern->loop_count; i++)
        if (pattern->loops[i].index == name)
            return true;
    return false;
}

static bool is_array(const NestPattern *pattern, const Name *name)
{
    for (int i = 0; i < pattern->array_count; i++)
        if (pattern->arrays[i].name == name)
            return true;
    return false;
}

static bool is_bound(const NestPattern *pattern, const Node *node)
{
    return node->kind == NODE_NUMBER ||
           (metavariable(node) && !is_index(pattern, metavariable(node)));
}

static bool read_loop(const Node *node, NestPattern *pattern)
{
    const Node *init = expression_of(node->for_loop.init),
               *test = node_strip(node->for_loop.condition);
    const Node *step = node_strip(node->for_loop.step);
    if (!is_plain_assignment(init) || !is_binary(test, TOKEN_LESS) || !step ||
        step->op != TOKEN_INCREMENT)
        return false;
    const LoopPattern loop = {metavariable(init->assign.target), init->assign.value,
                              test->binary.right};
    if (!loop.index || is_index(pattern, loop.index) ||
        metavariable(test->binary.left) != loop.index ||
        metavariable(modified_operand(step)) != loop.index ||
        pattern->loop_count == MAX_PATTERN_LOOPS)
        return false;
    pattern->loops[pattern->loop_count++] = loop;
    return is_bound(pattern, loop.start) && is_bound(pattern, loop.end);
}

static bool read_array(const Node *node, NestPattern *pattern)
{
    ArrayPattern array = {0};
    for (node = node_strip(node); node->kind == NODE_INDEX && array.rank < MAX_PATTERN_LOOPS;
         node = node_strip(node->index.base)) {
        array.indices[array.rank] = metavariable(node->index.subscript);
        if (!is_index(pattern, array.indices[array.rank++]))
            return false;
    }
    array.name = metavariable(node);
    if (!array.name || !array.rank || is_array(pattern, array.name) ||
        is_index(pattern, array.name) || pattern->array_count == MAX_PATTERN_ARRAYS)
        return false;
    pattern->arrays[pattern->array_count++] = array;
    return true;
}

static bool read_factors(const Node *node, NestPattern *pattern)
{
    node = node_strip(node);
    if (is_binary(node, TOKEN_STAR))
        return read_factors(node->binary.left, pattern) &&
               read_factors(node->binary.right, pattern);
    if (!metavariable(node))
        return read_array(node, pattern);
    const bool is_first = !pattern->scale;
    pattern->scale = metavariable(node);
    return is_first && !is_index(pattern, pattern->scale);
}

static const Node *sole_statement(const Node *node)
{
    while (node->kind == NODE_BLOCK && node->block.items && !node->block.items->next)
        node = node->block.items;
    return node;
}

const char *read_nest_pattern(const Node *root, NestPattern *pattern)
{
    *pattern = (NestPattern){0};
    for (root = sole_statement(root); root->kind == NODE_FOR;
         root = sole_statement(root->for_loop.body))
        if (!read_loop(root, pattern))
            return "a kernel's pattern has up to five loops, each as in 'for ($I = $_; $I < $_; "
                   "$I++)'";
    const Node *assignment = expression_of(root);
    if (!pattern->loop_count || !assignment || assignment->kind != NODE_ASSIGN)
        return "a kernel's pattern must be a nest of 'for' loops round one assignment";
    pattern->op = assignment->op;
    if (!read_array(assignment->assign.target, pattern) ||
        !read_factors(assignment->assign.value, pattern) || is_array(pattern, pattern->scale))
        return "a kernel's pattern must assign to an array element a product of other arrays' "
               "elements and at most one scale";
    return NULL;
}

ArgumentPattern read_argument_pattern(const NestPattern *pattern, const Node *argument)
{
    if (metavariable(argument) && metavariable(argument) == pattern->scale)
        return (ArgumentPattern){ARGUMENT_SCALE, pattern->scale, NULL};
    if (argument->kind != NODE_CALL || !argument->call.arguments)
        return (ArgumentPattern){0};
    const Name *function = argument->call.callee->name;
    const Node *first = argument->call.arguments, *second = first->next;
    const Name *subject = metavariable(first), *index = metavariable(second);
    if (name_is(function, "count") && !second && is_index(pattern, subject))
        return (ArgumentPattern){ARGUMENT_COUNT, subject, NULL};
    if (name_is(function, "start") && !second && is_array(pattern, subject))
        return (ArgumentPattern){ARGUMENT_START, subject, NULL};
    if (name_is(function, "stride") && second && !second->next && is_array(pattern, subject) &&
        is_index(pattern, index))
        return (ArgumentPattern){ARGUMENT_STRIDE, subject, index};
    return (ArgumentPattern){0};
}
