#include "emitter/kernel/terms.h"

#include "ast/print.h"
#include "emitter/text/formula.h"

const char *copy_name(const Prologue *prologue, const KernelArray *array)
{
    return format_string(prologue->arena, "c2omp_flat_%s", array->pattern->name->text + 1);
}

/* Row lengths come from sizeof, so they stay right whatever -DN=... says. */
static const char *write_stride(Arena *arena, const Stride *stride, const Type *element)
{
    Text text = text_new(arena);
    FOR_EACH(const StridePart, part, *stride) {
        text_separate(&text, " + ");
        int64_t count = 0;
        if (!part->row) {
            text_add(&text, write_poly(arena, part->count));
            continue;
        }
        if (!poly_is_constant(part->count, &count) || count != 1)
            text_format(&text, "%s * ", write_long_operand(arena, part->count));
        text_format(&text, "(long)(sizeof %s / (sizeof(%s)))",
                    place_text(arena, part->row, write_poly), element->name);
    }
    return text.length ? text.bytes : "0";
}

static const char *write_parts(const Unit *unit, const BoundInvariant *value, const Type *type)
{
    Text text = text_new(unit->context->arena);
    text_add(&text, value->is_negated ? "-" : "");
    /* Adding +0.0 would turn a -0.0 into +0.0. */
    if (!value->parts.count)
        text_add(&text, !value->is_sum ? "1" : type->kind == TYPE_FLOATING ? "-0.0f" : "0");
    FOR_EACH(const SignedForm, part, value->parts) {
        const Node *node = part->form->node;
        const bool is_simple =
            node->kind == NODE_IDENTIFIER || node->kind == NODE_NUMBER || node->kind == NODE_PAREN;
        if (part != value->parts.items)
            text_add(&text, !value->is_sum ? " * " : part->is_negated ? " - " : " + ");
        else if (part->is_negated)
            text_add(&text, "-");
        if (!type_same(node->type, type))
            text_format(&text, "(%s)", type->name);
        text_format(&text, is_simple ? "%s" : "(%s)", node_as_written(unit, node));
    }
    return text.bytes;
}

/* Parts that are wider than the elements meet before they are narrowed: `end - start` may be small
 * although neither fits a float. */
static const char *write_value(const Unit *unit, const BoundInvariant *value, const Type *type)
{
    const Type *widest = type;
    FOR_EACH(const SignedForm, part, value->parts)
        widest = type_common(widest, part->form->node->type);
    /* In the loops, a zero element may have come between two large factors. */
    if (type_is_integer(type) && !type->is_unsigned && !value->is_sum &&
        value->parts.count + value->is_negated > 1)
        widest = type_basic(BASIC_UNSIGNED_LONG);
    else if (value->parts.count < 2 || type_same(widest, type))
        return write_parts(unit, value, type);
    return format_string(unit->context->arena, "(%s)(%s)", type->name,
                         write_parts(unit, value, widest));
}

const char *write_first_element(const Prologue *prologue, const KernelArray *array)
{
    return array->start ? place_text(prologue->arena, array->start, write_poly)
                        : node_as_written(prologue->unit, array->binding->node);
}

static const char *write_start(const Prologue *prologue, const KernelArray *array)
{
    Arena *arena = prologue->arena;
    if (array->copy_size)
        return poly_is_zero(array->copy_start)
                   ? copy_name(prologue, array)
                   : format_string(arena, "&%s[%s]", copy_name(prologue, array),
                                   write_poly(arena, array->copy_start));
    return format_string(arena, "&%s", write_first_element(prologue, array));
}

const char *write_term(const Prologue *prologue, const KernelCall *call, RuleTerm term)
{
    Arena *arena = prologue->arena;
    const KernelArray *array = kernel_array(call, term.subject);
    const NestBinding *binding = nest_binding(call->match, term.subject);
    switch (term.kind) {
    case TERM_START:
        return write_start(prologue, array);
    case TERM_STRIDE:
        return write_stride(arena, &array->strides[term.loop], call->element);
    case TERM_VALUE:
        return write_value(prologue->unit, &binding->value, type_promoted(call->element));
    case TERM_SCALAR:
        return array->copy_size ? format_string(arena, "%s[0]", copy_name(prologue, array))
                                : write_first_element(prologue, array);
    case TERM_FUNCTION:
        return node_as_written(prologue->unit, binding->node);
    default:
        return write_poly(arena, kernel_term_poly(arena, call, term));
    }
}

static const char *write_operand(const Prologue *prologue, const KernelCall *call, RuleTerm term)
{
    Arena *arena = prologue->arena;
    const Poly *poly = kernel_term_poly(arena, call, term);
    if (poly)
        return format_string(arena, "(%s%s)", poly->count && poly->terms[0].degree ? "" : "(long)",
                             write_long(arena, poly));
    const char *text = write_term(prologue, call, term);
    return term.kind == TERM_VALUE
               ? format_string(arena, "((%s)(%s))", type_promoted(call->element)->name, text)
               : format_string(arena, "(%s)", text);
}

/* Each term becomes a made-up name that is spelt as its whole text. */
static void replace_terms(const Prologue *prologue, const KernelCall *call, Node *node)
{
    const RuleTerm term = read_term(call->match->pattern, node);
    if (term.kind != TERM_NONE)
        *node = (Node){NODE_IDENTIFIER, .parent = node->parent, .next = node->next,
                       .name = intern_string(&prologue->unit->context->names,
                                             write_operand(prologue, call, term))};
    FOR_EACH_CHILD(child, node)
        replace_terms(prologue, call, child);
}

const char *write_with_terms(const Prologue *prologue, const KernelCall *call, const Node *node)
{
    const RuleTerm whole = read_term(call->match->pattern, node);
    if (whole.kind != TERM_NONE)
        return write_term(prologue, call, whole);
    Node *copy = node_clone(prologue->arena, node);
    Text text = text_new(prologue->arena);
    replace_terms(prologue, call, copy);
    print_pretty(&text, prologue->unit, copy);
    return text.bytes;
}
