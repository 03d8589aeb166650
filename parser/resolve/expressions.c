#include "parser/resolve/expressions.h"

#include "ast/fold.h"
#include "ast/literal.h"
#include "parser/resolve/builtins.h"
#include "parser/resolve/initializers.h"

/* Names and literals. */

static bool is_called(const Node *node)
{
    return node->parent->kind == NODE_CALL && node->parent->call.callee == node;
}

static const Type *identifier_type(Resolver *r, Node *node)
{
    node->symbol = scopes_find(&r->names, node->name);
    if (!node->symbol)
        node->symbol = name_table_get(&r->macros, node->name);
    if (!node->symbol) {
        const Symbol *linked = name_table_get(&r->linked, node->name);
        if (is_called(node) || is_builtin_name(node->name) || (linked && linked->is_implicit))
            node->symbol = implicit_function(r, node->name);
        else if (!is_lenient(r))
            resolve_error(r, node, "'%s' is undeclared", node->name->text);
    }
    return node->symbol ? node->symbol->type : type_unknown();
}

static const Name *setting_of(const Resolver *r, const Node *number)
{
    const NamedConstant *constant = r->unit->input->tokens.items[number->tokens.begin].constant;
    return constant && constant->is_overridable ? constant->name : NULL;
}

static const Type *literal_type(Resolver *r, const Node *node, Literal literal)
{
    if (!literal.type)
        resolve_error(r, node, "invalid constant %.40s", node->name->text);
    return literal.type ? literal.type : type_unknown();
}

/* Operands. */

static const Type *value_type(Resolver *r, const Node *node)
{
    return type_decayed(r->arena, node->type);
}

/* The bit-field whose value the expression has, if any. */
static const Field *bit_field_of(const Node *node)
{
    for (node = node_strip(node); node->kind != NODE_MEMBER; node = node_strip(node)) {
        if (node->kind == NODE_ASSIGN || node->kind == NODE_PREFIX || node->kind == NODE_POSTFIX)
            node = node->kids[0];
        else if (node->kind == NODE_BINARY && node->op == TOKEN_COMMA)
            node = node->binary.right;
        else
            return NULL;
    }
    return node->field && node->field->is_bit_field ? node->field : NULL;
}

static const Type *promoted_type(Resolver *r, const Node *node)
{
    const Field *field = bit_field_of(node);
    const Type *integer = type_basic(BASIC_INT);
    if (field && field->bit_width == UNKNOWN_SIZE)
        return type_unknown();
    if (!field || field->bit_width > integer->bits || field->type->rank == 0)
        return type_promoted(value_type(r, node));
    const bool needs_sign_bit = field->bit_width == integer->bits && field->type->is_unsigned;
    return needs_sign_bit ? type_basic(BASIC_UNSIGNED) : integer;
}

static bool is_address(const Type *type)
{
    return type->kind == TYPE_POINTER || type->kind == TYPE_ARRAY;
}

static const Type *pointee(const Type *type)
{
    if (type->kind == TYPE_FUNCTION)
        return type;
    return is_address(type) ? type->base : type_unknown();
}

/* Postfix operators. */

static const Type *index_type(Resolver *r, const Node *node)
{
    const Type *base = node->index.base->type;
    if (base->kind == TYPE_VECTOR)
        return type_qualified(r->arena, base->base, base->qualifiers);
    return pointee(is_address(base) ? base : node->index.subscript->type);
}

static const Type *call_type(Resolver *r, Node *node)
{
    const Type *generic = generic_call_type(r, node);
    const Type *function = pointee(node->call.callee->type);
    if (generic)
        return generic;
    return function->kind == TYPE_FUNCTION ? function->base : type_unknown();
}

/* `node` has the name of the member. */
static const Type *select_member(Resolver *r, Node *node, const Type *owner)
{
    if (owner->kind != TYPE_RECORD || !owner->record->definition || !owner->record->is_complete)
        return type_unknown();
    node->field = map_get(&owner->record->fields_by_name, node->name);
    if (!node->field) {
        if (!is_lenient(r))
            resolve_error(r, node, "there is no member named '%s'", node->name->text);
        return type_unknown();
    }
    unsigned qualifiers = owner->qualifiers;
    for (const Field *outer = node->field->owner->as_member; outer; outer = outer->owner->as_member)
        qualifiers |= outer->type->qualifiers;
    return type_qualified(r->arena, node->field->type, qualifiers);
}

static const Type *member_type(Resolver *r, Node *node)
{
    const Type *base = node->member.base->type;
    return select_member(r, node, node->op == TOKEN_ARROW ? pointee(base) : base);
}

static const Type *offsetof_type(Resolver *r, const Node *node)
{
    const Type *type = select_member(r, node->offset_of.member, node->offset_of.type_name->type);
    FOR_EACH_ITEM(step, node->offset_of.designators) {
        type = step->kind == NODE_FIELD_DESIGNATOR ? select_member(r, step, type) : pointee(type);
        step->type = type;
    }
    return type_pointer_sized(true);
}

/* Binary operators. */

/* A comparison of vectors gives a vector of masks. */
static const Type *truth_type(Resolver *r, const Type *left, const Type *right)
{
    const Type *vector = left->kind == TYPE_VECTOR ? left : right;
    if (vector->kind != TYPE_VECTOR)
        return type_basic(BASIC_INT);
    return type_vector(r->arena, type_integer_of_size(type_size(vector->base), false),
                       type_size(vector));
}

static const Type *additive_type(TokenKind op, const Type *left, const Type *right)
{
    if (left->kind == TYPE_POINTER && op == TOKEN_MINUS && !type_is_integer(right))
        return right->kind == TYPE_POINTER ? type_pointer_sized(false) : type_unknown();
    if (left->kind == TYPE_POINTER)
        return left;
    if (right->kind == TYPE_POINTER)
        return op == TOKEN_PLUS ? right : type_unknown();
    return type_common(left, right);
}

static const Type *binary_type(Resolver *r, const Node *node)
{
    if (node->op == TOKEN_COMMA)
        return value_type(r, node->binary.right);
    const Type *left = promoted_type(r, node->binary.left);
    const Type *right = promoted_type(r, node->binary.right);
    switch (node->op) {
    case TOKEN_PLUS:
    case TOKEN_MINUS:
        return additive_type(node->op, left, right);
    case TOKEN_SHIFT_LEFT:
    case TOKEN_SHIFT_RIGHT:
        return right->kind == TYPE_VECTOR && left->kind != TYPE_VECTOR ? right : left;
    case TOKEN_LESS:
    case TOKEN_GREATER:
    case TOKEN_LESS_EQUAL:
    case TOKEN_GREATER_EQUAL:
    case TOKEN_EQUAL:
    case TOKEN_NOT_EQUAL:
    case TOKEN_AND:
    case TOKEN_OR:
        return truth_type(r, left, right);
    default:
        return type_common(left, right);
    }
}

static const Type *modified_type(Resolver *r, const Node *target)
{
    const NodeKind kind = node_strip(target)->kind;
    const bool is_value = kind == NODE_NUMBER || kind == NODE_CHARACTER || kind == NODE_BINARY ||
                          kind == NODE_UNARY || kind == NODE_CONDITIONAL || kind == NODE_CAST;
    if (is_value && !is_lenient(r))
        resolve_error(r, target, "this expression cannot be assigned to");
    return type_unqualified(target->type);
}

/* The conditional operator. */

static bool is_null_pointer(const Node *node)
{
    int64_t value;
    node = node_strip(node);
    if (node->kind == NODE_IDENTIFIER)
        return node->symbol && node->symbol->has_value;
    return node->kind == NODE_CAST && node->type->base == type_basic(BASIC_VOID) &&
           fold_integer(node->cast.operand, &value) && value == 0;
}

static unsigned element_qualifiers(const Type *type)
{
    return innermost_element(type)->qualifiers & ~(unsigned)QUALIFIER_ATOMIC;
}

static const Type *common_pointer(Resolver *r, const Type *a, const Type *b)
{
    const Compatibility answer = type_compatibility(a->base, b->base);
    const Type *target = a->base->lacks_length ? b->base : a->base;
    if (answer != COMPATIBLE_YES)
        target = answer == COMPATIBLE_NO ? type_basic(BASIC_VOID) : type_unknown();
    const unsigned qualifiers = element_qualifiers(a->base) | element_qualifiers(b->base);
    return type_pointer(r->arena, type_qualified(r->arena, target, qualifiers));
}

static const Type *conditional_type(Resolver *r, const Node *node)
{
    const Node *first =
        node->conditional.then ? node->conditional.then : node->conditional.condition;
    const Node *second = node->conditional.otherwise;
    const Type *a = promoted_type(r, first), *b = promoted_type(r, second);
    if (a->kind == TYPE_UNKNOWN || b->kind == TYPE_UNKNOWN)
        return type_unknown();
    if (a->kind == TYPE_VOID || b->kind == TYPE_VOID)
        return type_basic(BASIC_VOID);
    if (a->kind == TYPE_POINTER && (b->kind != TYPE_POINTER || is_null_pointer(second)))
        return a;
    if (b->kind == TYPE_POINTER)
        return a->kind != TYPE_POINTER || is_null_pointer(first) ? b : common_pointer(r, a, b);
    return a->kind == TYPE_RECORD ? a : type_common(a, b);
}

/* Choices made at compile time. */

/* NULL if an unknown type leaves it open. */
static Node *choose_association(Resolver *r, const Node *node)
{
    const Type *control = value_type(r, node->generic.control);
    const Field *field = bit_field_of(node->generic.control);
    if (field && field->bit_width != control->bits) /* gcc and clang disagree */
        return NULL;
    Node *fallback = NULL;
    bool is_open = false;
    FOR_EACH_ITEM(association, node->generic.associations) {
        const Node *type_name = association->association.type_name;
        if (type_name->kind == NODE_KEYWORD) {
            fallback = association;
        } else if (!(type_name->type->qualifiers & ~(unsigned)QUALIFIER_MAY_ALIAS)) {
            const Compatibility answer = type_compatibility(control, type_name->type);
            if (answer == COMPATIBLE_YES)
                return association;
            is_open |= answer == COMPATIBLE_UNKNOWN;
        }
    }
    return is_open ? NULL : fallback;
}

static Node *choose_operand(Resolver *r, const Node *node)
{
    Node *first = node->generic.associations;
    int64_t condition;
    if (node->keyword == KEYWORD_GENERIC)
        return choose_association(r, node);
    if (node->keyword == KEYWORD_EXTENSION)
        return first;
    if (!fold_integer(node->generic.control, &condition))
        return NULL;
    return condition ? first : first->next;
}

static const Type *generic_type(Resolver *r, const Node *node)
{
    Node *chosen = choose_operand(r, node);
    if (!chosen)
        return type_unknown();
    chosen->is_chosen = true;
    return chosen->type;
}

/* The rest. */

static const Type *block_value_type(Resolver *r, const Node *block)
{
    const Node *last = NULL;
    FOR_EACH_CHILD(item, block) {
        const bool is_empty =
            item->kind == NODE_EXPRESSION_STATEMENT && !item->expression_statement.expression;
        if (!is_empty && item->kind != NODE_PRAGMA)
            last = item;
    }
    if (!last || last->kind != NODE_EXPRESSION_STATEMENT)
        return type_basic(BASIC_VOID);
    return value_type(r, last->expression_statement.expression);
}

static const Type *complex_part_type(Resolver *r, const Type *whole)
{
    return whole->kind == TYPE_COMPLEX ? type_qualified(r->arena, whole->base, whole->qualifiers)
                                       : whole;
}

const Type *type_of_expression(Resolver *r, Node *node)
{
    switch (node->kind) {
    case NODE_IDENTIFIER:
        return identifier_type(r, node);
    case NODE_NUMBER:
        node->setting = setting_of(r, node);
        return literal_type(r, node, literal_number(node->name->text));
    case NODE_CHARACTER:
        return literal_type(r, node, literal_character(node->name->text));
    case NODE_STRING:
        return literal_string_type(r->arena, node);
    case NODE_PAREN:
        return node->paren.inner->type;
    case NODE_INDEX:
        return index_type(r, node);
    case NODE_CALL:
        return call_type(r, node);
    case NODE_MEMBER:
        return member_type(r, node);
    case NODE_UNARY:
        return node->op == TOKEN_NOT ? type_basic(BASIC_INT)
                                     : promoted_type(r, node->unary.operand);
    case NODE_ADDRESS:
        return type_pointer(r->arena, node->address.operand->type);
    case NODE_DEREFERENCE:
        return pointee(node->dereference.operand->type);
    case NODE_PREFIX:
    case NODE_POSTFIX:
    case NODE_ASSIGN:
        return modified_type(r, node->kids[0]);
    case NODE_SIZEOF:
        return type_pointer_sized(true);
    case NODE_CAST:
        return type_unqualified(node->cast.type_name->type);
    case NODE_BINARY:
        return binary_type(r, node);
    case NODE_CONDITIONAL:
        return conditional_type(r, node);
    case NODE_COMPOUND_LITERAL:
        return initialized_type(r->arena, node->compound_literal.type_name->type,
                                node->compound_literal.initializer);
    case NODE_STATEMENT_EXPRESSION:
        return block_value_type(r, node->statement_expression.block);
    case NODE_GENERIC:
        return generic_type(r, node);
    case NODE_ASSOCIATION:
        return node->association.value->type;
    case NODE_COMPLEX_PART:
        return complex_part_type(r, node->complex_part.operand->type);
    case NODE_NEW:
        return type_pointer(r->arena, node->allocation.type_name->type);
    case NODE_LABEL_ADDRESS:
        return type_pointer(r->arena, type_basic(BASIC_VOID));
    case NODE_VA_ARG:
        return type_unqualified(node->next_argument.type_name->type);
    case NODE_CONVERT_VECTOR:
        return type_unqualified(node->convert_vector.type_name->type);
    case NODE_OFFSETOF:
        return offsetof_type(r, node);
    case NODE_TYPES_COMPATIBLE:
    case NODE_HAS_ATTRIBUTE:
        return type_basic(BASIC_INT);
    default:
        return type_unknown();
    }
}
