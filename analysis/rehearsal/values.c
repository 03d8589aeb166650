/* Sketches expressions. */
#include "analysis/body/reader.h"
#include "analysis/expression.h"
#include "analysis/loops/scope.h"
#include "analysis/rehearsal/sketcher.h"
#include "ast/fold.h"

static Sketch locate_sketch(Sketcher *sketcher, const Node *node);

static bool points(const Type *type)
{
    return type->kind == TYPE_POINTER || type->kind == TYPE_ARRAY;
}

static Sketch integer(const Figure *figure)
{
    return (Sketch){.figure = figure};
}

static const Figure *size_at(Sketch address)
{
    return address.pointee ? address.pointee->size : NULL;
}

static Sketch move_by_bytes(Sketcher *sketcher, Sketch pointer, TokenKind op, const Figure *bytes)
{
    pointer.figure = figure_binary(sketcher, op, pointer.figure, bytes, widest_integer());
    if (!bytes || is_track(bytes)) {
        pointer.moving |= pointer.still;
        pointer.still = 0;
    }
    return pointer;
}

static Sketch move(Sketcher *sketcher, Sketch pointer, TokenKind op, Sketch count, const Type *type)
{
    const Type *wide = widest_integer();
    return move_by_bytes(sketcher, pointer, op,
                         figure_binary(sketcher, TOKEN_STAR,
                                       figure_converted(sketcher, count.figure, type, wide),
                                       size_at(pointer), wide));
}

/* Only real addresses can be compared. */
static const Figure *compare_pointers(Sketcher *sketcher, TokenKind op, Sketch a, Sketch b)
{
    FOR_EACH(Root *const, root, sketcher->skeleton->roots)
        if ((roots_of(a) | roots_of(b)) & root_bit((*root)->number) &&
            ((*root)->number <= WILD_ROOT || (*root)->is_hidden || (*root)->has_rows))
            return NULL;
    const bool expected = sketcher->expects_agreement;
    sketcher->expects_agreement |= !a.moving && !b.moving;
    const Figure *outcome = figure_comparison(sketcher, op, a.figure, b.figure, true);
    sketcher->expects_agreement = expected;
    return outcome;
}

static Sketch null_pointer(Sketcher *sketcher)
{
    return integer(own_memory(sketcher).figure);
}

static Sketch convert_sketch(Sketcher *sketcher, Sketch value, const Type *from, const Type *to)
{
    if (to->kind == TYPE_BOOL && points(from))
        return integer(figure_converted(
            sketcher, compare_pointers(sketcher, TOKEN_NOT_EQUAL, value, null_pointer(sketcher)),
            type_basic(BASIC_INT), to));
    if (points(from) || points(to))
        return points(from) && points(to) ? value : unknown_value(to);
    return integer(figure_converted(sketcher, value.figure, from, to));
}

Sketch sketch_as(Sketcher *sketcher, const Node *node, const Type *type)
{
    return points(type) && is_null_constant(node)
               ? null_pointer(sketcher)
               : convert_sketch(sketcher, sketch_value(sketcher, node), node->type, type);
}

const Figure *sketch_truth(Sketcher *sketcher, const Node *node)
{
    const Node *bare = node_strip(node);
    const bool is_truth =
        (bare->kind == NODE_BINARY && (mirrored_relation(bare->op) || bare->op == TOKEN_EQUAL ||
                                       bare->op == TOKEN_AND || bare->op == TOKEN_OR)) ||
        (bare->kind == NODE_UNARY && bare->op == TOKEN_NOT);
    const Type *truth = type_basic(BASIC_INT), *boolean = type_basic(BASIC_BOOL);
    return is_truth ? sketch_value(sketcher, node).figure
                    : figure_converted(sketcher, sketch_as(sketcher, node, boolean).figure, boolean,
                                       truth);
}

/* `type` is that of the result. */
static Sketch operate(Sketcher *sketcher, TokenKind op, Sketch a, const Type *a_type, Sketch b,
                      const Type *b_type, const Type **type)
{
    const bool compares = mirrored_relation(op) || op == TOKEN_EQUAL;
    const bool shifts = op == TOKEN_SHIFT_LEFT || op == TOKEN_SHIFT_RIGHT;
    *type = points(a_type) ? a_type : b_type;
    if (points(a_type) && points(b_type))
        return integer(compares ? compare_pointers(sketcher, op, a, b) : NULL);
    if (points(*type))
        return compares         ? integer(NULL)
               : points(a_type) ? move(sketcher, a, op, b, b_type)
                                : move(sketcher, b, op, a, a_type);
    if (!type_is_integer(a_type) || !type_is_integer(b_type))
        return integer(NULL);
    *type = shifts ? type_promoted(a_type) : type_common(a_type, b_type);
    const Figure *left = figure_converted(sketcher, a.figure, a_type, *type),
                 *right = shifts ? b.figure : figure_converted(sketcher, b.figure, b_type, *type);
    return integer(compares ? figure_comparison(sketcher, op, left, right, (*type)->is_unsigned)
                            : figure_binary(sketcher, op, left, right, *type));
}

static Sketch sketch_binary(Sketcher *sketcher, const Node *node)
{
    const Node *left = node->binary.left, *right = node->binary.right;
    if (node->op == TOKEN_AND || node->op == TOKEN_OR)
        return sketch_choice(sketcher, node);
    const Sketch a = sketch_value(sketcher, left);
    if (node->op == TOKEN_COMMA)
        return sketch_value(sketcher, right);
    const bool is_null_test = points(left->type) && is_null_constant(right) &&
                              (node->op == TOKEN_EQUAL || node->op == TOKEN_NOT_EQUAL);
    const Type *right_type = is_null_test ? left->type : right->type, *type = NULL;
    const Sketch b = is_null_test ? null_pointer(sketcher) : sketch_value(sketcher, right);
    return operate(sketcher, node->op, a, left->type, b, right_type, &type);
}

static Sketch sketch_assignment(Sketcher *sketcher, const Node *node)
{
    const bool steps = node->kind != NODE_ASSIGN;
    const Node *target = node_strip(modified_operand(node)), *source = node->assign.value;
    const TokenKind op = !steps                        ? token_without_assign(node->op)
                         : node->op == TOKEN_INCREMENT ? TOKEN_PLUS
                                                       : TOKEN_MINUS;
    const Type *source_type = steps ? type_basic(BASIC_INT) : source->type, *type = NULL;
    Sketch value = steps ? integer(figure_number(sketcher, 1, source_type))
                   : op  ? sketch_value(sketcher, source)
                         : sketch_as(sketcher, source, target->type);
    Slot *slot = slot_of_variable(sketcher, target);
    if (!slot) {
        const Sketch address = locate_sketch(sketcher, target);
        if (op)
            touch_bytes(sketcher, target, address, size_at(address), false);
        touch_bytes(sketcher, target, address, size_at(address), true);
        return unknown_value(target->type);
    }
    Sketch old = slot_value(sketcher, slot);
    if (node->kind == NODE_POSTFIX)
        old = hold_value(sketcher, node, old, slot->type);
    if (op) {
        value = operate(sketcher, op, slot_value(sketcher, slot), slot->type, value, source_type,
                        &type);
        value = convert_sketch(sketcher, value, type, slot->type);
    }
    assign_slot(sketcher, slot, value);
    return node->kind == NODE_POSTFIX ? old : slot_value(sketcher, slot);
}

static Sketch part_at(Sketcher *sketcher, Sketch whole, bool is_known, int64_t offset,
                      const Type *type)
{
    if (!is_known || offset)
        whole = move_by_bytes(sketcher, whole, TOKEN_PLUS,
                              is_known ? figure_number(sketcher, offset, widest_integer()) : NULL);
    whole.pointee = layout_of_type(sketcher, type, is_known);
    return whole;
}

static Sketch locate_member(Sketcher *sketcher, const Node *node)
{
    const Node *base = node->member.base;
    const Field *field = node->field;
    const Sketch whole =
        node->op == TOKEN_DOT ? locate_sketch(sketcher, base) : sketch_value(sketcher, base);
    const bool is_known = field && !field->is_bit_field && !field->owner->enclosing &&
                          field->offset != UNKNOWN_SIZE &&
                          has_fixed_offsets(sketcher, field->owner);
    return part_at(sketcher, whole, is_known, is_known ? field->offset : 0, node->type);
}

static Sketch locate_element(Sketcher *sketcher, const Node *node)
{
    const Node *base = node->index.base, *subscript = node->index.subscript;
    const Sketch a = sketch_value(sketcher, base), b = sketch_value(sketcher, subscript);
    const Type *type = NULL;
    return points(base->type) || points(subscript->type)
               ? operate(sketcher, TOKEN_PLUS, a, base->type, b, subscript->type, &type)
               : (Sketch){.moving = root_bit(WILD_ROOT)};
}

static Sketch locate_sketch(Sketcher *sketcher, const Node *node)
{
    node = node_strip(node);
    if (variable_of(node))
        return locate_sketched_variable(sketcher, node);
    switch (node->kind) {
    case NODE_INDEX:
        return locate_element(sketcher, node);
    case NODE_MEMBER:
        return locate_member(sketcher, node);
    case NODE_DEREFERENCE:
        return sketch_value(sketcher, node->dereference.operand);
    case NODE_COMPLEX_PART:
        return part_at(sketcher, locate_sketch(sketcher, node->complex_part.operand),
                       node->complex_part.operand->type->kind == TYPE_COMPLEX,
                       node->keyword == KEYWORD_IMAG ? type_size(node->type) : 0, node->type);
    case NODE_COMPOUND_LITERAL:
        layout_of_type_name(sketcher, node->compound_literal.type_name);
        sketch_statement(sketcher, node->compound_literal.initializer);
        break;
    case NODE_STRING:
        break;
    default: /* a temporary, as in f().x */
        sketch_value(sketcher, node);
    }
    return own_memory(sketcher);
}

static Sketch sketch_lvalue(Sketcher *sketcher, const Node *node)
{
    if (node->type->kind != TYPE_ARRAY)
        return variable_of(node) ? read_sketched_variable(sketcher, node)
                                 : load_sketch(sketcher, node, locate_sketch(sketcher, node));
    Sketch first = locate_sketch(sketcher, node);
    first.pointee = first.pointee ? first.pointee->inner : NULL;
    return first;
}

static Sketch sketch_cast(Sketcher *sketcher, const Node *node)
{
    const Layout *layout = layout_of_type_name(sketcher, node->cast.type_name);
    Sketch value = sketch_as(sketcher, node->cast.operand, node->type);
    value.pointee = layout->inner;
    return value;
}

static Sketch sketch_size(Sketcher *sketcher, const Node *node)
{
    const Node *operand = node->size_of.operand;
    if (operand->kind != NODE_TYPE_NAME && !node_is_unevaluated_sizeof(node) &&
        !variable_of(operand))
        refuse_sketch_of(sketcher, node, "is not understood");
    const Layout *layout = operand->kind == NODE_TYPE_NAME ? layout_of_type_name(sketcher, operand)
                           : variable_of(operand) && operand->type->kind == TYPE_ARRAY
                               ? locate_sketch(sketcher, operand).pointee
                               : layout_of_type(sketcher, operand->type, false);
    return integer(node->keyword == KEYWORD_SIZEOF
                       ? figure_converted(sketcher, layout->size, widest_integer(), node->type)
                       : NULL);
}

static Sketch sketch_constant(Sketcher *sketcher, const Node *node)
{
    enum { LARGEST_WHOLE = 1 << 20 };
    int64_t number = 0;
    double real = 0;
    if (fits_slot(node->type) && fold_integer(node, &number) && number != INT64_MIN)
        return integer(figure_number(sketcher, number, node->type));
    const bool is_whole = node->type->kind == TYPE_FLOATING && fold_real(node, &real) &&
                          real >= 0 && real <= LARGEST_WHOLE && real == (int)real;
    return integer(is_whole ? figure_number(sketcher, (int)real, widest_integer()) : NULL);
}

/* A constant whose value is up to the build. */
static Sketch sketch_setting(Sketcher *sketcher, const Node *node, const Name *name,
                             bool is_visible)
{
    return integer(is_visible && fits_slot(node->type)
                       ? figure_given(sketcher, (Given){.text = name->text}, node->type)
                       : NULL);
}

static Sketch sketch_name(Sketcher *sketcher, const Node *node)
{
    const Symbol *symbol = node->symbol;
    if (variable_of(node))
        return sketch_lvalue(sketcher, node);
    if (!symbol || symbol->kind != SYMBOL_ENUMERATOR)
        return unknown_value(node->type);
    return enumerator_constancy(sketcher->file, symbol) <= CONSTANT_NAMED
               ? sketch_constant(sketcher, node)
               : sketch_setting(sketcher, node, symbol->name,
                                is_visible_at(sketcher->analysis, sketcher->loop, symbol));
}

static Sketch sketch_unary(Sketcher *sketcher, const Node *node)
{
    const Node *operand = node->unary.operand;
    const Figure *figure = node->op == TOKEN_NOT ? sketch_truth(sketcher, operand)
                                                 : sketch_as(sketcher, operand, node->type).figure;
    return integer(
        type_is_integer(node->type) ? figure_unary(sketcher, node->op, figure, node->type) : NULL);
}

Sketch sketch_value(Sketcher *sketcher, const Node *node)
{
    const Unit *unit = sketcher->file->unit;
    if (sketcher->budget-- <= 0)
        refuse_sketch(sketcher, "it is too large to be rehearsed");
    if (sketcher->why_not)
        return unknown_value(node->type);
    const NamedConstant *constant = unit_named_constant(unit, node);
    if (constant && constant->is_overridable)
        return sketch_setting(
            sketcher, node, constant->name,
            is_defined_at(sketcher->analysis, sketcher->loop, sketcher->file, node));
    switch (node->kind) {
    case NODE_PAREN:
        return sketch_value(sketcher, node->paren.inner);
    case NODE_GENERIC:
        if (node_strip(node) == node)
            break;
        return sketch_value(sketcher, node_strip(node));
    case NODE_NUMBER:
    case NODE_CHARACTER:
        constant = unit->input->tokens.items[node->tokens.begin].constant;
        return node->setting || (constant && constant->is_overridable)
                   ? integer(NULL)
                   : sketch_constant(sketcher, node);
    case NODE_IDENTIFIER:
        return sketch_name(sketcher, node);
    case NODE_INDEX:
    case NODE_MEMBER:
    case NODE_DEREFERENCE:
    case NODE_COMPLEX_PART:
    case NODE_COMPOUND_LITERAL:
    case NODE_STRING:
        return sketch_lvalue(sketcher, node);
    case NODE_ADDRESS:
        return locate_sketch(sketcher, node->address.operand);
    case NODE_UNARY:
        return sketch_unary(sketcher, node);
    case NODE_BINARY:
        return sketch_binary(sketcher, node);
    case NODE_ASSIGN:
    case NODE_PREFIX:
    case NODE_POSTFIX:
        return sketch_assignment(sketcher, node);
    case NODE_CONDITIONAL:
        return sketch_choice(sketcher, node);
    case NODE_CAST:
        return sketch_cast(sketcher, node);
    case NODE_SIZEOF:
        return sketch_size(sketcher, node);
    case NODE_CALL:
        return sketch_call(sketcher, node);
    case NODE_STATEMENT_EXPRESSION:
        sketch_statement(sketcher, node->statement_expression.block);
        return unknown_value(node->type);
    default:
        break;
    }
    refuse_sketch_of(sketcher, node, "is not understood");
    return unknown_value(node->type);
}
