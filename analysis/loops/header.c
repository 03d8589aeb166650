#include "analysis/loops/header.h"

#include "analysis/expression.h"
#include "analysis/scalars/usage.h"

static bool is_parenthesized(const Node *node)
{
    return node_strip(node) != node;
}

/* index = index + step, index = step + index, or index = index - step */
static bool read_assigned_step(const Node *value, Header *header)
{
    const Node *sum = node_strip(value);
    if (!is_binary(sum, TOKEN_PLUS) && !is_binary(sum, TOKEN_MINUS))
        return false;
    const bool is_left = variable_of(sum->binary.left) == header->index;
    if (!is_left && (sum->op == TOKEN_MINUS || variable_of(sum->binary.right) != header->index))
        return false;
    header->step = is_left ? sum->binary.right : sum->binary.left;
    header->subtracts = sum->op == TOKEN_MINUS;
    header->has_parentheses |=
        sum != value || is_parenthesized(is_left ? sum->binary.left : sum->binary.right);
    return true;
}

static bool read_step(const Node *written, Header *header)
{
    const Node *step = node_strip(written);
    if (is_binary(step, TOKEN_COMMA)) {
        header->has_more_steps = true;
        return read_step(step->binary.left, header) || read_step(step->binary.right, header);
    }
    const Node *target = step ? modified_operand(step) : NULL;
    if (!target || variable_of(target) != header->index)
        return false;
    header->has_parentheses |= step != written || is_parenthesized(target);
    header->subtracts = step->op == TOKEN_DECREMENT || step->op == TOKEN_MINUS_ASSIGN;
    if (step->kind != NODE_ASSIGN)
        return true;
    if (step->op == TOKEN_ASSIGN)
        return read_assigned_step(step->assign.value, header);
    header->step = step->assign.value;
    return step->op == TOKEN_PLUS_ASSIGN || step->op == TOKEN_MINUS_ASSIGN;
}

static bool read_comparison(const Node *loop, const Node *index, TokenKind relation,
                            const Node *bound, Header *header)
{
    Header trial = {.index = variable_of(index),
                    .index_use = node_strip(index),
                    .relation = relation,
                    .bound = bound,
                    .has_parentheses = is_parenthesized(index)};
    if (!trial.index || !read_step(loop->for_loop.step, &trial))
        return false;
    *header = trial;
    return true;
}

static bool read_condition(const Node *loop, const Node *written, Header *header)
{
    const Node *condition = node_strip(written);
    if (!condition || condition->kind != NODE_BINARY)
        return false;
    const Node *left = condition->binary.left, *right = condition->binary.right;
    if (condition->op == TOKEN_AND) {
        const bool found =
            read_condition(loop, left, header) || read_condition(loop, right, header);
        header->has_more_conditions = true;
        return found;
    }
    const TokenKind mirrored = mirrored_relation(condition->op);
    if (mirrored == TOKEN_NONE || !(read_comparison(loop, left, condition->op, right, header) ||
                                    read_comparison(loop, right, mirrored, left, header)))
        return false;
    header->has_parentheses |= condition != written;
    return true;
}

static void read_start(const Node *init, Header *header)
{
    if (init && init->kind == NODE_DECLARATION) {
        const Node *first = init->declaration.declarators;
        const Node *value = first ? first->init_declarator.initializer : NULL;
        if (value && !first->next && first->symbol == header->index &&
            value->kind != NODE_INITIALIZER_LIST)
            header->start = value;
    } else if (init && init->kind == NODE_EXPRESSION_STATEMENT) {
        const Node *written = init->expression_statement.expression, *set = node_strip(written);
        if (is_plain_assignment(set) && variable_of(set->assign.target) == header->index) {
            header->start = set->assign.value;
            header->has_parentheses |= set != written || is_parenthesized(set->assign.target);
        }
    }
}

static bool is_countable(const Type *type)
{
    return type->kind == TYPE_INTEGER && type->bits <= 64 && type->bits == 8 * type_size(type);
}

const char *read_header(const Analysis *analysis, const Node *loop, Header *header)
{
    if (loop->kind != NODE_FOR)
        return "it is not a counted 'for' loop";
    Header found = {0};
    if (!read_condition(loop, loop->for_loop.condition, &found))
        return "its header does not compare a variable, alone, with a bound, and add a step to it";
    const char *name = found.index->name->text;
    if (!is_countable(found.index->type) || found.index->type->is_enum)
        return format_string(analysis->arena, "its index '%s' is not a plain integer", name);
    if (!type_is_integer(found.bound->type) || (found.step && !type_is_integer(found.step->type)))
        return "its bound or step is not known to be an integer";
    const TokenRange repeated = {loop->for_loop.condition->tokens.begin, loop->tokens.end};
    if (count_writes(analysis, found.index, repeated) != 1)
        return format_string(analysis->arena, "its index '%s' is changed inside it", name);
    read_start(loop->for_loop.init, &found);
    *header = found;
    return NULL;
}
