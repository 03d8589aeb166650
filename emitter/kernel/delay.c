#include "emitter/kernel/delay.h"

#include "analysis/scalars/flow.h"
#include "ast/print.h"
#include "emitter/text/checks.h"
#include "emitter/text/formula.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    Arena *arena;
    const Unit *unit;
    Prologue *prologue;
    const Elimination *elimination;
    Edits closings, edits; /* at one position, a closing brace comes first */
} Writer;

static const char *kernel_of(const Writer *writer, const DelayedMatrix *matrix)
{
    return prologue_generic_library(writer->prologue, "elimination",
                                    matrix->operation.target->type->name);
}

static const char *state_of(const Writer *writer, const DelayedMatrix *matrix)
{
    return prologue_local(writer->prologue,
                          format_string(writer->arena, "c2omp_owed%td",
                                        matrix - writer->elimination->matrices.items + 1));
}

/* `arguments` may be NULL. */
static const char *call(const Writer *writer, const DelayedMatrix *matrix, const char *function,
                        const char *arguments)
{
    return format_string(writer->arena, "%s_%s(&%s%s%s)", kernel_of(writer, matrix), function,
                         state_of(writer, matrix), arguments ? ", " : "",
                         arguments ? arguments : "");
}

static void call_for_each(Lines *lines, const Writer *writer, const char *function)
{
    FOR_EACH(const DelayedMatrix, matrix, writer->elimination->matrices)
        lines_add(lines, "%s;", call(writer, matrix, function, NULL));
}

static Span bytes_of(const Writer *writer, const Node *statement)
{
    Span bytes = {0};
    unit_editable(writer->unit, statement->tokens, &bytes);
    return bytes;
}

static void add_lines(Writer *writer, Span span, const Lines *lines)
{
    const char *text = lines->text.bytes;
    edits_add(writer->arena, &writer->edits, span, text + strspn(text, " \t\r\n"));
}

/* Lines that will run just before a statement. */
typedef struct {
    Lines lines;
    Position position;
} Preface;

static Preface begin_preface(Writer *writer, const Node *statement)
{
    const Node *first = statement->kind == NODE_BLOCK ? statement->block.items : NULL;
    const Token *tokens = writer->unit->input->tokens.items;
    Position position = 0;
    const bool goes_inside =
        first && unit_editable_start(writer->unit, first->tokens.begin, &position) &&
        tokens[first->tokens.begin].conditional == tokens[statement->tokens.begin].conditional &&
        (first->kind != NODE_DECLARATION || writer->unit->input->dialect.standard > STANDARD_C89);
    const Span bytes = bytes_of(writer, statement);
    Preface preface = {.position = goes_inside ? position : bytes.begin};
    preface.lines = lines_at(writer->unit, &writer->elimination->loop, preface.position);
    if (!goes_inside && statement->parent->kind != NODE_BLOCK) {
        text_add(&preface.lines.text, "{");
        edits_add(writer->arena, &writer->closings, (Span){bytes.end, bytes.end}, " }");
    }
    return preface;
}

static void end_preface(Writer *writer, Preface *preface)
{
    lines_resume(&preface->lines, preface->position);
    add_lines(writer, (Span){preface->position, preface->position}, &preface->lines);
}

static const char *write_element(const Writer *writer, const DelayedMatrix *matrix, int row)
{
    const Coordinates at = {poly_offset(writer->arena, matrix->first_row, row),
                            matrix->first_column};
    return place_text(writer->arena, place_in_matrix(writer->arena, matrix, at), write_poly);
}

static void write_start(Lines *lines, const Writer *writer, const DelayedMatrix *matrix)
{
    Arena *arena = writer->arena;
    const Base base = matrix->target->place->base;
    const bool has_table = base.kind == BASE_ROWS;
    const char *extent =
        format_string(arena, "%s, %s, %s, %s", write_poly(arena, matrix->first_row),
                      write_poly(arena, matrix->last_row), write_poly(arena, matrix->first_column),
                      write_poly(arena, matrix->last));
    const char *storage =
        has_table ? format_string(arena, "%s, %d", base.pointer->text, matrix->moves_rows)
                  : format_string(arena, "&%s, &%s", write_element(writer, matrix, 0),
                                  write_element(writer, matrix, 1));
    lines_add(lines, "%s;",
              call(writer, matrix, has_table ? "start_table" : "start_flat",
                   format_string(arena, "%s, %s", extent, storage)));
}

static StringVec write_late_checks(const Writer *writer)
{
    const Elimination *elimination = writer->elimination;
    StringVec checks = {0};
    FOR_EACH(const DelayedMatrix, matrix, elimination->matrices)
        VEC_PUSH(writer->arena, checks, call(writer, matrix, "is_due", NULL));
    const StringVec proved = write_checks(writer->prologue, &elimination->guard, &(Option){0});
    FOR_EACH(const char *const, check, proved)
        VEC_PUSH(writer->arena, checks, *check);
    /* With -DREAL=double, no #if can tell that a later build says float. */
    FOR_EACH(const DelayedMatrix, matrix, elimination->matrices)
        if (writer->unit->input->expands_command_line_text)
            VEC_PUSH(writer->arena, checks,
                     format_string(
                         writer->arena, "__builtin_types_compatible_p(__typeof__(%s), %s)",
                         write_element(writer, matrix, 0), matrix->operation.target->type->name));
    return checks;
}

static void begin_each_step(Writer *writer)
{
    const Elimination *elimination = writer->elimination;
    Preface preface = begin_preface(writer, loop_statement(&elimination->loop));
    Lines *lines = &preface.lines;
    const StringVec checks = write_late_checks(writer);
    lines_list(lines, "if (", &checks, " &&", ") {");
    lines->depth++;
    FOR_EACH(const DelayedMatrix, matrix, elimination->matrices)
        write_start(lines, writer, matrix);
    lines->depth--;
    lines_add(lines, "}");
    FOR_EACH(const DelayedMatrix, matrix, elimination->matrices) {
        lines_add(lines, "%s;", call(writer, matrix, "next_step", NULL));
        if (matrix->column)
            lines_add(
                lines, "%s;",
                call(writer, matrix, "need_column", write_poly(writer->arena, matrix->column)));
    }
    end_preface(writer, &preface);
}

static const char *write_row(Arena *arena, const RowNeed *need)
{
    if (!need->variable)
        return write_poly(arena, need->row);
    const char *name = need->variable->name->text;
    return poly_is_zero(need->row)
               ? format_string(arena, "(long)%s", name)
               : format_string(arena, "(long)%s + %s", name, write_long_operand(arena, need->row));
}

static void ask_for_rows(Writer *writer, const DelayedMatrix *matrix)
{
    Map is_written = {0};
    FOR_EACH(const RowNeed, first, matrix->needs) {
        if (map_get(&is_written, first->statement))
            continue;
        map_set(writer->arena, &is_written, first->statement, first);
        Preface preface = begin_preface(writer, first->statement);
        FOR_EACH(const RowNeed, need, matrix->needs)
            if (need->statement == first->statement)
                lines_add(&preface.lines, "%s;",
                          call(writer, matrix, need->is_entry ? "need_entry" : "need_row",
                               write_row(writer->arena, need)));
        end_preface(writer, &preface);
    }
}

static const char *write_takes(const Writer *writer, const DelayedMatrix *matrix)
{
    Arena *arena = writer->arena;
    return call(writer, matrix, "takes",
                format_string(arena, "%s, %s, %s, %s", write_poly(arena, matrix->row),
                              write_poly(arena, matrix->pivot_row),
                              write_poly(arena, matrix->first), write_poly(arena, matrix->last)));
}

static const char *write_subtract(const Writer *writer, const DelayedMatrix *matrix)
{
    const RowOperation *operation = &matrix->operation;
    Text arguments = text_new(writer->arena);
    text_format(&arguments, "%s, ", write_poly(writer->arena, matrix->row));
    if (operation->adds)
        text_format(&arguments, "-(%s)(", operation->target->type->name);
    print_as_written(&arguments, writer->unit, operation->factor, "");
    text_add(&arguments, operation->adds ? ")" : "");
    return call(writer, matrix, "subtract", arguments.bytes);
}

static void write_exit_value(Lines *lines, const Writer *writer, const Range *columns)
{
    const Symbol *index = columns->loop->header.index;
    if (!columns->is_called && is_live_after(writer->elimination->analysis, index, columns->loop))
        lines_add(
            lines, "%s = %s;", index->name->text,
            write_poly(writer->arena,
                       poly_add(writer->arena, columns->counts_up ? columns->high : columns->low,
                                columns->step)));
}

/* The matrices from `first` up to `end` share a loop, so all its statements are put off or none. */
static void put_off(Writer *writer, const DelayedMatrix *first, const DelayedMatrix *end)
{
    const Node *statement = first->operation.statement;
    const Span bytes = bytes_of(writer, statement);
    const bool has_block = statement->parent->kind != NODE_BLOCK;
    Lines lines = lines_at(writer->unit, &writer->elimination->loop, bytes.begin);
    StringVec tests = {0};
    for (const DelayedMatrix *matrix = first; matrix < end; matrix++)
        VEC_PUSH(writer->arena, tests, write_takes(writer, matrix));
    lines_list(&lines, has_block ? "{ if (" : "if (", &tests, " &", ") {");
    lines.depth++;
    for (const DelayedMatrix *matrix = first; matrix < end; matrix++)
        lines_add(&lines, "%s;", write_subtract(writer, matrix));
    write_exit_value(&lines, writer, first->target->range);
    lines.depth--;
    lines_add(&lines, "} else {");
    lines.depth++;
    for (const DelayedMatrix *matrix = first; matrix < end && end - first > 1; matrix++)
        lines_add(&lines, "%s;", call(writer, matrix, "stop", NULL));
    lines_copy(&lines, bytes, &(Edits){0});
    lines.depth--;
    lines_add(&lines, has_block ? "} }" : "}");
    lines_finish(&lines, bytes.end);
    add_lines(writer, bytes, &lines);
}

static Edits edit_steps(Writer *writer)
{
    const Elimination *elimination = writer->elimination;
    begin_each_step(writer);
    FOR_EACH(const Node *const, exit, elimination->exits) {
        Preface preface = begin_preface(writer, *exit);
        call_for_each(&preface.lines, writer, "finish");
        end_preface(writer, &preface);
    }
    const DelayedMatrix *first = elimination->matrices.items;
    FOR_EACH(const DelayedMatrix, matrix, elimination->matrices) {
        ask_for_rows(writer, matrix);
        if (matrix == &VEC_LAST(elimination->matrices) ||
            matrix[1].operation.statement != first->operation.statement) {
            put_off(writer, first, matrix + 1);
            first = matrix + 1;
        }
    }
    FOR_EACH(const Edit, edit, writer->edits)
        VEC_PUSH(writer->arena, writer->closings, *edit);
    edits_sort(&writer->closings);
    return writer->closings;
}

void write_delayed_steps(Lines *lines, Prologue *prologue, const Site *site, const Delay *delay)
{
    Writer writer = {prologue->arena, prologue->unit, prologue, .elimination = delay->elimination};
    FOR_EACH(const DelayedMatrix, matrix, delay->elimination->matrices) {
        const char *kernel = kernel_of(&writer, matrix);
        lines_add(lines, "%s %s = %s_new(%d, %" PRId64 ");", kernel, state_of(&writer, matrix),
                  kernel, matrix->updates_whole_rows, delay->thread_work);
    }
    const Edits edits = edit_steps(&writer);
    lines_copy(lines, site->bytes, &edits);
    call_for_each(lines, &writer, "finish");
}
