/* Writes a loop with a running sum as two loops over blocks; see analysis/running/running.h. */
#include "transform/region/passes.h"
#include "emitter/region/blocks.h"
#include "emitter/region/region.h"
#include "emitter/region/writer.h"
#include "emitter/text/checks.h"
#include "emitter/text/directive.h"
#include "emitter/text/formula.h"
#include "emitter/text/helpers.h"

/* With up to this many blocks, the first pass cuts each into as many parts. */
enum { MOST_PARTS = 16 };

enum { LINE_BYTES = 64 };

static const RunningSum *sum_of(const RegionWriter *writer)
{
    return writer->option->passes->sum;
}

static const char *name_of_sum(const RunningSum *sum)
{
    return sum->variable && !counts_all_first(sum) ? sum->variable->name->text : PASS_SUM;
}

static const char *tally_of(const RegionWriter *writer)
{
    return helper_tally(writer->prologue, sum_of(writer)->total->type);
}

/* The first pass leaves the user's variables as they were. */
static SharedScalars first_clauses(const RegionWriter *writer)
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

static void write_first_update(const RegionWriter *writer)
{
    Lines *lines = writer->lines;
    const Passes *passes = writer->option->passes;
    if (!passes->key) {
        lines_add(lines, "%s", passes->update);
        return;
    }
    open_block(lines, "");
    lines_add(lines, "long " PASS_KEY " = (long)(%s);", passes->key);
    if (!passes->key_limit) {
        lines_add(lines, "if (!%s_find(&" TALLY_NAME ", &" PASS_BINS ", &" PASS_KEY "))",
                  tally_of(writer));
        lines_add(lines, "%sbreak;", lines->step);
    }
    lines_add(lines, "%s", passes->update);
    if (passes->may_cancel) {
        lines_add(lines, "if (" PASS_BINS ".sums[" PASS_KEY "] == 0)");
        lines_add(lines,
                  "%s%s_note(&" TALLY_NAME ", c2omp_block, " PASS_BINS ".first + " PASS_KEY ");",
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

static void write_first_loop(const RegionWriter *writer)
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
        if (line->text)
            lines_add(lines, "%s", line->text);
        else
            write_first_update(writer);
        lines->depth -= line->depth;
    }
    if (!region->block_header)
        close_block(lines);
    if (region->third_clause)
        lines_add(lines, "%s;", region->third_clause);
    close_block(lines);
}

static void open_second_pass(const RegionWriter *writer)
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

static void write_second_loop(RegionWriter *writer)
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

/* The loop's condition may have effects, as in `while (n--)`. */
static void write_last_test(const RegionWriter *writer)
{
    if (writer->region->condition)
        lines_add(writer->lines, "(void)(%s);", writer->region->condition);
}

static const char *start_sum(const RegionWriter *writer, const char *value)
{
    const RunningSum *sum = sum_of(writer);
    return format_string(writer->arena, "%s%s = %s;",
                         sum->variable ? "" : "__typeof__(c2omp_sums[0]) ", name_of_sum(sum),
                         value);
}

/* Adds up the first `count` of all `pieces`, each from `start`, and finds where each begins. */
static void write_sums(const RegionWriter *writer, const char *pieces, const char *count,
                       const char *start)
{
    Lines *lines = writer->lines;
    const SharedScalars clauses = first_clauses(writer);
    open_block_loop(writer, &clauses, count);
    declare_block_bounds(writer, pieces, "c2omp_block", "c2omp_block + 1");
    lines_add(lines, "%s", start);
    write_first_loop(writer);
    lines_add(lines, "c2omp_sums[c2omp_block + 1] = %s;", name_of_sum(sum_of(writer)));
    close_block(lines);
    open_block(lines,
               format_string(writer->arena,
                             "for (c2omp_block = 0; c2omp_block < %s; c2omp_block++) ", count));
    lines_add(lines, "c2omp_sums[c2omp_block + 1] += c2omp_sums[c2omp_block];");
    close_block(lines);
}

/* No block starts from the last one's sum, so all threads share the work of adding up the others.
 * In place they do not, for each line would have to move to another core's cache and back. */
static void write_scan(RegionWriter *writer)
{
    Lines *lines = writer->lines;
    const RunningSum *sum = sum_of(writer);
    const char *first = sum->variable ? name_of_sum(sum)
                                      : place_text(writer->arena, sum->first_previous, write_poly);
    if (sum->is_in_place)
        lines_add(lines, "const long c2omp_parts = 1;");
    else
        lines_add(lines,
                  "const long c2omp_parts =\n    c2omp_blocks <= %d && "
                  "c2omp_blocks * c2omp_blocks <= c2omp_trips ? c2omp_blocks : 1;",
                  MOST_PARTS);
    lines_add(lines, "const long c2omp_pieces = c2omp_blocks * c2omp_parts;");
    lines_add(lines, "__typeof__(%s) c2omp_sums[%d];", first, FIXED_BLOCKS + 1);
    lines_add(lines, "c2omp_sums[0] = %s;", first);

    write_sums(writer, "c2omp_pieces", "c2omp_pieces - c2omp_parts", start_sum(writer, "0"));

    open_second_pass(writer);
    declare_block_bounds(writer, "c2omp_pieces", "c2omp_block * c2omp_parts",
                         "(c2omp_block + 1) * c2omp_parts");
    lines_add(lines, "%s", start_sum(writer, "c2omp_sums[c2omp_block * c2omp_parts]"));
    write_second_loop(writer);
    if (sum->variable) {
        open_block(lines, "if (c2omp_after == c2omp_trips) ");
        lines_add(lines, "c2omp_sums[c2omp_pieces] = %s;", first);
        close_block(lines);
    }
    close_block(lines);
    if (sum->variable)
        lines_add(lines, "%s = c2omp_sums[c2omp_pieces];", first);
    write_last_test(writer);
}

/* Without OpenMP nothing is private, and the original loop may still have to run. */
static void rewind_counters(const RegionWriter *writer)
{
    FOR_EACH(const SharedScalar, scalar, writer->option->clauses)
        if (scalar->sharing == SHARE_LINEAR)
            lines_add(writer->lines, "%s = c2omp_old_%s;", scalar->variable->name->text,
                      scalar->variable->name->text);
}

static void add_late_guard(StringVec *checks, const RegionWriter *writer)
{
    const StringVec more =
        write_checks(writer->prologue, &sum_of(writer)->late_guard, &(Option){0});
    FOR_EACH(const char *const, check, more)
        VEC_PUSH(writer->arena, *checks, *check);
}

/* Ends the arm for when the late checks hold. */
static void write_fallback(const RegionWriter *writer)
{
    Lines *lines = writer->lines;
    write_last_test(writer);
    lines->depth--;
    open_block(lines, "} else ");
    const Edits edits = edits_after_preface(lines->unit, writer->region);
    lines_copy(lines, writer->site->bytes, &edits);
    close_block(lines);
}

static void count_kept(const RegionWriter *writer)
{
    Lines *lines = writer->lines;
    lines_add(lines, "long c2omp_sums[%d];", FIXED_BLOCKS + 1);
    lines_add(lines, "c2omp_sums[0] = 0;");
    /* Vectors hold more counters if these are narrow. */
    const Loop *loop = writer->site->loop;
    const bool is_few = !loop->children.count && !loop->body->has_own_counter &&
                        loop->header.index->type->bits <= 32;
    write_sums(writer, "c2omp_blocks", "c2omp_blocks",
               is_few ? "unsigned " PASS_SUM " = 0;" : "long " PASS_SUM " = 0;");
    rewind_counters(writer);
}

/* If nothing is kept, there are no slots to check, and a cell may not exist. */
static void write_counted_filter(RegionWriter *writer)
{
    Lines *lines = writer->lines;
    const RunningSum *sum = sum_of(writer);
    const char *total = writer->option->passes->total;
    const char sign = sum->step > 0 ? '+' : '-';
    count_kept(writer);
    open_block(lines, "");
    lines_add(lines, "const long " FILTER_KEPT " = c2omp_sums[c2omp_blocks];");
    lines_add(lines, "__typeof__(%s) " FILTER_START " = %s;", total,
              sum->cell ? format_string(writer->arena, FILTER_KEPT " ? %s : 0", total) : total);
    StringVec checks = {0};
    if (sum->is_read_elsewhere)
        VEC_PUSH(writer->arena, checks, FILTER_KEPT " > 0");
    add_late_guard(&checks, writer);
    if (checks.count) {
        lines_list(lines, sum->is_read_elsewhere ? "if (" : "if (!" FILTER_KEPT " || (", &checks,
                   " &&", sum->is_read_elsewhere ? ") {" : ")) {");
        lines->depth++;
    }
    open_second_pass(writer);
    declare_block_bounds(writer, "c2omp_blocks", "c2omp_block", "c2omp_block + 1");
    lines_add(lines, "%s = " FILTER_START " %c c2omp_sums[c2omp_block];",
              sum->cell ? "__typeof__(" FILTER_START ") " PASS_SUM : total, sign);
    write_second_loop(writer);
    close_block(lines);
    if (sum->cell)
        lines_add(lines, "if (" FILTER_KEPT ")");
    lines_add(lines, "%s%s = " FILTER_START " %c " FILTER_KEPT ";", sum->cell ? lines->step : "",
              total, sign);
    if (checks.count)
        write_fallback(writer);
    else
        write_last_test(writer);
    close_block(lines);
}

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
        open_block(lines, "if (!" PASS_BINS ".has_failed) ");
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

static void write_tally(RegionWriter *writer)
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
