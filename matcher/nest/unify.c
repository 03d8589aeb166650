#include "matcher/nest/unify.h"

#include "analysis/expression.h"
#include "analysis/library.h"
#include "ast/fold.h"
#include "ast/literal.h"
#include "ast/print.h"

enum { MAX_OPERANDS = 64 }; /* one bit each in Goal.taken */

/* What is still to be fitted, as a list on the stack. Among the operands of a sum or product, the
 * pattern's before `position` have been fitted to those that are `taken`. */
typedef struct Goal Goal;
struct Goal {
    SignedForm pattern, code;
    size_t position;
    uint64_t taken;
    const Goal *next;
};

static bool solve(Unifier *u, const Goal *goal);

const Range *range_indexed_by(const NestMatch *match, const Node *node)
{
    /* An index that the normal form made up is cast to the type of the user's. */
    const bool is_cast = node->kind == NODE_CAST;
    const Symbol *variable = variable_of(is_cast ? node->cast.operand : node);
    for (const Range *range = match->statement->range; range; range = range->parent)
        if (variable && variable == normal_index(match->nest, range) &&
            (!is_cast || type_same(node->type, range->index[FIRST]->type)))
            return range;
    return NULL;
}

static bool solve_with(Unifier *u, NestBinding binding, const Goal *next)
{
    VEC_PUSH(u->analysis->arena, u->match.bindings, binding);
    if (solve(u, next))
        return true;
    u->match.bindings.count--;
    return false;
}

static bool can_miss(const Unifier *u)
{
    return u->allows_miss && !u->match.miss;
}

static bool solve_despite(Unifier *u, const Name *name, const Node *code, const char *failing,
                          const Goal *next)
{
    if (!can_miss(u))
        return false;
    u->match.miss = format_string(u->analysis->arena, "%s would be '%s', which %s", name->text,
                                  print_excerpt(u->analysis->unit, code), failing);
    if (solve(u, next))
        return true;
    u->match.miss = NULL;
    return false;
}

static bool same_value(const BoundInvariant *a, const BoundInvariant *b)
{
    if (a->parts.count != b->parts.count || a->is_negated != b->is_negated ||
        (a->is_sum != b->is_sum && a->parts.count != 1))
        return false;
    for (size_t i = 0; i < a->parts.count; i++)
        if (a->parts.items[i].is_negated != b->parts.items[i].is_negated ||
            !node_equal(a->parts.items[i].form->node, b->parts.items[i].form->node))
            return false;
    return true;
}

static bool bind_value(Unifier *u, const Name *name, BoundInvariant value, const Goal *next)
{
    const NestBinding *earlier = nest_binding(&u->match, name);
    return earlier ? same_value(&earlier->value, &value) && solve(u, next)
                   : solve_with(u, (NestBinding){name, NEST_VALUE, .value = value}, next);
}

/* In this build and every other. */
static bool fixed_number(const Node *node, double *value)
{
    node = node_strip(node);
    if (node->kind == NODE_UNARY && node->op == TOKEN_MINUS &&
        fixed_number(node->unary.operand, value) && !node->type->is_unsigned) {
        *value = -*value;
        return true;
    }
    return node->kind == NODE_NUMBER && !node->setting && fold_real(node, value);
}

static bool fits_number(const Unifier *u, SignedForm pattern, SignedForm code)
{
    const Literal wanted = literal_number(node_strip(pattern.form->node)->name->text);
    double value = 0;
    if (!wanted.has_value || code.form->kind != FORM_VALUE ||
        !fixed_number(code.form->node, &value))
        return false;
    const double size = type_is_integer(wanted.type) ? (double)wanted.integer : (double)wanted.real;
    /* 2.0 would take integer elements into floating point. */
    if (!type_is_integer(wanted.type) && type_is_integer(u->match.statement->target->type))
        return false;
    /* Beyond 2^53, different integers would pass for equal. */
    if (type_is_integer(code.form->node->type) && size >= 0x1p53)
        return false;
    return (pattern.is_negated == code.is_negated ? value : -value) == size;
}

/* A metavariable that took a whole computation would make every nest a near miss. */
static bool could_be_meant_as_value(const Form *code)
{
    if (code->kind == FORM_SUM || code->kind == FORM_PRODUCT)
        FOR_EACH(const SignedForm, operand, code->operands)
            if (operand->form->kind == FORM_ELEMENT || !could_be_meant_as_value(operand->form))
                return false;
    return true;
}

static bool solve_value(Unifier *u, const Goal *goal)
{
    const Name *name = metavariable_of(goal->pattern.form->node);
    const Form *code = goal->code.form;
    if (!name)
        return fits_number(u, goal->pattern, goal->code) && solve(u, goal->next);
    if (code->kind != FORM_VALUE)
        return could_be_meant_as_value(code) &&
               solve_despite(u, name, code->node, "is not loop-invariant", goal->next);
    BoundInvariant value = {.is_negated = goal->pattern.is_negated != goal->code.is_negated};
    VEC_PUSH(u->analysis->arena, value.parts, (SignedForm){code, false});
    return bind_value(u, name, value, goal->next);
}

typedef enum { SHAPE_OTHER, SHAPE_AFFINE, SHAPE_NOT_AFFINE } Shape;

/* Does the element move with just the indices that the pattern gives it? */
static Shape compare_shape(const Unifier *u, const ArrayPattern *array, const Place *element)
{
    bool is_affine = place_follows_indices(element) && !element->is_vague;
    for (int loop = 0; loop < u->match.pattern->loop_count && is_affine; loop++) {
        const Atom *index = nest_range(&u->match, loop)->index[FIRST];
        bool moves = false;
        for (const Place *step = element; step->outer; step = step->outer)
            moves |= !step->field && poly_mentions(step->index, index);
        if (moves != array_follows_loop(array, loop))
            return SHAPE_OTHER;
    }
    for (int i = 0; i < array->rank && is_affine; i++) {
        const Atom *index = nest_range(&u->match, array->loops[i])->index[FIRST];
        for (const Place *step = element; step->outer; step = step->outer)
            is_affine &= step->field || poly_is_invariant(poly_coefficient(u->analysis->arena,
                                                                           step->index, index));
    }
    return is_affine ? SHAPE_AFFINE : SHAPE_NOT_AFFINE;
}

static bool same_element(const NestBinding *a, const NestBinding *b)
{
    return a->element && b->element ? place_equal(a->element, b->element)
                                    : !a->element && !b->element && node_equal(a->node, b->node);
}

static bool bind_array(Unifier *u, const ElementPattern *wanted, const Node *node, const Goal *next)
{
    const ArrayPattern *array = wanted->array;
    const Place *place = map_get(&u->match.nest->place_of_node, node);
    const Shape shape = place         ? compare_shape(u, array, place)
                        : array->rank ? SHAPE_OTHER
                                      : SHAPE_AFFINE;
    if (shape != SHAPE_AFFINE)
        return shape == SHAPE_NOT_AFFINE && array->rank &&
               solve_despite(u, array->name, node, "is not affine in the indices", next);
    const NestBinding binding = {
        array->name, NEST_ARRAY, .node = node,
        .element = place ? nest_shifted(u->analysis->arena, &u->match, place, &wanted->offsets, -1)
                         : NULL};
    const NestBinding *earlier = nest_binding(&u->match, array->name);
    return earlier ? same_element(earlier, &binding) && solve(u, next)
                   : solve_with(u, binding, next);
}

/* The plain metavariable that takes what the other operands leave; else the number of operands. */
static size_t find_absorber(const Form *list)
{
    for (size_t i = 0; i < list->operands.count; i++) {
        const Form *operand = list->operands.items[i].form;
        if (operand->kind == FORM_VALUE && metavariable_of(operand->node))
            return i;
    }
    return list->operands.count;
}

/* The code as a list of the pattern's kind, which may have one item. A sum's sign goes to each. */
static size_t operand_count(const Goal *goal)
{
    return goal->code.form->kind == goal->pattern.form->kind ? goal->code.form->operands.count : 1;
}

static SignedForm operand_at(const Goal *goal, size_t i)
{
    const Form *code = goal->code.form;
    SignedForm operand = code->kind == goal->pattern.form->kind ? code->operands.items[i]
                                                                : (SignedForm){code, false};
    if (goal->pattern.form->kind == FORM_SUM)
        operand.is_negated ^= goal->pattern.is_negated != goal->code.is_negated;
    return operand;
}

static bool solve_remainder(Unifier *u, const Goal *goal)
{
    const Form *pattern = goal->pattern.form;
    const size_t absorber = find_absorber(pattern);
    const bool has_absorber = absorber < pattern->operands.count;
    BoundInvariant value = {.is_sum = pattern->kind == FORM_SUM};
    value.is_negated = !value.is_sum && goal->pattern.is_negated != goal->code.is_negated;
    const Form *varying = NULL;
    for (size_t i = 0; i < operand_count(goal); i++) {
        SignedForm part = operand_at(goal, i);
        if (goal->taken >> i & 1)
            continue;
        if (!has_absorber || varying)
            return false;
        part.is_negated ^= pattern->operands.items[absorber].is_negated;
        varying = part.form->kind == FORM_VALUE ? NULL : part.form;
        VEC_PUSH(u->analysis->arena, value.parts, part);
    }
    if (!has_absorber)
        return !value.is_negated && solve(u, goal->next);
    const Name *name = metavariable_of(pattern->operands.items[absorber].form->node);
    /* An absent term is passed as -0.0, which changes nothing when added, but does if subtracted.
     */
    if (!value.parts.count && pattern->is_rigid && pattern->operands.items[absorber].is_negated)
        return false;
    if (varying)
        return could_be_meant_as_value(varying) &&
               solve_despite(u, name, varying->node, "is not loop-invariant", goal->next);
    return bind_value(u, name, value, goal->next);
}

static bool solve_list(Unifier *u, const Goal *goal)
{
    const Form *pattern = goal->pattern.form;
    const size_t position = goal->position + (goal->position == find_absorber(pattern));
    /* -(a + b) and -a - b differ in the sign of a zero. */
    if (operand_count(goal) > MAX_OPERANDS ||
        (pattern->kind == FORM_SUM && pattern->is_rigid && operand_count(goal) > 1 &&
         goal->pattern.is_negated != goal->code.is_negated))
        return false;
    if (position >= pattern->operands.count)
        return solve_remainder(u, goal);
    for (size_t i = 0; i < operand_count(goal); i++) {
        const uint64_t bit = UINT64_C(1) << i;
        const Goal rest = {goal->pattern, goal->code, position + 1, goal->taken | bit, goal->next};
        const Goal first = {pattern->operands.items[position], operand_at(goal, i), .next = &rest};
        if (!(goal->taken & bit) && solve(u, &first))
            return true;
    }
    return false;
}

/* Operands from `position` on, in their order or its reverse. */
static bool solve_operands(Unifier *u, const Goal *goal, size_t position, bool is_reversed,
                           const Goal *next)
{
    const SignedForms *pattern = &goal->pattern.form->operands, *code = &goal->code.form->operands;
    if (position == pattern->count)
        return solve(u, next);
    const size_t i = pattern->count - 1 - position;
    const Goal pair = {pattern->items[i], code->items[is_reversed ? position : i], .next = next};
    return solve_operands(u, goal, position + 1, is_reversed, &pair);
}

static bool commutes(TokenKind op)
{
    return op == TOKEN_EQUAL || op == TOKEN_NOT_EQUAL || op == TOKEN_AMPERSAND || op == TOKEN_BAR ||
           op == TOKEN_CARET;
}

static bool solve_call(Unifier *u, const Goal *goal)
{
    const Node *wanted = goal->pattern.form->node->call.callee, *call = goal->code.form->node;
    if (!metavariable_of(wanted))
        return calls_family(call, wanted->name->text) &&
               solve_operands(u, goal, 0, false, goal->next);
    const Node *callee = node_strip(call->call.callee);
    const NestBinding *earlier = nest_binding(&u->match, wanted->name);
    if (earlier)
        return node_equal(earlier->node, callee) && solve_operands(u, goal, 0, false, goal->next);
    VEC_PUSH(u->analysis->arena, u->match.bindings,
             (NestBinding){wanted->name, NEST_FUNCTION, .node = callee});
    if (solve_operands(u, goal, 0, false, goal->next))
        return true;
    u->match.bindings.count--;
    return false;
}

/* Is this part of a pattern an integer, whatever the elements are? So is `$I / 2`. */
static bool is_whole(const Form *pattern)
{
    int64_t number = 0;
    if (pattern->kind == FORM_INDEX || pattern_integer(pattern->node, &number))
        return true;
    FOR_EACH(const SignedForm, operand, pattern->operands)
        if (!is_whole(operand->form))
            return false;
    return pattern->operands.count && pattern->node->kind != NODE_CALL;
}

static bool solve_operation(Unifier *u, const Goal *goal)
{
    const Form *pattern = goal->pattern.form, *code = goal->code.form;
    if (pattern->node->kind != code->node->kind || pattern->operands.count != code->operands.count)
        return false;
    if (pattern->node->kind == NODE_CALL)
        return solve_call(u, goal);
    if (is_whole(pattern) && !type_is_integer(code->node->type))
        return false;
    return pattern->op == code->op &&
           (solve_operands(u, goal, 0, false, goal->next) ||
            (commutes(pattern->op) && solve_operands(u, goal, 0, true, goal->next)));
}

static bool solve(Unifier *u, const Goal *goal)
{
    if (!goal)
        return true;
    if (u->steps_left-- <= 0)
        return false;
    const Form *pattern = goal->pattern.form, *code = goal->code.form;
    if (pattern->kind == FORM_SUM || pattern->kind == FORM_PRODUCT)
        return solve_list(u, goal);
    if (pattern->kind == FORM_VALUE)
        return solve_value(u, goal);
    if (pattern->kind != code->kind || goal->pattern.is_negated != goal->code.is_negated)
        return false;
    switch (pattern->kind) {
    case FORM_ELEMENT:
        return bind_array(u, map_get(&u->match.pattern->element_of_node, pattern->node), code->node,
                          goal->next);
    case FORM_INDEX:
        return range_indexed_by(&u->match, code->node) ==
                   nest_binding(&u->match, pattern->node->name)->range &&
               solve(u, goal->next);
    default:
        return solve_operation(u, goal);
    }
}

bool unify_assignment(Unifier *u)
{
    const ArrayPattern *target = u->match.pattern->arrays.items[0];
    const Goal value = {u->pattern_value, u->value, .next = NULL};
    return bind_array(u, &(ElementPattern){target, target->mentions.items[0]},
                      node_strip(u->match.statement->target), &value);
}
