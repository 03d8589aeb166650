/* Both sides are reduced to a sketch, which is a hash. It keeps the operators, the target, and how
 * many indices each element follows. It drops signs, the order of operands, and invariant terms and
 * factors. */
#include "matcher/nest/resemblance.h"

#include "analysis/expression.h"

typedef uint64_t Sketch;

/* One assignment: of the pattern, or else of the program. */
typedef struct {
    const NestPattern *pattern;
    const Node *target;
    const Symbol *indices[MAX_PATTERN_LOOPS];
    int depth;
} Sketcher;

static Sketch mix(Sketch a, Sketch b)
{
    const Sketch product = (a * 31 + b + 1) * UINT64_C(0x9E3779B97F4A7C15);
    return product ^ product >> 29;
}

static int count_indices(const Sketcher *sketcher, const Node *node)
{
    int count = 0;
    for (int i = 0; i < sketcher->depth; i++)
        count += count_mentions(node, sketcher->indices[i]) > 0;
    return count;
}

static Sketch sketch_of(const Sketcher *sketcher, const Form *form)
{
    if (form->kind == FORM_ELEMENT && sketcher->pattern) {
        const ElementPattern *element = map_get(&sketcher->pattern->element_of_node, form->node);
        return mix(element->array == sketcher->pattern->arrays.items[0], element->array->rank);
    }
    if (form->kind == FORM_ELEMENT)
        return mix(node_equal(node_strip(form->node), sketcher->target),
                   count_indices(sketcher, form->node));
    const bool is_list = form->kind == FORM_SUM || form->kind == FORM_PRODUCT;
    Sketch operands = 0;
    int count = 0;
    FOR_EACH(const SignedForm, operand, form->operands) {
        if (is_list && operand->form->kind == FORM_VALUE)
            continue;
        operands += sketch_of(sketcher, operand->form);
        count++;
    }
    if (is_list && count == 1)
        return operands;
    return mix(mix(form->kind, form->kind == FORM_OPERATION ? form->op : 0), operands);
}

static bool holds_target(const Sketcher *sketcher, const Node *node)
{
    FOR_EACH_CHILD(child, node)
        if (node_equal(child, sketcher->target) || holds_target(sketcher, child))
            return true;
    return false;
}

static FormKind leaf_kind(const Node *node, const void *closure)
{
    const Sketcher *sketcher = closure;
    if (node_equal(node, sketcher->target))
        return FORM_ELEMENT;
    if (!count_indices(sketcher, node) && !holds_target(sketcher, node))
        return FORM_VALUE;
    if (node->kind == NODE_INDEX || node->kind == NODE_DEREFERENCE || node->kind == NODE_MEMBER)
        return FORM_ELEMENT;
    return variable_of(node) ? FORM_INDEX : FORM_OPERATION;
}

static bool holds_likeness(Arena *arena, Sketcher sketcher, const Node *node,
                           const NestPattern *pattern)
{
    if (node->kind != NODE_ASSIGN) {
        FOR_EACH_CHILD(child, node)
            if (holds_likeness(arena, sketcher, child, pattern))
                return true;
        return false;
    }
    sketcher.target = node_strip(node->assign.target);
    if (count_indices(&sketcher, sketcher.target) != pattern->arrays.items[0]->rank)
        return false;
    const FormReader reader = {arena, leaf_kind, &sketcher, NULL, true};
    const Form *value =
        form_of_assignment(&reader, sketcher.target, node->op, node->assign.value).form;
    return sketch_of(&sketcher, value) ==
           sketch_of(&(Sketcher){.pattern = pattern}, pattern->free_value.form);
}

static bool descend(Arena *arena, Sketcher sketcher, const Loop *loop, const NestPattern *pattern)
{
    if (!loop->header.index)
        return false;
    sketcher.indices[sketcher.depth++] = loop->header.index;
    if (sketcher.depth == pattern->loop_count)
        return holds_likeness(arena, sketcher, loop_statement(loop), pattern);
    FOR_EACH(Loop *const, inner, loop->children)
        if (descend(arena, sketcher, *inner, pattern))
            return true;
    return false;
}

bool resembles(Arena *arena, const Loop *loop, const NestPattern *pattern)
{
    return loop->height == pattern->loop_count && descend(arena, (Sketcher){0}, loop, pattern);
}
