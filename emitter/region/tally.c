/* Writes the passes of a loop with a sum for each key: a histogram, or a scatter. */
#include "emitter/prologue/helpers.h"
#include "emitter/region/passes.h"
#include "emitter/text/formula.h"

/* A call, but for its end. */
static const char *write_handover(const RegionWriter *writer, const char *verb)
{
    return format_string(writer->arena, "%s_%s(&%s, &" TALLY_NAME ", c2omp_start%s, c2omp_trips",
                         helper_handover(writer->prologue, sum_of(writer)->total->type), verb,
                         writer->option->passes->counts,
                         writer->region->cut->counts_up ? "" : " - c2omp_trips + 1");
}

/* Each block has the iterations of the same block of a loop that runs the other way. */
static void declare_mirrored_bounds(const RegionWriter *writer)
{
    const char *cut = helper_cut(writer->prologue);
    const char *rest = format_string(
        writer->arena, "c2omp_trips - %s_start(c2omp_trips, c2omp_blocks, c2omp_block", cut);
    declare_bounds(writer, format_string(writer->arena, "%s + 1)", rest),
                   format_string(writer->arena, "%s)", rest));
}

static void write_counting_pass(const RegionWriter *writer)
{
    Lines *lines = writer->lines;
    const Passes *passes = writer->option->passes;
    const char *tally = tally_of(writer);
    lines_add(lines, "%s " TALLY_NAME ";", tally);
    lines_add(lines, "%s_start(&" TALLY_NAME ", c2omp_blocks, %s);", tally,
              passes->least_threads
                  ? format_string(writer->arena, "%g * (double)c2omp_trips", passes->keys_per_trip)
                  : "1e18");
    const bool takes_counts = passes->counts && passes->sum->kind == RUNNING_SCATTER;
    if (takes_counts)
        open_block(lines,
                   format_string(writer->arena, "if (!%s, %d)) ", write_handover(writer, "take"),
                                 (int)passes->handover->shift));
    const SharedScalars clauses = first_clauses(writer);
    open_block_loop(writer, &clauses, "c2omp_blocks");
    if (passes->counts && !takes_counts &&
        passes->handover->scatter->loop->body->range->counts_up != writer->region->cut->counts_up)
        declare_mirrored_bounds(writer);
    else
        declare_block_bounds(writer, "c2omp_blocks", "c2omp_block", "c2omp_block + 1");
    if (passes->key_limit) {
        lines_add(lines, "const %s_bins " PASS_BINS " = %s_open(&" TALLY_NAME ", %s);", tally,
                  tally, passes->key_limit);
        open_block(lines, "if (!" PASS_BINS ".c2omp_has_failed) ");
    } else {
        lines_add(lines, "%s_bins " PASS_BINS " = {0, 0, 0, 0};", tally);
    }
    write_first_loop(writer);
    if (passes->key_limit)
        close_block(lines);
    lines_add(lines, "%s_keep(&" TALLY_NAME ", c2omp_block, " PASS_BINS ");", tally);
    close_block(lines);
    if (takes_counts)
        close_block(lines);
    rewind_counters(writer);
}

static StringVec write_late_checks(const RegionWriter *writer)
{
    Arena *arena = writer->arena;
    const RunningSum *sum = sum_of(writer);
    const char *tally = tally_of(writer);
    StringVec checks = {0};
    VEC_PUSH(arena, checks, format_string(arena, "%s_is_complete(&" TALLY_NAME ")", tally));
    if (sum->slots.count && sum->origin.kind != ORIGIN_ROW)
        VEC_PUSH(arena, checks,
                 format_string(arena, "%s_has_room(&" TALLY_NAME ", %s, %d, %s, %s)",
                               helper_cursors(writer->prologue, sum->total->type),
                               writer->option->passes->table, sum->step,
                               writer->option->passes->origins,
                               sum->is_narrow ? "__INT_MAX__" : "__LONG_MAX__ / 2"));
    add_late_guard(&checks, writer);
    return checks;
}

static void write_histogram_end(const RegionWriter *writer)
{
    const RunningSum *sum = sum_of(writer);
    lines_add(writer->lines, "%s(&" TALLY_NAME ", %s);",
              helper_merge(writer->prologue, sum->total->type), writer->option->passes->table);
    if (writer->option->passes->counts)
        lines_add(writer->lines, "%s);", write_handover(writer, "give"));
    FOR_EACH(const SharedScalar, scalar, writer->option->clauses)
        if (scalar->sharing == SHARE_LAST_VALUE)
            lines_add(writer->lines, "%s = %s;", scalar->variable->name->text,
                      write_index_after(writer, "c2omp_trips"));
        else if (scalar->sharing == SHARE_LINEAR)
            lines_add(writer->lines, "%s += c2omp_trips * %s;", scalar->variable->name->text,
                      write_long_operand(writer->arena, scalar->step));
}

static void write_scatter(RegionWriter *writer)
{
    Lines *lines = writer->lines;
    const RunningSum *sum = sum_of(writer);
    const char *cursors = helper_cursors(writer->prologue, sum->total->type);
    lines_add(lines, "%s_deal(&" TALLY_NAME ", %s, %d);", cursors, writer->option->passes->table,
              sum->step);
    open_second_pass(writer);
    declare_block_bounds(writer, "c2omp_blocks", "c2omp_block", "c2omp_block + 1");
    lines_add(lines, "%s *const " PASS_CURSORS " = %s_of(&" TALLY_NAME ", c2omp_block);",
              sum->total->type->name, cursors);
    write_second_loop(writer);
    close_block(lines);
}

void write_tally(RegionWriter *writer)
{
    Lines *lines = writer->lines;
    write_counting_pass(writer);
    const StringVec checks = write_late_checks(writer);
    lines_list(lines, "if (", &checks, " &&", ") {");
    lines->depth++;
    if (sum_of(writer)->kind == RUNNING_HISTOGRAM)
        write_histogram_end(writer);
    else
        write_scatter(writer);
    write_fallback(writer);
    lines_add(lines, "%s_free(&" TALLY_NAME ");", tally_of(writer));
}
