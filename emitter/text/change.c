#include "emitter/text/change.h"

#include "emitter/kernel/call.h"
#include "emitter/text/checks.h"
#include "emitter/text/lines.h"
#include "lexer/marks.h"

#include <string.h>

static const char *write_opening(Prologue *prologue, const Proposal *proposal)
{
    return format_string(prologue->arena, "%s%s(", proposal->call.before,
                         prologue_kernel(prologue, proposal->rule, proposal->call.element));
}

static const char *write_call(Prologue *prologue, const Proposal *proposal)
{
    return format_string(prologue->arena, "%s%s)%s", write_opening(prologue, proposal),
                         join_strings(prologue->arena, &proposal->call.arguments, ", "),
                         proposal->call.after);
}

static StringVec write_tests(Prologue *prologue, const LooseCall *call)
{
    StringVec tests = {0};
    const StringVec checks = write_checks(prologue, &call->guard, &(Option){.kind = OPTION_KERNEL});
    FOR_EACH(const char *const, condition, call->conditions)
        VEC_PUSH(prologue->arena, tests, *condition);
    FOR_EACH(const RangeCheck, range, call->ranges)
        VEC_PUSH(prologue->arena, tests,
                 write_range_check(prologue, range->integer, range->least, range->greatest));
    FOR_EACH(const char *const, check, checks)
        VEC_PUSH(prologue->arena, tests, *check);
    if (!tests.count)
        VEC_PUSH(prologue->arena, tests, "1");
    return tests;
}

/* A rule's id must not be able to end the comment. */
static const char *write_mark(Arena *arena, const Proposal *proposal)
{
    char *id = format_string(arena, "%s", proposal->rule->rule->id);
    for (char *at = id; *at; at++)
        if (!is_word_byte(*at) && !strchr("-.", *at))
            *at = '_';
    return format_string(arena, MARK_PREFIX "kernel of rule %s, " ACCEPTED_NOT_PROVED " */", id);
}

static Text write_statements(Prologue *prologue, const Proposal *proposal)
{
    const Replaced *replaced = &proposal->call.replaced;
    const bool has_block = replaced->code.first->parent->kind != NODE_BLOCK;
    const StringVec tests = write_tests(prologue, &proposal->call);
    Lines lines = lines_like(prologue->unit, replaced->bytes.begin);
    lines.step = *lines.margin == '\t' ? "\t" : lines.step;
    lines.depth = has_block;
    text_format(&lines.text, "%s%s", has_block ? "{ " : "", write_mark(prologue->arena, proposal));
    lines_list(&lines, "if (", &tests, " &&", ") {");
    lines.depth++;
    lines_resume(&lines, replaced->bytes.begin);
    text_format(&lines.text, "%s;", write_call(prologue, proposal));
    lines.depth--;
    lines_add(&lines, "} else {");
    lines.depth++;
    lines_copy(&lines, replaced->bytes, &(Edits){0});
    while (lines.depth-- > 0)
        lines_add(&lines, "}");
    lines.depth = 0;
    lines_finish(&lines, replaced->bytes.end);
    return lines.text;
}

/* All that is added stays on the first line. The blank keeps a `/` before it from making `//`. */
static Text write_expression(Prologue *prologue, const Proposal *proposal)
{
    const Replaced *replaced = &proposal->call.replaced;
    const char *original = source_bytes(prologue->unit->input->source, replaced->bytes.begin);
    const bool is_discarded = replaced->role == ROLE_EFFECT;
    const StringVec tests = write_tests(prologue, &proposal->call);
    Text text = text_new(prologue->arena);
    text_format(&text, "%s%s (%s ? %s%s%s : %s(", original[-1] == '/' ? " " : "",
                write_mark(prologue->arena, proposal),
                join_strings(prologue->arena, &tests, " && "), is_discarded ? "(void)(" : "",
                write_call(prologue, proposal), is_discarded ? ")" : "",
                is_discarded ? "(void)" : "");
    text_add_bytes(&text, original, span_length(replaced->bytes));
    text_add(&text, "))");
    return text;
}

Edit write_change(Prologue *prologue, const Proposal *proposal)
{
    const Text text = proposal->call.replaced.role == ROLE_STATEMENTS
                          ? write_statements(prologue, proposal)
                          : write_expression(prologue, proposal);
    return (Edit){proposal->span, text.bytes, text.length};
}

static const char *preview_nest(Prologue *scratch, const KernelCall *call)
{
    Lines lines = {text_new(scratch->arena), scratch->unit, "\n", "", "    ", .depth = 0};
    write_kernel_call(&lines, scratch, call);
    return lines.text.bytes + strspn(lines.text.bytes, "\n");
}

Preview preview_change(Prologue *scratch, const Proposal *proposal)
{
    const LooseCall *call = &proposal->call;
    const Guard *guard = proposal->site ? &proposal->site->proposed.guard : &call->guard;
    Text checks = text_new(scratch->arena);
    StringVec of_nest = {0};
    if (proposal->site)
        add_kernel_checks(&of_nest, scratch, proposal->site->proposed.kernel);
    text_add(&checks,
             join_strings(scratch->arena, proposal->site ? &of_nest : &call->conditions, " and "));
    FOR_EACH(const RangeCheck, range, call->ranges) {
        text_separate(&checks, " and ");
        text_format(&checks, "%s fits the kernel's parameter", range->integer);
    }
    if (guard->checks.count) {
        text_separate(&checks, " and ");
        text_add(&checks, guard_text(guard));
    }
    const char *code = proposal->site
                           ? preview_nest(scratch, proposal->site->proposed.kernel)
                           : format_string(scratch->arena, "%s%s", write_call(scratch, proposal),
                                           call->replaced.role == ROLE_STATEMENTS ? ";" : "");
    return (Preview){code, checks.length ? checks.bytes : NULL};
}
