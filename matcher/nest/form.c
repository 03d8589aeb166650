#include "matcher/nest/form.h"

#include "analysis/expression.h"

typedef struct {
    bool is_conditional, is_rigid;
} Surroundings;

static SignedForm read_form(const FormReader *reader, const Node *written, Surroundings around);

static Form *new_form(const FormReader *reader, FormKind kind, const Node *node,
                      Surroundings around)
{
    const Form form = {kind, node, node->op, .is_conditional = around.is_conditional,
                       .is_rigid = around.is_rigid};
    return arena_copy(reader->arena, &form, sizeof form);
}

/* In x * (i * j), the inner product is one of integers. */
static bool has_same_arithmetic(const FormReader *reader, const Form *outer, const Form *inner)
{
    if (!reader->element)
        return true;
    const Type *type = inner->node->type;
    return type_same(type, outer->node->type) ||
           (type->kind == TYPE_FLOATING && type->rank >= reader->element->rank);
}

static void add_operand(const FormReader *reader, Form *list, SignedForm operand, bool *is_negated)
{
    if (list->kind == FORM_PRODUCT) {
        *is_negated ^= operand.is_negated;
        operand.is_negated = false;
    }
    if (list->is_rigid || operand.form->kind != list->kind ||
        !has_same_arithmetic(reader, list, operand.form)) {
        VEC_PUSH(reader->arena, list->operands, operand);
        return;
    }
    FOR_EACH(const SignedForm, inner, operand.form->operands)
        VEC_PUSH(reader->arena, list->operands,
                 (SignedForm){inner->form, inner->is_negated != operand.is_negated});
}

/* A last bit may decide a comparison, or what a function such as floor() gives. */
static bool magnifies_rounding(const Node *node, TokenKind op)
{
    return node->kind != NODE_CONDITIONAL && op != TOKEN_PLUS && op != TOKEN_MINUS &&
           op != TOKEN_STAR && op != TOKEN_SLASH;
}

static SignedForm read_binary(const FormReader *reader, const Node *node, TokenKind op,
                              const Node *const sides[2], Surroundings around)
{
    const FormKind kind = op == TOKEN_STAR                        ? FORM_PRODUCT
                          : op == TOKEN_PLUS || op == TOKEN_MINUS ? FORM_SUM
                                                                  : FORM_OPERATION;
    Form *form = new_form(reader, kind, node, around);
    around.is_rigid |= magnifies_rounding(node, op);
    const SignedForm left = read_form(reader, sides[0], around);
    around.is_conditional |= op == TOKEN_AND || op == TOKEN_OR;
    SignedForm right = read_form(reader, sides[1], around);
    right.is_negated ^= op == TOKEN_MINUS;

    bool is_negated = false;
    const bool is_mirrored = op == TOKEN_GREATER || op == TOKEN_GREATER_EQUAL;
    form->op = is_mirrored ? mirrored_relation(op) : op;
    if (kind == FORM_OPERATION) {
        VEC_PUSH(reader->arena, form->operands, is_mirrored ? right : left);
        VEC_PUSH(reader->arena, form->operands, is_mirrored ? left : right);
    } else {
        add_operand(reader, form, left, &is_negated);
        add_operand(reader, form, right, &is_negated);
    }
    return (SignedForm){form, is_negated};
}

static SignedForm read_operation(const FormReader *reader, const Node *node, Surroundings around)
{
    Form *form = new_form(reader, FORM_OPERATION, node, around);
    FOR_EACH_CHILD(child, node) {
        if (!node_is_expression(child) || (node->kind == NODE_CALL && child == node->call.callee))
            continue;
        const bool is_arm = node->kind == NODE_CONDITIONAL && child != node->conditional.condition;
        const Surroundings inside = {around.is_conditional || is_arm, around.is_rigid || !is_arm};
        const SignedForm operand = read_form(reader, child, inside);
        VEC_PUSH(reader->arena, form->operands, operand);
    }
    return (SignedForm){form, false};
}

static bool is_idle_cast(const FormReader *reader, const Node *node)
{
    if (node->kind != NODE_CAST || !reader->element)
        return false;
    return type_same(node->type, node->cast.operand->type) ||
           (node->type->kind == TYPE_FLOATING && type_same(node->type, reader->element) &&
            reader->leaf_kind(node_strip(node->cast.operand), reader->closure) == FORM_INDEX);
}

/* Before anything converts it, -u wraps round in the unsigned type of u, and -i is never -0.0. */
static bool is_plain_negation(const FormReader *reader, const Node *node, Surroundings around)
{
    if (node->kind != NODE_UNARY || node->op != TOKEN_MINUS)
        return false;
    if (!reader->element || type_same(node->type, reader->element))
        return true;
    const bool loses_sign =
        around.is_rigid && type_is_integer(node->type) && !type_is_integer(reader->element);
    return !node->type->is_unsigned && !loses_sign;
}

static SignedForm read_form(const FormReader *reader, const Node *written, Surroundings around)
{
    const Node *node = node_strip(written);
    const FormKind kind = reader->leaf_kind(node, reader->closure);
    if (kind != FORM_OPERATION)
        return (SignedForm){new_form(reader, kind, kind == FORM_VALUE ? written : node, around),
                            false};
    if (is_idle_cast(reader, node))
        return read_form(reader, node->cast.operand, around);
    if (is_plain_negation(reader, node, around)) {
        const SignedForm inner = read_form(reader, node->unary.operand, around);
        return (SignedForm){inner.form, !inner.is_negated};
    }
    if (node->kind != NODE_BINARY)
        return read_operation(reader, node, around);
    return read_binary(reader, node, node->op,
                       (const Node *[]){node->binary.left, node->binary.right}, around);
}

SignedForm form_of_assignment(const FormReader *reader, const Node *target, TokenKind op,
                              const Node *value)
{
    const Surroundings around = {.is_rigid = !reader->may_regroup};
    if (op == TOKEN_ASSIGN)
        return read_form(reader, value, around);
    Node *whole = node_new(reader->arena, NODE_BINARY, NULL, NULL, NULL, NULL);
    whole->op = token_without_assign(op);
    if (reader->element)
        whole->type = type_common(target->type, value->type);
    return read_binary(reader, whole, whole->op, (const Node *[]){target, value}, around);
}
