#include "matcher/nest/typing.h"

#include "analysis/expression.h"
#include "ast/fold.h"
#include "ast/print.h"

typedef struct {
    const NormalNest *nest;
    const Type *element;
    const Type *computed; /* the same, promoted */
} Typing;

static bool gives_truth(const Form *form)
{
    return form->kind == FORM_OPERATION &&
           (form->op == TOKEN_AND || form->op == TOKEN_OR || form->op == TOKEN_NOT ||
            form->op == TOKEN_EQUAL || mirrored_relation(form->op) != TOKEN_NONE);
}

static bool is_absorbed(const Typing *typing, const Type *type)
{
    return type_is_real(type) && type_same(type_common(typing->computed, type), typing->computed);
}

/* As in `x * 0.5` for a float x, which only rounds differently. */
static bool is_wider_float(const Typing *typing, const Form *form)
{
    return !form->is_rigid && typing->element->kind == TYPE_FLOATING &&
           form->node->type->kind == TYPE_FLOATING && !is_absorbed(typing, form->node->type);
}

/* As the 0.0 in `x > 0.0` for a float x. */
static bool converts_exactly(const Typing *typing, const Node *node)
{
    double value = 0;
    node = node_strip(node);
    return typing->element->kind == TYPE_FLOATING && node->kind == NODE_NUMBER && !node->setting &&
           fold_real(node, &value) && value < 0x1p24 && value == (double)(float)value &&
           type_size(node->type) <= (int64_t)sizeof value;
}

/* A lane of a vector has the whole vector for its place, and a bit-field is narrower than its type.
 */
static bool is_whole_element(const Typing *typing, const Node *node)
{
    const Place *place = map_get(&typing->nest->place_of_node, node);
    return type_same(node->type, typing->element) &&
           (!place ||
            (type_same(place->type, node->type) && !(place->field && place->field->is_bit_field)));
}

static bool has_fitting_type(const Typing *typing, const Form *form)
{
    const Type *type = form->node->type;
    switch (form->kind) {
    case FORM_ELEMENT:
        return is_whole_element(typing, form->node);
    case FORM_INDEX:
        return is_absorbed(typing, type);
    case FORM_VALUE:
        return is_absorbed(typing, type) || is_wider_float(typing, form) ||
               converts_exactly(typing, form->node);
    default:
        return gives_truth(form) || type_same(type, typing->computed) ||
               is_wider_float(typing, form);
    }
}

/* In `i < n` nothing is converted to the elements' type, though a kernel's $N would be. */
static bool compares_in_other_type(const Typing *typing, const Form *form)
{
    if (!gives_truth(form) || form->op == TOKEN_AND || form->op == TOKEN_OR)
        return false;
    bool are_all_truths = true;
    FOR_EACH(const SignedForm, operand, form->operands) {
        if (type_same(type_promoted(operand->form->node->type), typing->computed))
            return false;
        are_all_truths &= gives_truth(operand->form);
    }
    return !are_all_truths;
}

static const Form *find_stray(const Typing *typing, const Form *form)
{
    FOR_EACH(const SignedForm, operand, form->operands) {
        const Form *stray = find_stray(typing, operand->form);
        if (stray)
            return stray;
    }
    return has_fitting_type(typing, form) && !compares_in_other_type(typing, form) ? NULL : form;
}

/* A macro whose type, in another build, would be that of the whole expression. */
static const Name *setting_in(const Node *node)
{
    const Name *setting = node->setting;
    if (node->kind == NODE_BINARY || node->kind == NODE_UNARY || node->kind == NODE_PAREN ||
        node->kind == NODE_CONDITIONAL)
        FOR_EACH_CHILD(child, node)
            setting = setting ? setting : setting_in(child);
    return setting;
}

/* -DSCALE=0.1 would take the arithmetic into double, but not the kernel's. */
static const Name *find_untyped_setting(const Typing *typing, const Form *form)
{
    const bool matters = type_is_integer(typing->element) ||
                         (form->is_rigid && !is_absorbed(typing, type_basic(BASIC_DOUBLE)));
    const Name *setting = form->kind == FORM_VALUE && matters ? setting_in(form->node) : NULL;
    FOR_EACH(const SignedForm, operand, form->operands)
        setting = setting ? setting : find_untyped_setting(typing, operand->form);
    return setting;
}

const char *find_stray_type(const Unit *unit, const NestMatch *match, const Form *value)
{
    const Node *target = node_strip(match->statement->target);
    Arena *arena = unit->context->arena;
    if (!target->type->name || !type_is_real(target->type) || target->type->kind == TYPE_BOOL)
        return format_string(arena, "'%s' is not a real number", print_excerpt(unit, target));
    const Typing typing = {match->nest, target->type, type_promoted(target->type)};
    if (!is_whole_element(&typing, target))
        return format_string(arena, "'%s' is only part of an element", print_excerpt(unit, target));
    const Form *stray = find_stray(&typing, value);
    const Name *setting = find_untyped_setting(&typing, value);
    if (!stray)
        return setting
                   ? format_string(arena,
                                   "another build may give '%s' another type; a cast would fix it",
                                   setting->text)
                   : NULL;
    /* The whole of `x += e` is no node of the statement. */
    const Node *node = stray->node->kind == NODE_BINARY && !stray->node->binary.left
                           ? match->statement->value
                           : stray->node;
    return format_string(arena, "'%s' is not computed in %s, the type of the result",
                         print_excerpt(unit, node), target->type->name);
}
