#include "emitter/kernel/call.h"

#include "analysis/expression.h"
#include "ast/print.h"
#include "emitter/kernel/blas.h"
#include "emitter/kernel/flat.h"
#include "emitter/kernel/terms.h"
#include "emitter/text/checks.h"
#include "emitter/text/formula.h"

#include <string.h>

static void add_density_checks(StringVec *checks, const Prologue *prologue, const KernelCall *call,
                               const KernelArray *array)
{
    Arena *arena = prologue->arena;
    const ArrayPattern *pattern = array->pattern;
    for (int i = 0; i < pattern->rank; i++) {
        const RuleTerm stride = {TERM_STRIDE, pattern->name, pattern->loops[i]};
        if (!array->must_be_dense[stride.loop])
            continue;
        const char *dense = "1";
        if (i + 1 < pattern->rank) {
            const RuleTerm inner = {TERM_STRIDE, pattern->name, pattern->loops[i + 1]};
            dense = format_string(arena, "%s * (long)(%s)",
                                  write_long_operand(arena, kernel_count(arena, call, inner.loop)),
                                  write_term(prologue, call, inner));
        }
        VEC_PUSH(
            arena, *checks,
            format_string(arena, "(long)(%s) == %s", write_term(prologue, call, stride), dense));
    }
}

/* No copy has been made yet, so a target with no subscript is read where it lies. */
static const char *write_for_check(const Prologue *prologue, const KernelCall *call,
                                   const Node *node)
{
    KernelCall early = *call;
    early.arrays.items = arena_copy(prologue->arena, call->arrays.items,
                                    call->arrays.count * sizeof *call->arrays.items);
    early.arrays.items[0].copy_size = NULL;
    return write_with_terms(prologue, &early, node);
}

void add_kernel_checks(StringVec *checks, Prologue *prologue, const KernelCall *call)
{
    Arena *arena = prologue->arena;
    FOR_EACH(const KernelArray, array, call->arrays) {
        if (type_may_change(prologue->unit))
            VEC_PUSH(arena, *checks,
                     format_string(arena, "sizeof %s == sizeof(%s)",
                                   write_first_element(prologue, array), call->element->name));
        add_density_checks(checks, prologue, call, array);
    }
    FOR_EACH(const NarrowArgument, narrow, call->narrow_arguments)
        VEC_PUSH(arena, *checks,
                 write_range_check(prologue, write_for_check(prologue, call, narrow->argument),
                                   narrow->least, narrow->greatest));
    FOR_EACH(const Node *const, each, call->conditions) {
        const Node *condition = node_strip(*each);
        const char *text = write_for_check(prologue, call, condition);
        /* Clang warns of `if ((a == b))`. */
        VEC_PUSH(arena, *checks,
                 is_binary(condition, TOKEN_EQUAL) ? text : format_string(arena, "(%s)", text));
    }
    if (call->companion)
        add_kernel_checks(checks, prologue, call->companion);
}

void describe_kernel_checks(Text *out, const KernelCall *call)
{
    const CompiledRule *rule = call->match->rule;
    FOR_EACH(const KernelArray, array, call->arrays)
        if (memchr(array->must_be_dense, true, sizeof array->must_be_dense)) {
            text_separate(out, ", and ");
            text_format(out, "%s is dense", array->pattern->name->text);
        }
    if (call->narrow_arguments.count) {
        text_separate(out, ", and ");
        text_add(out, "the integers fit the kernel's parameters");
    }
    for (size_t i = 0; i < rule->rule->kernel.requirement_count; i++)
        FOR_EACH(const Node *const, condition, call->conditions)
            if (*condition == rule->conditions[i]) {
                text_separate(out, ", and ");
                text_format(out, "'%s'",
                            requirement_text(out->arena, &rule->rule->kernel.requirements[i]));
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

/* A kernel that only reads an array may well not say `const`. */
static bool needs_cast(const Unit *unit, const KernelArray *array, const Type *parameter)
{
    const bool drops_const = (array->binding->node->type->qualifiers & QUALIFIER_CONST) &&
                             !(parameter->base->qualifiers & QUALIFIER_CONST);
    return !array->copy_size && (drops_const || type_may_change(unit));
}

/* A constant that does not fit fails its check, but without a cast the call would draw a warning.
 */
static bool is_narrowed(const KernelCall *call, const Node *argument)
{
    FOR_EACH(const NarrowArgument, narrow, call->narrow_arguments)
        if (narrow->argument == argument)
            return true;
    return false;
}

static const char *write_argument(const Prologue *prologue, const KernelCall *call,
                                  const Node *argument, const Type *parameter)
{
    const RuleTerm term = read_term(call->match->pattern, argument);
    const char *text = write_with_terms(prologue, call, argument);
    if (term.kind == TERM_START &&
        needs_cast(prologue->unit, kernel_array(call, term.subject), parameter))
        return format_string(prologue->arena, "(void *)%s", text);
    return parameter->name && is_narrowed(call, argument)
               ? format_string(prologue->arena, "(%s)(%s)", parameter->name, text)
               : text;
}

static void write_call(Lines *lines, Prologue *prologue, const KernelCall *call)
{
    Arena *arena = prologue->arena;
    const CompiledRule *rule = call->match->rule;
    StringVec arguments = {0};
    FOR_EACH_ITEM(argument, kernel_invocation(rule->call)->call.arguments) {
        const char *text = write_argument(prologue, call, argument,
                                          call->signature->parameters.items[arguments.count]);
        VEC_PUSH(arena, arguments, text);
    }
    Text open = text_new(arena);
    if (rule->call->kind == NODE_ASSIGN)
        text_format(&open, "%s %s ", write_with_terms(prologue, call, rule->call->assign.target),
                    token_spelling(rule->call->op));
    const char *kernel = prologue_kernel(prologue, rule, call->hole_type);
    text_format(&open, "%s(", blas_or_kernel(prologue, call, kernel));
    lines_list(lines, open.bytes, &arguments, ",", ");");
}

static void write_matched(Lines *lines, Prologue *prologue, const KernelCall *call)
{
    if (!kernel_has_copies(call)) {
        write_call(lines, prologue, call);
        return;
    }
    open_flat_copies(lines, prologue, call);
    write_call(lines, prologue, call);
    store_flat_copies(lines, prologue, call);
    write_statement(lines, call->match->nest, call->match->statement);
    close_flat_copies(lines, prologue, call);
}

void write_kernel_call(Lines *lines, Prologue *prologue, const KernelCall *call)
{
    const NormalNest *nest = call->match->nest;
    FOR_EACH(const NormalStatement, statement, nest->statements) {
        const KernelCall *own = call;
        while (own && own->match->statement != statement)
            own = own->companion;
        if (own)
            write_matched(lines, prologue, own);
        else
            write_statement(lines, nest, statement);
    }
    FOR_EACH(const FinalIndex, final, call->final_indices)
        lines_add(lines, "%s = (%s)%s;", final->index->name->text, final->index->type->name,
                  write_long_operand(prologue->arena, final->value));
}
