#include "emitter/text/call.h"

#include "ast/print.h"
#include "emitter/text/formula.h"

/* With -DREAL=double, no #if can tell that a later build says float. So the sizes are checked, and
 * the pointers are cast so that such a build still compiles. */
static bool type_may_change(const Unit *unit)
{
    return unit->input->expands_command_line_text;
}

void add_kernel_checks(StringVec *checks, const Unit *unit, const KernelCall *call)
{
    Arena *arena = unit->context->arena;
    FOR_EACH(const KernelArgument, argument, call->arguments)
        if (argument->start && type_may_change(unit))
            VEC_PUSH(arena, *checks,
                     format_string(arena, "sizeof %s == sizeof(%s)",
                                   place_text(arena, argument->start, write_poly),
                                   call->element->name));
}

/* Row lengths come from sizeof, so they stay right whatever -DN=... says. */
static const char *write_stride(Arena *arena, const KernelArgument *argument, const Type *element)
{
    Text text = text_new(arena);
    FOR_EACH(const StridePart, part, argument->stride) {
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

static const char *write_scale(const Unit *unit, const NestBinding *scale, const Type *element)
{
    Text text = text_new(unit->context->arena);
    text_add(&text, scale->is_negated ? "-" : "");
    if (!scale->factors.count)
        text_add(&text, "1");
    FOR_EACH(const Node *const, factor, scale->factors) {
        const bool is_first = factor == scale->factors.items;
        const bool is_simple = (*factor)->kind == NODE_IDENTIFIER ||
                               (*factor)->kind == NODE_NUMBER || (*factor)->kind == NODE_PAREN;
        text_add(&text, is_first ? "" : " * ");
        if (!type_same((*factor)->type, element))
            text_format(&text, "(%s)", element->name);
        text_add(&text, is_simple ? "" : "(");
        print_as_written(&text, unit, *factor, "");
        text_add(&text, is_simple ? "" : ")");
    }
    return text.bytes;
}

static const char *write_argument(const Unit *unit, const KernelArgument *argument,
                                  const Type *element)
{
    Arena *arena = unit->context->arena;
    switch (argument->kind) {
    case ARGUMENT_COUNT:
        return write_poly(arena, argument->count);
    case ARGUMENT_START:
        return format_string(arena, "%s&%s", type_may_change(unit) ? "(void *)" : "",
                             place_text(arena, argument->start, write_poly));
    case ARGUMENT_STRIDE:
        return write_stride(arena, argument, element);
    default:
        return write_scale(unit, argument->scale, element);
    }
}

static void write_statement(Lines *lines, const NormalNest *nest, const NormalStatement *statement)
{
    Arena *arena = lines->text.arena;
    Text text = text_new(arena);
    print_as_written(&text, lines->unit, normal_statement_tree(arena, nest, statement),
                     lines->step);
    lines_add(lines, "%s", text.bytes);
}

void write_kernel_call(Lines *lines, Prologue *prologue, const KernelCall *call)
{
    const Unit *unit = lines->unit;
    Arena *arena = prologue->arena;
    const NormalNest *nest = call->match->nest;
    FOR_EACH(const NormalStatement, statement, nest->statements) {
        if (statement != call->match->statement) {
            write_statement(lines, nest, statement);
            continue;
        }
        StringVec arguments = {0};
        FOR_EACH(const KernelArgument, argument, call->arguments)
            VEC_PUSH(arena, arguments, write_argument(unit, argument, call->element));
        lines_list(lines,
                   format_string(arena, "%s(",
                                 prologue_kernel(prologue, call->match->rule, call->element->name)),
                   &arguments, ",", ");");
    }
    FOR_EACH(const FinalIndex, final, call->final_indices)
        lines_add(lines, "%s = (%s)%s;", final->index->name->text, final->index->type->name,
                  write_long_operand(arena, final->value));
}
