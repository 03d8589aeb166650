#include "ast/fold.h"

#include "ast/literal.h"

#include <float.h>

/* A constant of the type of the node that it came from. Integers are kept extended to 64 bits. */
typedef struct {
    const Type *type;
    uint64_t integer;
    long double real;
} Value;

static bool fold(const Node *node, Value *value);

static bool is_floating(const Type *type)
{
    return type->kind == TYPE_FLOATING;
}

static bool is_true(const Value *value)
{
    return is_floating(value->type) ? value->real != 0 : value->integer != 0;
}

static bool set_integer(Value *value, const Type *type, uint64_t integer)
{
    const int bits = type->kind == TYPE_POINTER ? 8 * (int)type_size(type) : type->bits;
    if ((!type_is_integer(type) && type->kind != TYPE_POINTER) || bits > 64)
        return false;
    const uint64_t mask = UINT64_MAX >> (64 - bits);
    const bool is_negative = !type->is_unsigned && (integer >> (bits - 1) & 1);
    *value = (Value){type, is_negative ? integer | ~mask : integer & mask, 0};
    return true;
}

static bool set_real(Value *value, const Type *type, long double real)
{
    if (type->rank == type_basic(BASIC_FLOAT)->rank && real <= FLT_MAX && real >= -FLT_MAX)
        real = (float)real;
    else if (type->rank == type_basic(BASIC_DOUBLE)->rank && real <= DBL_MAX && real >= -DBL_MAX)
        real = (double)real;
    else if (type->rank != type_basic(BASIC_LONG_DOUBLE)->rank)
        return false;
    *value = (Value){type, 0, real};
    return true;
}

static long double as_real(const Value *value)
{
    if (is_floating(value->type))
        return value->real;
    return value->type->is_unsigned ? (long double)value->integer
                                    : (long double)(int64_t)value->integer;
}

static bool truncate_real(Value *value, const Type *type)
{
    const long double real = value->real;
    if (!(real > -0x1p63L && real < 0x1p63L))
        return false;
    const uint64_t whole = (uint64_t)(int64_t)real;
    return set_integer(value, type, whole) && value->integer == whole &&
           (real > -1 || !type->is_unsigned);
}

static bool convert(Value *value, const Type *type)
{
    if (type->kind == TYPE_BOOL)
        return set_integer(value, type, is_true(value));
    if (is_floating(type))
        return set_real(value, type, as_real(value));
    if (is_floating(value->type))
        return truncate_real(value, type);
    return set_integer(value, type, value->integer);
}

static bool fold_as(const Node *node, const Type *type, Value *value)
{
    return fold(node, value) && convert(value, type);
}

static bool fold_literal(Literal literal, Value *value)
{
    if (!literal.has_value)
        return false;
    return is_floating(literal.type) ? set_real(value, literal.type, literal.real)
                                     : set_integer(value, literal.type, literal.integer);
}

static bool fold_unary(const Node *node, Value *value)
{
    if (node->op == TOKEN_NOT)
        return fold(node->unary.operand, value) && set_integer(value, node->type, !is_true(value));
    if (!fold_as(node->unary.operand, node->type, value))
        return false;
    if (node->op == TOKEN_PLUS)
        return true;
    if (is_floating(node->type))
        return node->op == TOKEN_MINUS && set_real(value, node->type, -value->real);
    return set_integer(value, node->type,
                       node->op == TOKEN_MINUS ? -value->integer : ~value->integer);
}

/* Negative, zero or positive. The two have one type. */
static int order(const Value *a, const Value *b)
{
    if (is_floating(a->type))
        return (a->real > b->real) - (a->real < b->real);
    const uint64_t bias = a->type->is_unsigned ? 0 : UINT64_C(1) << 63;
    return (a->integer + bias > b->integer + bias) - (a->integer + bias < b->integer + bias);
}

static bool divide(TokenKind op, Value *a, uint64_t divisor)
{
    if (divisor == 0)
        return false;
    if (a->type->is_unsigned)
        return set_integer(a, a->type,
                           op == TOKEN_SLASH ? a->integer / divisor : a->integer % divisor);
    const int64_t left = (int64_t)a->integer, right = (int64_t)divisor;
    if (left == INT64_MIN && right == -1)
        return false;
    return set_integer(a, a->type, (uint64_t)(op == TOKEN_SLASH ? left / right : left % right));
}

static bool shift(TokenKind op, Value *a, uint64_t count)
{
    if (count >= (uint64_t)a->type->bits)
        return false;
    if (op == TOKEN_SHIFT_LEFT)
        return set_integer(a, a->type, a->integer << count);
    const bool is_negative = !a->type->is_unsigned && (int64_t)a->integer < 0;
    return set_integer(a, a->type, is_negative ? ~(~a->integer >> count) : a->integer >> count);
}

static bool integer_arithmetic(TokenKind op, Value *a, uint64_t b)
{
    switch (op) {
    case TOKEN_PLUS:
        return set_integer(a, a->type, a->integer + b);
    case TOKEN_MINUS:
        return set_integer(a, a->type, a->integer - b);
    case TOKEN_STAR:
        return set_integer(a, a->type, a->integer * b);
    case TOKEN_AMPERSAND:
        return set_integer(a, a->type, a->integer & b);
    case TOKEN_BAR:
        return set_integer(a, a->type, a->integer | b);
    case TOKEN_CARET:
        return set_integer(a, a->type, a->integer ^ b);
    case TOKEN_SLASH:
    case TOKEN_PERCENT:
        return divide(op, a, b);
    default:
        return false;
    }
}

/* Doubles are computed as doubles: rounding twice could change the last bit. */
static bool real_arithmetic(TokenKind op, Value *a, long double b)
{
    if (a->type->rank > type_basic(BASIC_DOUBLE)->rank)
        return false;
    const double left = (double)a->real, right = (double)b;
    switch (op) {
    case TOKEN_PLUS:
        return set_real(a, a->type, left + right);
    case TOKEN_MINUS:
        return set_real(a, a->type, left - right);
    case TOKEN_STAR:
        return set_real(a, a->type, left * right);
    case TOKEN_SLASH:
        return right != 0 && set_real(a, a->type, left / right);
    default:
        return false;
    }
}

static bool fold_binary(const Node *node, Value *value)
{
    const TokenKind op = node->op;
    Value right;
    if (!fold(node->binary.left, value))
        return false;
    if (op == TOKEN_AND || op == TOKEN_OR) {
        const bool is_settled = is_true(value) == (op == TOKEN_OR);
        return (is_settled || fold(node->binary.right, value)) &&
               set_integer(value, node->type, is_true(value));
    }
    if (!fold(node->binary.right, &right))
        return false;
    if (op == TOKEN_SHIFT_LEFT || op == TOKEN_SHIFT_RIGHT)
        return type_is_integer(node->type) && convert(value, node->type) &&
               shift(op, value, right.integer);

    const Type *common = type_common(value->type, right.type);
    if (!convert(value, common) || !convert(&right, common))
        return false;
    switch (op) {
    case TOKEN_LESS:
        return set_integer(value, node->type, order(value, &right) < 0);
    case TOKEN_GREATER:
        return set_integer(value, node->type, order(value, &right) > 0);
    case TOKEN_LESS_EQUAL:
        return set_integer(value, node->type, order(value, &right) <= 0);
    case TOKEN_GREATER_EQUAL:
        return set_integer(value, node->type, order(value, &right) >= 0);
    case TOKEN_EQUAL:
        return set_integer(value, node->type, order(value, &right) == 0);
    case TOKEN_NOT_EQUAL:
        return set_integer(value, node->type, order(value, &right) != 0);
    default:
        return is_floating(common) ? real_arithmetic(op, value, right.real)
                                   : integer_arithmetic(op, value, right.integer);
    }
}

static bool fold_conditional(const Node *node, Value *value)
{
    if (!fold(node->conditional.condition, value))
        return false;
    const Node *arm = is_true(value) ? node->conditional.then : node->conditional.otherwise;
    return (!arm || fold(arm, value)) && convert(value, node->type);
}

static int64_t alignment_of(const Node *operand)
{
    const Node *object = node_strip(operand);
    if (object->kind == NODE_MEMBER && object->field)
        return object->field->alignment;
    if (object->kind == NODE_IDENTIFIER && object->symbol && object->symbol->alignment)
        return object->symbol->alignment;
    return type_alignment(operand->type);
}

static bool fold_sizeof(const Node *node, Value *value)
{
    const Node *operand = node->size_of.operand;
    const int64_t size =
        node->keyword == KEYWORD_ALIGNOF ? alignment_of(operand) : type_size(operand->type);
    return size != UNKNOWN_SIZE && set_integer(value, node->type, (uint64_t)size);
}

/* Offsets, for offsetof and for its older spelling, `&((T *)0)->member`. */

static bool add_field_offset(const Field *field, uint64_t *offset)
{
    if (!field)
        return false;
    for (; field; field = field->owner->as_member) {
        if (field->offset == UNKNOWN_SIZE)
            return false;
        *offset += (uint64_t)field->offset;
    }
    return true;
}

static bool add_element_offset(const Node *subscript, const Type *element, uint64_t *offset)
{
    int64_t index;
    if (type_size(element) == UNKNOWN_SIZE || !fold_integer(subscript, &index))
        return false;
    *offset += (uint64_t)index * (uint64_t)type_size(element);
    return true;
}

static bool fold_offsetof(const Node *node, Value *value)
{
    uint64_t offset = 0;
    if (!add_field_offset(node->offset_of.member->field, &offset))
        return false;
    FOR_EACH_ITEM(step, node->offset_of.designators) {
        const bool is_known =
            step->kind == NODE_FIELD_DESIGNATOR
                ? add_field_offset(step->field, &offset)
                : add_element_offset(step->index_designator.first, step->type, &offset);
        if (!is_known)
            return false;
    }
    return set_integer(value, node->type, offset);
}

static bool add_address(const Node *object, uint64_t *address)
{
    object = node_strip(object);
    if (object->kind == NODE_INDEX)
        return object->index.base->type->kind == TYPE_ARRAY &&
               add_element_offset(object->index.subscript, object->type, address) &&
               add_address(object->index.base, address);
    if (object->kind != NODE_MEMBER || !add_field_offset(object->field, address))
        return false;
    if (object->op == TOKEN_DOT)
        return add_address(object->member.base, address);
    Value pointer;
    if (!fold(object->member.base, &pointer))
        return false;
    *address += pointer.integer;
    return true;
}

static bool fold_address(const Node *node, Value *value)
{
    uint64_t address = 0;
    return add_address(node->address.operand, &address) && set_integer(value, node->type, address);
}

static bool fold_types_compatible(const Node *node, Value *value)
{
    const Compatibility answer =
        type_compatibility(node->types_compatible.left->type, node->types_compatible.right->type);
    return answer != COMPATIBLE_UNKNOWN && set_integer(value, node->type, answer == COMPATIBLE_YES);
}

static bool fold(const Node *node, Value *value)
{
    node = node_strip(node);
    switch (node->kind) {
    case NODE_NUMBER:
        return fold_literal(literal_number(node->name->text), value);
    case NODE_CHARACTER:
        return fold_literal(literal_character(node->name->text), value);
    case NODE_IDENTIFIER:
        return node->symbol && node->symbol->has_value &&
               set_integer(value, node->type, (uint64_t)node->symbol->value);
    case NODE_UNARY:
        return fold_unary(node, value);
    case NODE_BINARY:
        return fold_binary(node, value);
    case NODE_CONDITIONAL:
        return fold_conditional(node, value);
    case NODE_CAST:
        return fold_as(node->cast.operand, node->type, value);
    case NODE_SIZEOF:
        return fold_sizeof(node, value);
    case NODE_OFFSETOF:
        return fold_offsetof(node, value);
    case NODE_ADDRESS:
        return fold_address(node, value);
    case NODE_TYPES_COMPATIBLE:
        return fold_types_compatible(node, value);
    default:
        return false;
    }
}

bool fold_integer(const Node *node, int64_t *value)
{
    Value folded;
    if (!type_is_integer(node->type) || !fold(node, &folded))
        return false;
    *value = (int64_t)folded.integer;
    return true;
}

bool fold_real(const Node *node, double *value)
{
    Value folded;
    if (!type_is_real(node->type) || !fold_as(node, type_basic(BASIC_DOUBLE), &folded))
        return false;
    *value = (double)folded.real;
    return true;
}
