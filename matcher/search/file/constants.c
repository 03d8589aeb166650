#include "matcher/search/file/constants.h"

#include "ast/literal.h"
#include "support/checked.h"

#include <stdlib.h>
#include <string.h>

/* Of operators and variables together. What lies deeper has no value, so the stack is safe. */
enum { DEEPEST_FOLDING = 500 };

static const Constant no_constant;

bool is_literal(const Node *expression)
{
    if (expression->kind == NODE_UNARY && expression->op == TOKEN_MINUS)
        return expression->unary.operand->kind == NODE_NUMBER;
    return expression->kind == NODE_NUMBER || expression->kind == NODE_CHARACTER ||
           expression->kind == NODE_STRING;
}

bool constants_equal(const Constant *a, const Constant *b)
{
    return a && b && a->sort == b->sort && a->sort != CONSTANT_SOME_STRING &&
           a->integer == b->integer && a->real == b->real && a->contents == b->contents;
}

static const Constant *keep(Constants *constants, Constant constant)
{
    return arena_copy(constants->arena, &constant, sizeof constant);
}

static const Constant *integer(Constants *constants, int64_t value)
{
    return value == INT64_MIN ? NULL : keep(constants, (Constant){.integer = value});
}

static const Constant *real(Constants *constants, double value)
{
    return keep(constants, (Constant){CONSTANT_REAL, .real = value});
}

static bool is_whole(const Constant *constant)
{
    return constant->sort == CONSTANT_INTEGER || constant->sort == CONSTANT_CHARACTER;
}

static bool is_number(const Constant *constant)
{
    return constant && (is_whole(constant) || constant->sort == CONSTANT_REAL);
}

static bool is_string(const Constant *constant)
{
    return constant->sort == CONSTANT_STRING || constant->sort == CONSTANT_SOME_STRING;
}

static double as_real(const Constant *constant)
{
    return is_whole(constant) ? (double)constant->integer : constant->real;
}

/* Literals */

static const Constant *of_number(Constants *constants, const char *spelling)
{
    const Literal literal = literal_number(spelling);
    if (!literal.has_value)
        return NULL;
    if (!type_is_integer(literal.type)) /* read again as a double, so that 0.1f equals 0.1 */
        return real(constants,
                    strchr(spelling, '\'') ? (double)literal.real : strtod(spelling, NULL));
    const ConstantSort sort = literal.integer > INT64_MAX ? CONSTANT_LARGE : CONSTANT_INTEGER;
    return keep(constants, (Constant){sort, .integer = (int64_t)literal.integer});
}

static const Constant *of_character(Constants *constants, const char *spelling)
{
    const Literal literal = literal_character(spelling);
    const Constant constant = {CONSTANT_CHARACTER, .integer = (int64_t)literal.integer};
    return literal.has_value && constant.integer != INT64_MIN ? keep(constants, constant) : NULL;
}

static const Constant *of_string(Constants *constants, const Node *string)
{
    Text contents = text_new(constants->arena);
    FOR_EACH_ITEM(piece, string->string.pieces) {
        const char *text = piece->name->text, *end = text + piece->name->length - 1;
        const char *quote = text[0] == '<' ? text : strchr(text, '"');
        if (!quote || quote == end)
            return keep(constants, (Constant){.sort = CONSTANT_SOME_STRING});
        text_add_bytes(&contents, quote + 1, (size_t)(end - quote - 1));
    }
    Names *names = &constants->outline->unit->context->names;
    const Name *name = intern(names, contents.bytes, contents.length);
    return keep(constants, (Constant){CONSTANT_STRING, .contents = name, .string = string});
}

/* Operators. Integers are folded as in mathematics, whatever their type. */

static const Constant *of_unary(Constants *constants, TokenKind op, const Constant *operand)
{
    if (!is_number(operand) || op == TOKEN_NOT)
        return NULL;
    if (op == TOKEN_PLUS)
        return operand;
    if (!is_whole(operand))
        return op == TOKEN_MINUS ? real(constants, -operand->real) : NULL;
    return integer(constants, op == TOKEN_MINUS ? -operand->integer : ~operand->integer);
}

static const Constant *of_integers(Constants *constants, TokenKind op, int64_t a, int64_t b)
{
    const bool can_shift = a >= 0 && b >= 0 && b < 63;
    int64_t result;
    switch (op) {
    case TOKEN_PLUS:
    case TOKEN_MINUS:
        return checked_add(a, op == TOKEN_PLUS ? b : -b, &result) ? integer(constants, result)
                                                                  : NULL;
    case TOKEN_STAR:
        return checked_multiply(a, b, &result) ? integer(constants, result) : NULL;
    case TOKEN_SLASH:
    case TOKEN_PERCENT:
        return b ? integer(constants, op == TOKEN_SLASH ? a / b : a % b) : NULL;
    case TOKEN_SHIFT_LEFT:
        return can_shift ? of_integers(constants, TOKEN_STAR, a, INT64_C(1) << b) : NULL;
    case TOKEN_SHIFT_RIGHT:
        return can_shift ? integer(constants, a >> b) : NULL;
    case TOKEN_AMPERSAND:
        return integer(constants, a & b);
    case TOKEN_BAR:
        return integer(constants, a | b);
    case TOKEN_CARET:
        return integer(constants, a ^ b);
    default:
        return NULL;
    }
}

static const Constant *of_binary(Constants *constants, const Node *node)
{
    const Constant *right = constant_of(constants, node->binary.right);
    const Constant *left = is_number(right) ? constant_of(constants, node->binary.left) : NULL;
    if (!is_number(left))
        return NULL;
    if (is_whole(left) && is_whole(right))
        return of_integers(constants, node->op, left->integer, right->integer);
    const double a = as_real(left), b = as_real(right);
    if (node->op == TOKEN_PLUS || node->op == TOKEN_MINUS)
        return real(constants, node->op == TOKEN_PLUS ? a + b : a - b);
    if (node->op == TOKEN_STAR)
        return real(constants, a * b);
    return node->op == TOKEN_SLASH && b != 0 ? real(constants, a / b) : NULL;
}

static const Constant *converted(Constants *constants, const Constant *value, const Type *type)
{
    if (!value || !is_number(value))
        return value;
    if (type->kind == TYPE_FLOATING)
        return real(constants, as_real(value));
    if (!type_is_integer(type))
        return value;
    const bool is_cut = type->bits < 63 && magnitude(value->integer) >> type->bits;
    return is_whole(value) && !is_cut ? value : NULL;
}

/* What is known of a value that may be either. */
static const Constant *either(Constants *constants, const Constant *a, const Constant *b)
{
    if (constants_equal(a, b))
        return a;
    const bool are_strings = a && b && is_string(a) && is_string(b);
    return are_strings ? keep(constants, (Constant){.sort = CONSTANT_SOME_STRING}) : NULL;
}

static const Constant *of_name(Constants *constants, const Node *use)
{
    if (use->symbol->has_value)
        return integer(constants, use->symbol->value);
    const ReachingValues reaching = flow_reaching(&constants->flow, use);
    const Constant *value = reaching.count ? constant_of(constants, reaching.values[0]) : NULL;
    for (size_t i = 1; i < reaching.count && value; i++)
        value = either(constants, value, constant_of(constants, reaching.values[i]));
    return converted(constants, value, use->symbol->type);
}

static const Constant *evaluate(Constants *constants, const Node *node)
{
    switch (node->kind) {
    case NODE_NUMBER:
        return of_number(constants, node->name->text);
    case NODE_CHARACTER:
        return of_character(constants, node->name->text);
    case NODE_STRING:
        return of_string(constants, node);
    case NODE_IDENTIFIER:
        return of_name(constants, node);
    case NODE_UNARY:
        return of_unary(constants, node->op, constant_of(constants, node->unary.operand));
    case NODE_BINARY:
        return of_binary(constants, node);
    case NODE_CAST:
        return converted(constants, constant_of(constants, node->cast.operand), node->type);
    default:
        return either(constants, constant_of(constants, node->conditional.then),
                      constant_of(constants, node->conditional.otherwise));
    }
}

static bool may_be_constant(const Node *node)
{
    if (node->kind == NODE_IDENTIFIER)
        return node->symbol && node->symbol->kind != SYMBOL_FUNCTION;
    if (node->kind == NODE_CONDITIONAL)
        return node->conditional.then != NULL;
    return is_literal(node) || node->kind == NODE_UNARY || node->kind == NODE_BINARY ||
           node->kind == NODE_CAST;
}

/* In source order each value finds those before it known, so a long chain needs no depth. */
static void follow_assignments(Constants *constants)
{
    constants->flow = flow_new(constants->arena, constants->outline);
    FOR_EACH(const Node *, value, constants->flow.values)
        constant_of(constants, *value);
}

const Constant *constant_of(Constants *constants, const Node *expression)
{
    const Node *node = without_parentheses(expression);
    if (!may_be_constant(node) || constants->depth > DEEPEST_FOLDING)
        return NULL;
    if (!constants->flow.outline && !is_literal(node))
        follow_assignments(constants);
    if (!node->parent && !is_literal(node)) /* made up, so its address may be used again */
        return NULL;
    const Constant *value = map_get(&constants->known, node);
    if (value)
        return value == &no_constant ? NULL : value;
    map_set(constants->arena, &constants->known, node, &no_constant); /* it may depend on itself */
    constants->depth++;
    value = evaluate(constants, node);
    constants->depth--;
    if (value)
        map_set(constants->arena, &constants->known, node, value);
    return value;
}
