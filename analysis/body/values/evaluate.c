/* Evaluates expressions symbolically, in the order that C does. */
#include "analysis/body/reader.h"

#include "analysis/calls/call.h"
#include "analysis/expression.h"
#include "analysis/scalars/usage.h"
#include "ast/print.h"

/* In operations, for the cost model. An addition or a load is 1. */
enum { DIVISION_WORK = 6 };

static const Value literal = {.is_invariant = true, .constancy = CONSTANT_LITERAL};

static bool is_floating(const Type *type)
{
    return type->kind == TYPE_FLOATING || type->kind == TYPE_COMPLEX ||
           (type->kind == TYPE_VECTOR && is_floating(type->base));
}

/* Comparing or subtracting addresses shows where memory lies, unless both are in one array. */
static void note_compared_addresses(Reader *reader, const Node *node, Value left, Value right)
{
    const Node *left_node = node->binary.left, *right_node = node->binary.right;
    if (type_is_real(left_node->type) || type_is_real(right_node->type) ||
        is_null_constant(left_node) || is_null_constant(right_node) ||
        (left.place && right.place && base_equal(left.place->base, right.place->base)))
        return;
    note_leak(reader, left_node, left);
    note_leak(reader, right_node, right);
}

static Value operate(Reader *reader, TokenKind op, const Type *left_type, Value left,
                     const Type *right_type, Value right)
{
    Body *body = reader->body;
    Value result = compute(reader, op, left, left_type, right, right_type);
    const bool divides = op == TOKEN_SLASH || op == TOKEN_PERCENT;
    if (divides && !is_floating(left_type) && !is_floating(right_type)) {
        int64_t divisor = 0;
        result.may_trap |=
            !poly_is_constant(poly_fold(reader->arena, right.poly, CONSTANT_NAMED), &divisor) ||
            divisor <= 0;
        body->is_straight &= result.is_invariant;
    }
    if (!result.is_invariant && !poly_follows_indices(result.poly) && !result.place) {
        reader->range->work += divides ? DIVISION_WORK : 1;
        body->computes = true;
    }
    return result;
}

Value apply_binary(Reader *reader, const Node *node, Value left, Value right)
{
    note_compared_addresses(reader, node, left, right);
    return operate(reader, node->op, node->binary.left->type, left, node->binary.right->type,
                   right);
}

static Value evaluate_binary(Reader *reader, const Node *node)
{
    const Node *left_node = node->binary.left, *right_node = node->binary.right;
    const Value left = value_of(reader, left_node);
    if (node->op == TOKEN_AND || node->op == TOKEN_OR)
        return join_values(reader, left, optional_value_of(reader, right_node));
    Value right = value_of(reader, right_node);
    if (node->op != TOKEN_COMMA)
        return apply_binary(reader, node, left, right);
    right.is_invariant = false;
    return right;
}

static Value evaluate_unary(Reader *reader, const Node *node)
{
    const Node *operand = node->unary.operand;
    const Value value = value_of(reader, operand);
    Value zero = literal;
    zero.poly = poly_constant(reader->arena, 0);
    if (node->op != TOKEN_PLUS && node->op != TOKEN_MINUS)
        return join_values(reader, value, literal);
    return compute(reader, node->op, zero, node->type, value, operand->type);
}

static const Type *result_type(const Type *left, TokenKind op, const Type *right)
{
    if (!type_is_real(left) || !type_is_real(right))
        return left;
    return op == TOKEN_SHIFT_LEFT || op == TOKEN_SHIFT_RIGHT ? type_promoted(left)
                                                             : type_common(left, right);
}

/* An assignment of any kind, ++ or -- */
static Value evaluate_modification(Reader *reader, const Node *node)
{
    const Node *target = modified_operand(node);
    const bool assigns = node->kind == NODE_ASSIGN;
    Value value = assigns ? value_of(reader, node->assign.value)
                          : (Value){.poly = poly_constant(reader->arena, 1)};
    const Type *type = assigns ? node->assign.value->type : type_basic(BASIC_INT);
    const Value location = locate(reader, target);
    Value old = {0};
    if (!is_plain_assignment(node)) {
        const TokenKind op = assigns                       ? token_without_assign(node->op)
                             : node->op == TOKEN_INCREMENT ? TOKEN_PLUS
                                                           : TOKEN_MINUS;
        old = load(reader, target, location);
        old.is_invariant = false;
        old.source = NULL;
        value = operate(reader, op, target->type, old, type, value);
        type = result_type(target->type, op, type);
    }
    value = convert(reader, value, type, target->type);
    store(reader, target, location, value);
    if (node->kind == NODE_POSTFIX)
        return old;
    value.is_invariant = false;
    return variable_of(target) ? value : (Value){0}; /* a bit-field keeps only part of it */
}

static Value evaluate_conditional(Reader *reader, const Node *node)
{
    const Node *condition = node->conditional.condition, *otherwise = node->conditional.otherwise;
    reader->range->work++;
    if (node->conditional.then)
        return read_choice(reader, condition, node->conditional.then, otherwise, node->type);
    const Value first = value_of(reader, condition);
    return join_values(reader, first, optional_value_of(reader, otherwise));
}

bool names_only_outer_things(const Reader *reader, const Node *node)
{
    if (node->kind == NODE_IDENTIFIER)
        return node->symbol &&
               (reader->frame || !is_declared_in(node->symbol, reader->body->tokens));
    FOR_EACH_CHILD(child, node)
        if (!names_only_outer_things(reader, child))
            return false;
    return true;
}

static Value evaluate_sizeof(Reader *reader, const Node *node)
{
    const Node *operand = node->size_of.operand;
    if (node_is_unevaluated_sizeof(node))
        return (Value){.is_invariant = read_type(reader, node), .constancy = CONSTANT_DERIVED};
    if (operand->kind == NODE_TYPE_NAME)
        read_type(reader, operand);
    else
        value_of(reader, operand);
    return (Value){0};
}

static Value evaluate_name(Reader *reader, const Node *node)
{
    if (!node->symbol)
        obstruct(reader, node, "'%s' is not declared in any header that was found",
                 node->name->text);
    else if (node->symbol->kind == SYMBOL_ENUMERATOR)
        return (Value){.is_invariant = true,
                       .constancy = enumerator_constancy(reader->file, node->symbol)};
    return (Value){0};
}

static Value evaluate_stripped(Reader *reader, const Node *node)
{
    if (is_lvalue(node))
        return load(reader, node, locate(reader, node));
    switch (node->kind) {
    case NODE_IDENTIFIER:
        return evaluate_name(reader, node);
    case NODE_NUMBER:
    case NODE_CHARACTER: {
        const NamedConstant *owner =
            reader->file->unit->input->tokens.items[node->tokens.begin].constant;
        return owner && owner->is_overridable ? (Value){0} : literal;
    }
    case NODE_UNARY:
        return evaluate_unary(reader, node);
    case NODE_BINARY:
        return evaluate_binary(reader, node);
    case NODE_ASSIGN:
    case NODE_PREFIX:
    case NODE_POSTFIX:
        return evaluate_modification(reader, node);
    case NODE_CONDITIONAL:
        return evaluate_conditional(reader, node);
    case NODE_CALL:
        return evaluate_call(reader, node);
    case NODE_SIZEOF:
        return evaluate_sizeof(reader, node);
    case NODE_OFFSETOF:
        FOR_EACH_CHILD(child, node)
            read_type(reader, child);
        return (Value){0};
    case NODE_CONVERT_VECTOR:
        value_of(reader, node->convert_vector.operand);
        return (Value){0};
    case NODE_TYPES_COMPATIBLE:
        return (Value){0};
    case NODE_ADDRESS:
        return node->address.operand->type->kind == TYPE_FUNCTION
                   ? (Value){0}
                   : take_address(reader, node->address.operand);
    case NODE_CAST: {
        const bool is_invariant_type = read_type(reader, node->cast.type_name);
        const Node *operand = node->cast.operand;
        Value value = value_of(reader, operand);
        if (node->type->kind != TYPE_POINTER && node->type->kind != TYPE_VOID)
            note_leak(reader, operand, value);
        value = convert(reader, value, operand->type, node->type);
        /* Two variable-length array types are compatible whatever their sizes. */
        if (value.place && !value.place->is_vague && node->type->base->kind != TYPE_VOID &&
            (type_has_variable_size(node->type->base) || type_has_variable_size(value.place->type)))
            value.place = place_somewhere(reader->arena, value.place->base);
        value.is_invariant &= is_invariant_type;
        return value;
    }
    case NODE_STATEMENT_EXPRESSION:
        reader->body->is_straight = false;
        read_statement(reader, node->statement_expression.block);
        return (Value){0};
    case NODE_INITIALIZER_LIST:
        FOR_EACH_ITEM(item, node->initializer_list.items) {
            const Node *part = item->kind == NODE_DESIGNATED ? item->designated.value : item;
            note_leak(reader, part, value_of(reader, part));
        }
        return (Value){0};
    default:
        obstruct(reader, node, "'%s' is not understood", print_excerpt(reader->file->unit, node));
        return (Value){0};
    }
}

const Node *constant_layer(const Reader *reader, const Node *node)
{
    while (!unit_named_constant(reader->file->unit, node)) {
        if (node->kind != NODE_PAREN)
            return NULL;
        node = node->paren.inner;
    }
    return node;
}

Value value_of(Reader *reader, const Node *node)
{
    if (node && reader->known->budget-- <= 0)
        obstruct(reader, NULL, "its function is too large to be analysed in full");
    if (!node || reader->body->obstacle)
        return (Value){0};
    if (node->kind == NODE_INITIALIZER_LIST)
        return evaluate_stripped(reader, node);
    if (is_floating(node->type) && !reader->body->float_operation)
        reader->body->float_operation = node;
    const Node *constant = constant_layer(reader, node);
    if (constant)
        return name_constant(reader, constant);
    const Value value = evaluate_stripped(reader, node_strip(node));
    if (node->type->kind == TYPE_UNKNOWN)
        obstruct(reader, node, "the type of '%s' is not known",
                 print_excerpt(reader->file->unit, node));
    return reader->body->obstacle ? (Value){0} : give_name(reader, node, value);
}
