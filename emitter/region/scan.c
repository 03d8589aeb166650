/* Writes the two passes of a loop with one running sum: a scan, or a filter. */
#include "emitter/region/blocks.h"
#include "emitter/region/passes.h"
#include "emitter/text/formula.h"

/* With up to this many blocks, the first pass cuts each into as many parts. */
enum { MOST_PARTS = 16 };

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
void write_scan(RegionWriter *writer)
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
void write_counted_filter(RegionWriter *writer)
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
