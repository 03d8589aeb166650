#include "analysis/normal/statements/update.h"

#include "analysis/expression.h"
#include "analysis/library.h"
#include "analysis/normal/build.h"

bool is_same_lvalue(const NormalNest *nest, const Node *a, const Node *b)
{
    if (variable_of(a))
        return variable_of(a) == variable_of(b);
    const Place *first = normal_place(nest, a), *second = normal_place(nest, b);
    return first && second && place_equal(first, second);
}

static TokenKind compound_operator(const Node *operation)
{
    return is_binary(operation, TOKEN_PLUS)    ? TOKEN_PLUS_ASSIGN
           : is_binary(operation, TOKEN_MINUS) ? TOKEN_MINUS_ASSIGN
           : is_binary(operation, TOKEN_STAR)  ? TOKEN_STAR_ASSIGN
                                               : TOKEN_NONE;
}

NormalStatement canonical_statement(Arena *arena, const NormalNest *nest, NormalStatement statement)
{
    const Node *operation = node_strip(statement.value);
    const TokenKind op = compound_operator(operation);
    if (statement.op == TOKEN_ASSIGN && op != TOKEN_NONE) {
        Node *left = operation->binary.left, *right = operation->binary.right;
        const bool is_left = is_same_lvalue(nest, statement.target, left);
        if (is_left ||
            (op != TOKEN_MINUS_ASSIGN && is_same_lvalue(nest, statement.target, right))) {
            statement.op = op;
            statement.value = is_left ? right : left;
        }
    }
    /* The negation of an integer may overflow, or wrap round in too narrow a type. */
    if (statement.op == TOKEN_MINUS_ASSIGN && statement.value->type->kind == TYPE_FLOATING) {
        statement.op = TOKEN_PLUS_ASSIGN;
        statement.value = build_negation(arena, statement.value);
    }
    return statement;
}

bool can_be_reordered(const NormalNest *nest, const NormalStatement *statement)
{
    const Place *target = normal_place(nest, statement->target);
    int repeats = 0;
    for (const Range *range = statement->range; range; range = range->parent)
        if (!place_mentions(target, range) && (++repeats > 1 || !range->counts_up))
            return true;
    return false;
}

static bool reads_lvalue(const NormalNest *nest, const Node *node, const Node *lvalue)
{
    FOR_EACH_CHILD(child, node)
        if (reads_lvalue(nest, child, lvalue))
            return true;
    return is_same_lvalue(nest, lvalue, node);
}

/* The one of the two that is not the target, if it is a candidate for the target's place. */
static const Node *rival_of(const NormalNest *nest, const Node *target, const Node *a,
                            const Node *b)
{
    const Node *rival = is_same_lvalue(nest, target, a)   ? b
                        : is_same_lvalue(nest, target, b) ? a
                                                          : NULL;
    return rival && type_same(rival->type, target->type) && !reads_lvalue(nest, rival, target)
               ? rival
               : NULL;
}

static bool keeps_extreme(const NormalNest *nest, const Node *target, const Node *value)
{
    const Node *first = value->kind == NODE_CALL ? value->call.arguments : NULL;
    if (first && first->next && calls_family(value, "fmin fmax"))
        return type_same(value->type, target->type) && rival_of(nest, target, first, first->next);
    const Node *lesser = NULL, *greater = NULL;
    if (value->kind != NODE_CONDITIONAL || !value->conditional.then ||
        !read_ordering(node_strip(value->conditional.condition), &lesser, &greater))
        return false;
    const Node *otherwise = value->conditional.otherwise;
    const Node *compared = rival_of(nest, target, lesser, greater),
               *chosen = rival_of(nest, target, value->conditional.then, otherwise);
    /* In `m > x ? m : x`, a NaN wipes out all that came before it. */
    return compared && chosen && node_equal(compared, chosen) &&
           (chosen != otherwise || type_is_integer(target->type));
}

bool is_reduction(const NormalNest *nest, const NormalStatement *statement)
{
    const Type *target = statement->target->type;
    switch (statement->op) {
    case TOKEN_ASSIGN:
        return keeps_extreme(nest, statement->target, node_strip(statement->value));
    case TOKEN_PLUS_ASSIGN:
    case TOKEN_MINUS_ASSIGN:
    case TOKEN_STAR_ASSIGN:
    case TOKEN_AMPERSAND_ASSIGN:
    case TOKEN_BAR_ASSIGN:
    case TOKEN_CARET_ASSIGN:
        /* An integer that adds fractions drops some at each step. */
        return !reads_lvalue(nest, statement->value, statement->target) &&
               (target->kind == TYPE_FLOATING || target->kind == TYPE_COMPLEX ||
                (target->kind == TYPE_INTEGER && type_is_integer(statement->value->type)));
    default:
        return false;
    }
}

bool share_a_reduction(const NormalNest *nest, const NormalStatement *a, const NormalStatement *b)
{
    if (a->op != b->op || a->op == TOKEN_ASSIGN || !is_same_lvalue(nest, a->target, b->target) ||
        !is_reduction(nest, a) || !is_reduction(nest, b))
        return false;
    for (const Range *range = a->range; range; range = range->parent)
        if (range_encloses(range, b->range) &&
            !place_mentions(normal_place(nest, a->target), range))
            return true;
    return false;
}
