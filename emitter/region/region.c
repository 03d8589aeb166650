#include "emitter/region/region.h"

#include "emitter/prologue/helpers.h"
#include "emitter/region/blocks.h"
#include "emitter/region/diagonals.h"
#include "emitter/region/passes.h"
#include "emitter/region/rehearsal.h"
#include "emitter/region/storage.h"
#include "emitter/region/writer.h"
#include "emitter/text/directive.h"
#include "emitter/text/formula.h"

bool has_preface(const Region *region)
{
    return region && (region->first_clause.end || count_heap_copies(region));
}

void write_preface(Lines *lines, Prologue *prologue, const Region *region)
{
    if (!region)
        return;
    declare_heap_copies(lines, prologue, region);
    if (region->rehearsal.skeleton)
        declare_reach(lines, &region->rehearsal);
    if (region->first_clause.end)
        lines_copy(lines, region->first_clause, &(Edits){0});
}

Edits edits_after_preface(const Unit *unit, const Region *region)
{
    Edits edits = {0};
    if (region && region->first_clause.end)
        replace_keeping_lines(&edits, unit, region->first_clause, ";");
    return edits;
}

/* The guard has seen to it that there is at least one. */
static const char *write_trips(Arena *arena, const Range *range)
{
    const Poly *extent = range_extent(arena, range), *stride = range_stride(arena, range);
    int64_t value = 0;
    if (poly_is_constant(stride, &value) && value == 1)
        return write_poly(arena, poly_offset(arena, extent, 1));
    const char *divisor = write_poly(arena, stride);
    return format_string(arena, value ? "%s / %s + 1" : "%s / (%s) + 1",
                         write_long_operand(arena, extent), divisor);
}

void add_region_checks(StringVec *checks, Prologue *prologue, const Option *option)
{
    const Rehearsal *rehearsal = &option->region->rehearsal;
    if (option->kind == OPTION_PIPELINE && !option->region->diagonals)
        VEC_PUSH(prologue->arena, *checks,
                 format_string(prologue->arena, "%s_size() > 1", helper_team(prologue)));
    if (rehearsal->skeleton)
        VEC_PUSH(
            prologue->arena, *checks,
            write_rehearsal(prologue, rehearsal, write_trips(prologue->arena, rehearsal->range)));
    if (option->passes && option->passes->least_threads)
        VEC_PUSH(prologue->arena, *checks,
                 format_string(prologue->arena, "%s_size() >= %d", helper_team(prologue),
                               option->passes->least_threads));
    add_allocation_checks(checks, prologue, option->region);
}

static bool has_own_counter(const RegionWriter *writer)
{
    return writer->site->loop->body->has_own_counter;
}

void open_block(Lines *lines, const char *before)
{
    lines_add(lines, "%s{", before);
    lines->depth++;
}

void close_block(Lines *lines)
{
    lines->depth--;
    lines_add(lines, "}");
}

/* A loop on a counter of ours, with the effects of the user's header in its body. */
static void write_counted_copy(RegionWriter *writer, const char *first, const char *end)
{
    Lines *lines = writer->lines;
    const Region *region = writer->region;
    const char *header = format_string(
        writer->arena, "for (c2omp_trip = %s; c2omp_trip < %s; c2omp_trip++)", first, end);
    if (!region->condition && !region->third_clause) {
        replace_keeping_lines(&writer->edits, lines->unit, region->header, header);
        edits_sort(&writer->edits);
        lines_copy(lines, writer->site->bytes, &writer->edits);
        return;
    }
    Span statement;
    unit_editable(lines->unit, loop_statement(writer->site->loop)->tokens, &statement);
    open_block(lines, format_string(writer->arena, "%s ", header));
    if (region->condition)
        lines_add(lines, "(void)(%s);", region->condition);
    lines_copy(lines, statement, &writer->edits);
    if (region->third_clause)
        lines_add(lines, "%s;", region->third_clause);
    close_block(lines);
}

void write_region_loop(RegionWriter *writer)
{
    edits_sort(&writer->edits);
    if (!has_own_counter(writer))
        lines_copy(writer->lines, writer->site->bytes, &writer->edits);
    else if (writer->region->blocks)
        write_counted_copy(writer, "c2omp_before", "c2omp_after");
    else
        write_counted_copy(writer, "0", "c2omp_trips");
}

static bool has_thread_set_up(const Region *region)
{
    FOR_EACH(const HousedCopy, storage, region->storage)
        if (storage->home == HOME_HEAP || storage->redirects.count)
            return true;
    return false;
}

static void write_clauses(const RegionWriter *writer, const char *construct,
                          const SharedScalars *clauses, const char *last)
{
    StringVec words = {0};
    VEC_PUSH(writer->arena, words, construct);
    add_sharing_clauses(&words, writer->prologue, clauses);
    if (last)
        VEC_PUSH(writer->arena, words, last);
    write_pragma(writer->lines, &words);
}

/* Only `for` knows which iteration is the last. */
static bool belongs_to_loop(const SharedScalars *clauses, const Symbol *variable)
{
    FOR_EACH(const SharedScalar, clause, *clauses)
        if (clause->variable == variable &&
            (clause->sharing == SHARE_LAST_VALUE || clause->sharing == SHARE_LINEAR))
            return true;
    return false;
}

static void write_team(RegionWriter *writer)
{
    Lines *lines = writer->lines;
    const Option *option = writer->option;
    SharedScalars of_team = {0}, of_loop = {0};
    FOR_EACH(const SharedScalar, clause, option->clauses) {
        SharedScalars *list =
            belongs_to_loop(&option->clauses, clause->variable) ? &of_loop : &of_team;
        VEC_PUSH(writer->arena, *list, *clause);
    }
    write_clauses(writer, "parallel", &of_team, NULL);
    open_block(lines, "");
    declare_own_copies(lines, writer->prologue, writer->region);
    enter_own_copies(lines, writer->prologue, writer->region);
    write_clauses(
        writer, "for", &of_loop,
        format_string(writer->arena, "%s nowait", write_schedule(writer->arena, option->schedule)));
    write_region_loop(writer);
    leave_own_copies(lines, writer->prologue, writer->region);
    close_block(lines);
}

static const char *write_wanted_blocks(const RegionWriter *writer)
{
    return writer->region->blocks == BLOCKS_FIXED
               ? format_string(writer->arena, "%d", FIXED_BLOCKS)
               : format_string(writer->arena, "%s_size()", helper_team(writer->prologue));
}

void declare_blocks(const RegionWriter *writer, const char *wanted)
{
    Lines *lines = writer->lines;
    Prologue *prologue = writer->prologue;
    const char *cut = helper_cut(prologue);
    if (writer->option->kind == OPTION_PIPELINE) {
        wanted = format_string(writer->arena, "%s_count(%s, %d)", cut, wanted, MAX_STAGES);
        lines_add(lines, "%s c2omp_stages[%d];", helper_stage(prologue), MAX_STAGES);
    }
    lines_add(lines, "const long c2omp_blocks = %s_count(c2omp_trips, %s);", cut, wanted);
    if (!has_own_counter(writer))
        lines_add(lines, "const long c2omp_start = %s;",
                  write_poly(writer->arena, writer->region->cut->start));
    lines_add(lines, "long c2omp_block;");
    declare_partial_results(lines, writer->option);
}

const char *write_index_after(const RegionWriter *writer, const char *trips)
{
    const Range *range = writer->region->cut;
    const Poly *stride = range_stride(writer->arena, range);
    int64_t value = 0;
    const char *times =
        poly_is_constant(stride, &value) && value == 1
            ? ""
            : format_string(writer->arena, " * %s", write_long_operand(writer->arena, stride));
    return format_string(writer->arena, "c2omp_start %c %s%s", range->counts_up ? '+' : '-', trips,
                         times);
}

void declare_bounds(const RegionWriter *writer, const char *before, const char *after)
{
    Lines *lines = writer->lines;
    lines_add(lines, "const long c2omp_before = %s;", before);
    lines_add(lines, "const long c2omp_after = %s;", after);
    if (has_own_counter(writer)) {
        lines_add(lines, "long c2omp_trip;");
        return;
    }
    lines_add(lines, "const long c2omp_from = %s;", write_index_after(writer, "c2omp_before"));
    lines_add(lines, "const long c2omp_to = %s;", write_index_after(writer, "c2omp_after"));
}

void declare_block_bounds(const RegionWriter *writer, const char *count, const char *first,
                          const char *end)
{
    const char *cut = helper_cut(writer->prologue);
    declare_bounds(writer,
                   format_string(writer->arena, "%s_start(c2omp_trips, %s, %s)", cut, count, first),
                   format_string(writer->arena, "%s_start(c2omp_trips, %s, %s)", cut, count, end));
}

static void declare_balanced_bounds(const RegionWriter *writer)
{
    Arena *arena = writer->arena;
    const Place *first = writer->option->row_starts;
    const char *call = format_string(arena, "%s(&%s, c2omp_trips, c2omp_blocks, c2omp_block",
                                     helper_balance(writer->prologue, first->type),
                                     place_text(arena, first, write_poly));
    declare_bounds(writer, format_string(arena, "%s)", call),
                   format_string(arena, "%s + 1)", call));
}

/* Each pass over the inner loop is one round of the pipeline. */
static void add_handovers(RegionWriter *writer)
{
    const Unit *unit = writer->lines->unit;
    const Loop *inner = writer->region->cut->loop;
    const char *stage = helper_stage(writer->prologue);
    const bool needs_braces = inner->node->parent->kind != NODE_BLOCK;
    Span bytes;
    unit_editable(unit, inner->node->tokens, &bytes);
    Lines before = lines_at(unit, inner, bytes.begin), after = lines_at(unit, inner, bytes.begin);
    text_format(&before.text, "%s%s_wait(c2omp_stages, c2omp_block);", needs_braces ? "{ " : "",
                stage);
    lines_resume(&before, bytes.begin);
    lines_add(&after, "%s_finish(c2omp_stages, c2omp_block);%s", stage, needs_braces ? " }" : "");
    lines_finish(&after, bytes.end);
    edits_add(writer->arena, &writer->edits, (Span){bytes.begin, bytes.begin}, before.text.bytes);
    edits_add(writer->arena, &writer->edits, (Span){bytes.end, bytes.end}, after.text.bytes);
}

/* A pipeline's blocks go to the threads in turn, and each thread takes its own in order. So the
 * earliest unfinished block always runs, even if the team is smaller than we asked for. */
static Schedule block_schedule(const RegionWriter *writer)
{
    const Schedule wanted = writer->option->schedule;
    return writer->region->blocks == BLOCKS_FIXED ? (Schedule){wanted.is_dynamic, wanted.chunk > 0}
                                                  : (Schedule){false, 1};
}

void open_block_loop(const RegionWriter *writer, const SharedScalars *clauses, const char *count)
{
    write_clauses(writer, "parallel for", clauses,
                  write_schedule(writer->arena, block_schedule(writer)));
    open_block(writer->lines,
               format_string(writer->arena,
                             "for (c2omp_block = 0; c2omp_block < %s; c2omp_block++) ", count));
}

static void write_blocks(RegionWriter *writer)
{
    Lines *lines = writer->lines;
    Prologue *prologue = writer->prologue;
    const Option *option = writer->option;
    const Region *region = writer->region;
    flag_choices(&writer->edits, writer->arena, region);
    if (option->kind == OPTION_PIPELINE) {
        add_handovers(writer);
        lines_add(lines, "%s_clear(c2omp_stages, c2omp_blocks);", helper_stage(prologue));
    }
    const SharedScalars clauses = block_clauses(writer->arena, option);
    open_block_loop(writer, &clauses, "c2omp_blocks");
    if (option->row_starts)
        declare_balanced_bounds(writer);
    else if (option->is_mirrored)
        declare_block_bounds(writer, "c2omp_blocks", "c2omp_blocks - 1 - c2omp_block",
                             "c2omp_blocks - c2omp_block");
    else
        declare_block_bounds(writer, "c2omp_blocks", "c2omp_block", "c2omp_block + 1");
    declare_block_variables(lines, option);
    declare_own_copies(lines, prologue, region);
    start_block_variables(lines, option);
    enter_own_copies(lines, prologue, region);
    write_region_loop(writer);
    leave_own_copies(lines, prologue, region);
    save_partial_results(lines, option);
    close_block(lines);
    combine_partial_results(lines, option);
}

void write_region(Lines *lines, Prologue *prologue, const Site *site, const Option *option,
                  Edits inner)
{
    const Region *region = option->region;
    RegionWriter writer = {prologue->arena, lines, prologue, site, option, region, inner};
    if (region->diagonals) {
        write_diagonals(lines, prologue, option, inner);
        return;
    }
    replace_mentions_of_copies(&writer.edits, lines->unit, region);
    /* _Pragma can stand in the middle of a line, so the user's lines keep their numbers. */
    FOR_EACH(const Span, update, region->atomics) {
        const bool would_join =
            is_word_byte(*source_bytes(lines->unit->input->source, update->begin - 1));
        edits_add(writer.arena, &writer.edits, (Span){update->begin, update->begin},
                  format_string(writer.arena, "%s_Pragma(\"omp atomic\") ", would_join ? " " : ""));
    }
    declare_stand_ins(lines, region);
    if (region->cut)
        lines_add(lines, "const long c2omp_trips = %s;", write_trips(writer.arena, region->cut));
    if (region->block_header)
        replace_keeping_lines(&writer.edits, lines->unit, region->header, region->block_header);
    if (option->passes) {
        write_passes(&writer);
        return;
    }
    if (region->blocks)
        declare_blocks(&writer, write_wanted_blocks(&writer));
    else if (region->cut)
        lines_add(lines, "long c2omp_trip;");
    fill_copies(lines, prologue, region);

    if (region->blocks) {
        write_blocks(&writer);
    } else if (has_thread_set_up(region)) {
        write_team(&writer);
    } else {
        write_directive(lines, prologue, option, NULL);
        write_region_loop(&writer);
    }
    finish_copies(lines, prologue, region);
    if (region->condition)
        lines_add(lines, "(void)(%s);", region->condition);
}
