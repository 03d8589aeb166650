#include "emitter/region/diagonals.h"

#include "emitter/prologue/helpers.h"
#include "emitter/region/blocks.h"
#include "emitter/text/directive.h"
#include "emitter/text/formula.h"

typedef struct {
    Lines *lines;
    Prologue *prologue;
    const Option *option;
    const Range *rows, *columns;
    const char *walk; /* the prefix of templates/threads/diagonals.c */
} Writer;

static const Symbol *index_of(const Range *range)
{
    return range->loop->header.index;
}

/* The value of the index after that many trips. */
static void declare_corner(const Writer *writer, const Range *range, const char *name)
{
    const char *type = index_of(range)->type->name;
    lines_add(writer->lines, "const %s c2omp_%s = (%s)(c2omp_first_%s %c c2omp_walk.c2omp_%s);",
              type, name, type, name, range->counts_up ? '+' : '-', name);
}

static void declare_index(const Writer *writer, const Range *range, const char *corner, bool rises)
{
    const Symbol *index = index_of(range);
    lines_add(writer->lines, "%s %s __attribute__((__unused__)) = c2omp_%s %c c2omp_lane;",
              index->type->name, index->name->text, corner, rises ? '+' : '-');
}

static void ask_for_lanes(Lines *lines, const Diagonals *diagonals, Edits *edits)
{
    Arena *arena = lines->text.arena;
    lines_directive(lines, "#ifndef __clang__");
    lines_add(lines, "#pragma omp simd");
    lines_directive(lines, "#endif");
    FOR_EACH(const Position, start, diagonals->unrolled) {
        const bool would_join = is_word_byte(*source_bytes(lines->unit->input->source, *start - 1));
        edits_add(arena, edits, (Span){*start, *start},
                  format_string(arena, "%s_Pragma(\"GCC unroll %d\") ", would_join ? " " : "",
                                LONGEST_UNROLLED));
    }
}

static void write_diagonal(const Writer *writer, Edits *edits)
{
    Lines *lines = writer->lines;
    const Diagonals *diagonals = writer->option->region->diagonals;
    /* A loop in the point that has a directive of its own cannot be unrolled. */
    const bool has_lanes = diagonals->allows_lanes && !edits->count;
    declare_corner(writer, writer->rows, "row");
    declare_corner(writer, writer->columns, "column");
    lines_add(lines, "const int c2omp_lanes = c2omp_walk.c2omp_length;");
    lines_add(lines, "int c2omp_lane;");
    if (has_lanes)
        ask_for_lanes(lines, diagonals, edits);
    lines_add(lines, "for (c2omp_lane = 0; c2omp_lane < c2omp_lanes; c2omp_lane++) {");
    lines->depth++;
    declare_index(writer, writer->rows, "row", writer->rows->counts_up);
    declare_index(writer, writer->columns, "column", !writer->columns->counts_up);
    if (has_lanes)
        declare_privates_anew(lines, writer->option, index_of(writer->columns));
    edits_sort(edits);
    lines_move(lines, diagonals->point, edits);
    lines->depth--;
    lines_add(lines, "}");
}

static void write_block(const Writer *writer, Edits *edits)
{
    Lines *lines = writer->lines;
    const char *stage = helper_stage(writer->prologue), *walk = writer->walk;
    if (writer->rows->counts_up)
        lines_add(lines, "const long c2omp_block = c2omp_turn;");
    else
        lines_add(lines, "const long c2omp_block = %s_mirror(c2omp_turn, c2omp_blocks);", walk);
    lines_add(lines, "%s c2omp_walk =", walk);
    lines_add(lines, "%s%s_begin(c2omp_rows, c2omp_columns, c2omp_blocks, c2omp_block);",
              lines->step, walk);
    lines_add(lines, "while (%s_next_strip(&c2omp_walk)) {", walk);
    lines->depth++;
    lines_add(lines, "%s_wait(c2omp_stages, c2omp_block);", stage);
    lines_add(lines, "while (%s_next(&c2omp_walk)) {", walk);
    lines->depth++;
    write_diagonal(writer, edits);
    lines->depth--;
    lines_add(lines, "}");
    lines_add(lines, "%s_finish(c2omp_stages, c2omp_block);", stage);
    lines->depth--;
    lines_add(lines, "}");
}

static void declare_range(Lines *lines, const Range *range, const char *name)
{
    Arena *arena = lines->text.arena;
    lines_add(lines, "const long c2omp_first_%s = %s, c2omp_%ss = %s;", name,
              write_poly(arena, range->start), name,
              write_poly(arena, poly_offset(arena, range_extent(arena, range), 1)));
}

void write_diagonals(Lines *lines, Prologue *prologue, const Option *option, Edits inner)
{
    Arena *arena = prologue->arena;
    const char *cut = helper_cut(prologue), *stage = helper_stage(prologue),
               *team = helper_team(prologue);
    const Writer writer = {lines,
                           prologue,
                           option,
                           option->region->diagonals->rows,
                           option->region->cut,
                           prologue_template(prologue, "diagonals", "c2omp_diagonals",
                                             (Hole[]){{"HOLE_CUT", cut}, {0}})};
    declare_range(lines, writer.rows, "row");
    declare_range(lines, writer.columns, "column");
    lines_add(lines, "const long c2omp_blocks = %s_count(c2omp_rows, %s_count(%s_size(), %d));",
              cut, cut, team, MAX_STAGES);
    lines_add(lines, "%s c2omp_stages[%d];", stage, MAX_STAGES);
    lines_add(lines, "long c2omp_turn;");
    lines_add(lines, "%s_clear(c2omp_stages, c2omp_blocks);", stage);
    StringVec words = {0};
    const SharedScalars clauses = block_clauses(arena, option);
    VEC_PUSH(arena, words, "parallel for");
    add_sharing_clauses(&words, prologue, &clauses);
    VEC_PUSH(arena, words, write_schedule(arena, (Schedule){false, 1}));
    write_pragma(lines, &words);
    lines_add(lines, "for (c2omp_turn = 0; c2omp_turn < c2omp_blocks; c2omp_turn++) {");
    lines->depth++;
    write_block(&writer, &inner);
    lines->depth--;
    lines_add(lines, "}");
}
