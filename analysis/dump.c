#include "analysis/dump.h"

#include "analysis/memory/direction.h"
#include "ast/print.h"

void dump_loop_label(Text *out, const Analysis *analysis, const Loop *loop)
{
    const Unit *unit = analysis->unit;
    const Position keyword = unit->input->tokens.items[loop->keyword].span.begin;
    const Source *source = source_at(&unit->context->sources, keyword);
    text_format(out, "%s (line %u): ", loop->id, source_line_number(source, keyword));
}

static void dump_header(Text *out, const Unit *unit, const Header *header)
{
    text_format(out, "%s from %s, while %s %s, by %s%s\n", header->index->name->text,
                header->start ? print_excerpt(unit, header->start) : "wherever it is",
                token_spelling(header->relation), print_excerpt(unit, header->bound),
                header->subtracts ? "-" : "",
                header->step ? print_excerpt(unit, header->step) : "1");
}

void dump_loops(Text *out, const Analysis *analysis)
{
    FOR_EACH(Loop *const, each, analysis->loops) {
        const Loop *loop = *each;
        dump_loop_label(out, analysis, loop);
        if (loop->why_not_counted)
            text_format(out, "%s\n", loop->why_not_counted);
        else
            dump_header(out, analysis->unit, &loop->header);
        if (loop->why_left_alone)
            text_format(out, "    left alone: %s\n", loop->why_left_alone);
    }
}

static void dump_assumptions(Text *out, Arena *arena, const Assumption *assumption)
{
    for (; assumption; assumption = assumption->next)
        text_format(out, ", if %s >= 0", poly_text(arena, assumption->poly));
    text_add_char(out, '\n');
}

static void dump_range(Text *out, Arena *arena, const Range *range)
{
    if (range->index[FIRST]) {
        text_format(out, "    index %s in [%s, %s], step %s", range->index[FIRST]->text,
                    poly_text(arena, range->low), poly_text(arena, range->high),
                    poly_text(arena, range->step));
        dump_assumptions(out, arena, range->assumptions);
    }
    FOR_EACH(const Range *const, child, range->children)
        dump_range(out, arena, *child);
}

void dump_accesses(Text *out, const Analysis *analysis)
{
    Arena *arena = analysis->arena;
    FOR_EACH(Loop *const, loop, analysis->loops) {
        const Body *body = (*loop)->body;
        dump_loop_label(out, analysis, *loop);
        text_format(out, "%s\n", body->obstacle ? body->obstacle : "understood");
        if (body->obstacle)
            continue;
        dump_range(out, arena, body->range);
        FOR_EACH(const Premise, premise, body->premises)
            text_format(out, "    given %s %s 0\n", poly_text(arena, premise->poly),
                        premise->kind == PREMISE_ZERO       ? "=="
                        : premise->kind == PREMISE_NOT_ZERO ? "!="
                                                            : ">=");
        FOR_EACH(const Access, access, body->accesses) {
            text_format(out, "    %s %s", access->writes ? "write" : "read ",
                        place_text(arena, access->place, poly_text));
            dump_assumptions(out, arena, access->assumptions);
        }
        FOR_EACH(ScalarUse *const, use, body->scalars)
            text_format(out, "    scalar %s, %s\n", (*use)->variable->name->text,
                        (*use)->first_write ? "assigned" : "only read");
    }
}

static void dump_copy(Text *out, Arena *arena, const Copy *copy)
{
    text_format(out, "    %s: ", place_text(arena, copy->place, poly_text));
    if (copy->reduction)
        text_format(out, "accumulator %s", reduction_operator(copy->reduction));
    else
        text_format(out, "scratch%s%s", copy->needs_old_values ? ", copied in" : "",
                    copy->is_wanted_afterwards ? ", with last values" : "");
    if (copy->extent.first)
        text_format(out, ", elements %s .. %s", poly_text(arena, copy->extent.first),
                    poly_text(arena, copy->extent.last));
    text_add_char(out, '\n');
}

const char *sharing_text(Arena *arena, const SharedScalar *scalar)
{
    static const char *const names[] = {"index",  "private",   "last value", "reduction ",
                                        "linear", "companion", "copied"};
    return format_string(arena, "%s%s%s%s", names[scalar->sharing],
                         reduction_operator(scalar->reduction), scalar->step ? ", by " : "",
                         scalar->step ? poly_text(arena, scalar->step) : "");
}

static void dump_terms(Text *out, Arena *arena, const Proof *proof)
{
    if (proof->guard.checks.count)
        text_format(out, "    if %s\n", guard_text(&proof->guard));
    FOR_EACH(const SharedScalar, scalar, proof->scalars)
        text_format(out, "    %s: %s\n", scalar->variable->name->text, sharing_text(arena, scalar));
    FOR_EACH(const Copy, copy, proof->copies)
        dump_copy(out, arena, copy);
    FOR_EACH(const AtomicUpdate, update, proof->atomics)
        text_format(out, "    %s: atomic %s\n", base_text(update->base),
                    reduction_operator(update->reduction));
    FOR_EACH(const Assertion *const, assertion, proof->assertions)
        text_format(out, "    asserted: %s\n", (*assertion)->text);
}

void dump_dependences(Text *out, const Analysis *analysis)
{
    Arena *arena = analysis->arena;
    FOR_EACH(Loop *const, loop, analysis->loops) {
        const Proof *proof = (*loop)->proof;
        dump_loop_label(out, analysis, *loop);
        text_format(out, "%s\n", verdict_name(proof->verdict));
        if (proof->reason)
            text_format(out, "    %s\n", proof->reason);
        else
            dump_terms(out, arena, proof);
        if (proof->conflict[FIRST]) {
            const Dependence dependence =
                describe_dependence(arena, proof->conflict[FIRST], proof->conflict[SECOND]);
            if (dependence.loops.count)
                text_format(out, "    %s to %s: %s\n", dependence.source->writes ? "write" : "read",
                            dependence.sink->writes ? "write" : "read",
                            dependence_text(arena, &dependence));
        }
        if ((*loop)->pipeline) {
            text_add(out, "    it can run as a pipeline\n");
            dump_terms(out, arena, (*loop)->pipeline);
        }
    }
}
