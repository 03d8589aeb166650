#include "emitter/region/passes.h"

#include "emitter/prologue/helpers.h"
#include "emitter/region/blocks.h"
#include "emitter/region/region.h"
#include "emitter/text/checks.h"
#include "emitter/text/directive.h"

enum { LINE_BYTES = 64 };

const char *name_of_sum(const RunningSum *sum)
{
    return sum->variable && !counts_all_first(sum) ? sum->variable->name->text : PASS_SUM;
}

const char *tally_of(const RegionWriter *writer)
{
    return helper_tally(writer->prologue, sum_of(writer)->total->type);
}

SharedScalars first_clauses(const RegionWriter *writer)
{
    SharedScalars clauses = {0};
    FOR_EACH(const SharedScalar, scalar, writer->option->clauses) {
        SharedScalar clause = *scalar;
        clause.sharing = scalar->sharing == SHARE_COPY ? SHARE_COPY : SHARE_PRIVATE;
        if (scalar->sharing != SHARE_REDUCTION)
            VEC_PUSH(writer->arena, clauses, clause);
    }
    return clauses;
}

static void write_keyed_update(const RegionWriter *writer, const PassLine *update)
{
    Lines *lines = writer->lines;
    const Passes *passes = writer->option->passes;
    open_block(lines, "");
    lines_add(lines, "long " PASS_KEY " = (long)(%s);", update->key);
    if (!passes->key_limit) {
        lines_add(lines, "if (!%s_find(&" TALLY_NAME ", &" PASS_BINS ", &" PASS_KEY "))",
                  tally_of(writer));
        lines_add(lines, "%sbreak;", lines->step);
    }
    lines_add(lines, "%s", update->text);
    if (passes->may_cancel) {
        lines_add(lines, "if (" PASS_BINS ".c2omp_sums[" PASS_KEY "] == 0)");
        lines_add(lines,
                  "%s%s_note(&" TALLY_NAME ", c2omp_block, " PASS_BINS ".c2omp_first + " PASS_KEY
                  ");",
                  lines->step, tally_of(writer));
    }
    close_block(lines);
}

/* gcc vectorizes no sum at -O2 unasked, and none of floating-point numbers at all. */
static void ask_for_lanes(const RegionWriter *writer)
{
    const RunningSum *sum = sum_of(writer);
    const Loop *loop = writer->site->loop;
    if (sum->entry || loop->body->has_own_counter || loop->body->inductions.count ||
        loop->children.count || loop->body->math_call.node)
        return;
    SharedScalars temporaries = {0};
    FOR_EACH(const SharedScalar, scalar, writer->option->clauses)
        if (scalar->variable != sum->variable && scalar->variable != loop->header.index &&
            (scalar->sharing == SHARE_PRIVATE || scalar->sharing == SHARE_LAST_VALUE))
            VEC_PUSH(writer->arena, temporaries,
                     (SharedScalar){scalar->variable, .sharing = SHARE_PRIVATE});
    StringVec words = {0};
    VEC_PUSH(writer->arena, words,
             format_string(writer->arena, "simd reduction(+:%s)", name_of_sum(sum)));
    add_sharing_clauses(&words, writer->prologue, &temporaries);
    lines_add(writer->lines, "#ifndef __clang__");
    write_pragma(writer->lines, &words);
    lines_add(writer->lines, "#endif");
}

void write_first_loop(const RegionWriter *writer)
{
    Lines *lines = writer->lines;
    const Region *region = writer->region;
    start_block_variables(lines, writer->option);
    ask_for_lanes(writer);
    open_block(lines,
               region->block_header
                   ? format_string(writer->arena, "%s ", region->block_header)
                   : "for (c2omp_trip = c2omp_before; c2omp_trip < c2omp_after; c2omp_trip++) ");
    if (region->condition)
        lines_add(lines, "(void)(%s);", region->condition);
    /* The body's declarations must neither follow a statement nor hide the third clause's names. */
    if (!region->block_header)
        open_block(lines, "");
    FOR_EACH(const PassLine, line, writer->option->passes->first_body) {
        lines->depth += line->depth;
        if (line->key)
            write_keyed_update(writer, line);
        else
            lines_add(lines, "%s", line->text);
        lines->depth -= line->depth;
    }
    if (!region->block_header)
        close_block(lines);
    if (region->third_clause)
        lines_add(lines, "%s;", region->third_clause);
    close_block(lines);
}

void open_second_pass(const RegionWriter *writer)
{
    const SharedScalars clauses = block_clauses(writer->arena, writer->option);
    open_block_loop(writer, &clauses, "c2omp_blocks");
}

/* As in `else(*next)[k]++`. */
static const char *set_apart(const Unit *unit, Position position, const char *text)
{
    return is_word_byte(*source_bytes(unit->input->source, position - 1))
               ? format_string(unit->context->arena, " %s", text)
               : text;
}

void write_second_loop(RegionWriter *writer)
{
    const Unit *unit = writer->lines->unit;
    const Passes *passes = writer->option->passes;
    FOR_EACH(const Respelling, edit, passes->second_body)
        replace_keeping_lines(&writer->edits, unit, edit->span,
                              set_apart(unit, edit->span.begin, edit->text));
    FOR_EACH(const Span, slot, passes->streams) {
        const char *ahead =
            prologue_template(writer->prologue, "ahead", "C2OMP_AHEAD", (Hole[]){{0}});
        edits_add(writer->arena, &writer->edits, (Span){slot->begin, slot->begin},
                  set_apart(unit, slot->begin, format_string(writer->arena, "%s(", ahead)));
        edits_add(writer->arena, &writer->edits, (Span){slot->end, slot->end},
                  format_string(writer->arena, ", %d)", passes->sum->step * LINE_BYTES));
    }
    start_block_variables(writer->lines, writer->option);
    write_region_loop(writer);
}

void write_last_test(const RegionWriter *writer)
{
    if (writer->region->condition)
        lines_add(writer->lines, "(void)(%s);", writer->region->condition);
}

void rewind_counters(const RegionWriter *writer)
{
    FOR_EACH(const SharedScalar, scalar, writer->option->clauses)
        if (scalar->sharing == SHARE_LINEAR)
            lines_add(writer->lines, "%s = c2omp_old_%s;", scalar->variable->name->text,
                      scalar->variable->name->text);
}

void add_late_guard(StringVec *checks, const RegionWriter *writer)
{
    const StringVec more =
        write_checks(writer->prologue, &sum_of(writer)->late_guard, &(Option){0});
    FOR_EACH(const char *const, check, more)
        VEC_PUSH(writer->arena, *checks, *check);
}

void write_fallback(const RegionWriter *writer)
{
    Lines *lines = writer->lines;
    write_last_test(writer);
    lines->depth--;
    open_block(lines, "} else ");
    const Edits edits = edits_after_preface(lines->unit, writer->region);
    lines_copy(lines, writer->site->bytes, &edits);
    close_block(lines);
}

void write_passes(RegionWriter *writer)
{
    Prologue *prologue = writer->prologue;
    declare_blocks(writer,
                   format_string(writer->arena, "%s_count(%s_size(), %d)", helper_cut(prologue),
                                 helper_team(prologue), writer->option->passes->most_threads));
    if (sum_of(writer)->entry)
        write_tally(writer);
    else if (counts_all_first(sum_of(writer)))
        write_counted_filter(writer);
    else
        write_scan(writer);
}
