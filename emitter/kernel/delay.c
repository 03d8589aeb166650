#include "emitter/kernel/delay.h"

#include "analysis/elimination/elimination.h"
#include "ast/print.h"
#include "emitter/kernel/step_editor.h"
#include "emitter/text/checks.h"
#include "emitter/text/formula.h"

#include <inttypes.h>

/* The variable in which a kernel keeps what it knows of one matrix, sum or projection. */
typedef struct {
    const char *kernel, *name;
    const DelayedMatrix *matrix;
    const StepSum *sum;
    const Projection *projection;
    const SumOperand *operands; /* of either of the last two */
} State;

typedef struct {
    Arena *arena;
    Prologue *prologue;
    const Elimination *elimination;
    VEC(State) states;
    StepEditor editor;
} Writer;

/* With the state's address, and then the polynomials and `more`, if there are any. */
static const char *call(Arena *arena, const State *state, const char *function,
                        const Poly *const *polys, const char *more)
{
    Text text = text_new(arena);
    text_format(&text, "%s_%s(&%s", state->kernel, function, state->name);
    for (; polys && *polys; polys++)
        text_format(&text, ", %s", write_poly(arena, *polys));
    text_format(&text, "%s%s)", more ? ", " : "", more ? more : "");
    return text.bytes;
}

#define POLYS(...) ((const Poly *const[]){__VA_ARGS__, NULL})

static void call_for_each(Lines *lines, const Writer *writer, const char *function)
{
    FOR_EACH(const State, state, writer->states)
        lines_add(lines, "%s;", call(writer->arena, state, function, NULL, NULL));
}

static const char *write_element(Arena *arena, const DelayedMatrix *matrix, int row)
{
    const Coordinates at = {poly_offset(arena, matrix->first_row, row), matrix->first_column};
    return place_text(arena, place_in_matrix(arena, &matrix->layout, at), write_poly);
}

static void start_matrix(Lines *lines, Arena *arena, const State *state)
{
    const DelayedMatrix *matrix = state->matrix;
    const Base base = matrix->target->place->base;
    const bool has_table = base.kind == BASE_ROWS;
    const char *storage =
        has_table ? format_string(arena, "%s, %d", base.pointer->text, matrix->moves_rows)
                  : format_string(arena, "&%s, &%s", write_element(arena, matrix, 0),
                                  write_element(arena, matrix, 1));
    lines_add(lines, "%s;",
              call(arena, state, has_table ? "start_table" : "start_flat",
                   POLYS(matrix->first_row, matrix->last_row, matrix->first_column, matrix->last),
                   storage));
}

static const char *write_operand_at(Arena *arena, const SumOperand *operand, int line, int term)
{
    return place_text(arena, operand_element(arena, operand, line, term), write_poly);
}

static const char *write_operand(Arena *arena, const SumOperand *operand)
{
    const Place *place = operand->access->place, *first = operand_element(arena, operand, 0, 0);
    if (place->base.kind != BASE_ROWS)
        return format_string(arena, "flat(&%s, &%s, &%s)", write_operand_at(arena, operand, 0, 0),
                             write_operand_at(arena, operand, 1, 0),
                             write_operand_at(arena, operand, 0, 1));
    const Atom *term = operand->term->index[FIRST];
    return format_string(arena, "table(%s, %s, %s, %d, %d)", place->base.pointer->text,
                         write_poly(arena, first->outer->index), write_poly(arena, first->index),
                         poly_mentions(place->outer->index, term),
                         poly_mentions(place->index, term));
}

static const Poly *count_indices(Arena *arena, const Range *range)
{
    return poly_offset(arena, range_extent(arena, range), 1);
}

enum { OPERAND_COUNT = 3 };

static void set_operands(Lines *lines, const State *state, const char *const members[OPERAND_COUNT])
{
    for (int i = 0; i < OPERAND_COUNT; i++)
        if (state->operands[i].access)
            lines_add(lines, "%s.c2omp_%s = %s_%s;", state->name, members[i], state->kernel,
                      write_operand(lines->text.arena, &state->operands[i]));
}

static void start_projection(Lines *lines, Arena *arena, const State *state)
{
    const Range *vectors = state->operands[VECTORS].line;
    set_operands(lines, state, (const char *[]){"vectors", "units", "shares"});
    lines_add(lines, "%s;",
              call(arena, state, "start",
                   POLYS(first_index(arena, vectors), vectors->high,
                         first_index(arena, state->operands[UNITS].line),
                         count_indices(arena, state->projection->summed)),
                   NULL));
}

static void start_sum(Lines *lines, Arena *arena, const State *state)
{
    const StepSum *sum = state->sum;
    const Range *its_lines = sum->terms->parent, *steps = its_lines->parent;
    set_operands(lines, state, (const char *[]){"by_line", "by_step", "scale"});
    const Poly *most_terms =
        poly_substitute(arena, count_indices(arena, sum->terms), steps->index[FIRST], steps->high);
    lines_add(lines, "%s;",
              call(arena, state, "start",
                   POLYS(first_index(arena, its_lines), its_lines->high, steps->low, steps->high,
                         sum->last_step, most_terms),
                   NULL));
}

/* With -DREAL=double, no #if can tell that a later build says float. */
static void add_type_checks(StringVec *checks, Arena *arena, const State *state)
{
    static const char *const check = "__builtin_types_compatible_p(__typeof__(%s), %s_real)";
    if (state->matrix)
        VEC_PUSH(
            arena, *checks,
            format_string(arena, check, write_element(arena, state->matrix, 0), state->kernel));
    for (int i = 0; state->operands && i < OPERAND_COUNT; i++)
        if (state->operands[i].access)
            VEC_PUSH(arena, *checks,
                     format_string(arena, check, write_operand_at(arena, &state->operands[i], 0, 0),
                                   state->kernel));
}

static StringVec write_late_checks(const Writer *writer)
{
    Arena *arena = writer->arena;
    StringVec checks = {0};
    FOR_EACH(const State, state, writer->states)
        VEC_PUSH(arena, checks, call(arena, state, "is_due", NULL, NULL));
    const StringVec proved =
        write_checks(writer->prologue, &writer->elimination->guard, &(Option){0});
    FOR_EACH(const char *const, check, proved)
        VEC_PUSH(arena, checks, *check);
    FOR_EACH(const State, state, writer->states)
        if (writer->prologue->unit->input->expands_command_line_text)
            add_type_checks(&checks, arena, state);
    return checks;
}

static void begin_each_step(Writer *writer)
{
    Arena *arena = writer->arena;
    Preface preface = begin_preface(&writer->editor, loop_statement(&writer->elimination->loop));
    Lines *lines = &preface.lines;
    const StringVec checks = write_late_checks(writer);
    lines_list(lines, "if (", &checks, " &&", ") {");
    lines->depth++;
    FOR_EACH(const State, state, writer->states)
        (state->matrix ? start_matrix
         : state->sum  ? start_sum
                       : start_projection)(lines, arena, state);
    lines->depth--;
    lines_add(lines, "}");
    call_for_each(lines, writer, "next_step");
    FOR_EACH(const State, state, writer->states)
        if (state->matrix && state->matrix->column)
            lines_add(lines, "%s;",
                      call(arena, state, "need_column", POLYS(state->matrix->column), NULL));
    end_preface(&writer->editor, &preface);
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

static void ask_for_rows(Writer *writer, const State *state)
{
    Map is_written = {0};
    FOR_EACH(const RowNeed, first, state->matrix->needs) {
        if (map_get(&is_written, first->statement))
            continue;
        map_set(writer->arena, &is_written, first->statement, first);
        Preface preface = begin_preface(&writer->editor, first->statement);
        FOR_EACH(const RowNeed, need, state->matrix->needs)
            if (need->statement == first->statement)
                lines_add(&preface.lines, "%s;",
                          call(writer->arena, state, need->is_entry ? "need_entry" : "need_row",
                               NULL, write_row(writer->arena, need)));
        end_preface(&writer->editor, &preface);
    }
}

/* The operations of one loop are put off together or not at all. */
static void put_off(Writer *writer, const State *first)
{
    Arena *arena = writer->arena;
    Bypass bypass = {first->matrix->operation.statement, .range = first->matrix->target->range};
    FOR_EACH(const State, state, writer->states) {
        const DelayedMatrix *matrix = state->matrix;
        if (matrix->operation.statement != bypass.statement)
            continue;
        if (state < first)
            return;
        const char *factor = node_as_written(writer->prologue->unit, matrix->operation.factor);
        if (matrix->operation.adds)
            factor =
                format_string(arena, "-(%s)(%s)", matrix->operation.target->type->name, factor);
        VEC_PUSH(arena, bypass.tests,
                 call(arena, state, "takes",
                      POLYS(matrix->row, matrix->pivot_row, matrix->first, matrix->last), NULL));
        VEC_PUSH(arena, bypass.instead, call(arena, state, "subtract", POLYS(matrix->row), factor));
        VEC_PUSH(arena, bypass.before, call(arena, state, "stop", NULL, NULL));
    }
    if (bypass.before.count == 1)
        bypass.before.count = 0;
    add_bypass(&writer->editor, &bypass);
}

static void look_up(Writer *writer, const State *state)
{
    Arena *arena = writer->arena;
    const StepSum *sum = state->sum;
    const Range *lines = sum->terms->parent;
    const Poly *step = poly_atom(arena, lines->parent->index[FIRST]);
    Bypass bypass = {sum->spelling.terms->node, .range = sum->terms};
    VEC_PUSH(
        arena, bypass.tests,
        call(arena, state, "has", POLYS(step, lines->low, count_indices(arena, sum->terms)), NULL));
    VEC_PUSH(arena, bypass.instead,
             format_string(
                 arena, "%s %c= %s", node_as_written(writer->prologue->unit, sum->spelling.target),
                 sum->spelling.adds ? '+' : '-',
                 call(arena, state, "get", POLYS(poly_atom(arena, lines->index[FIRST])), NULL)));
    add_bypass(&writer->editor, &bypass);
}

static void project(Writer *writer, const State *state)
{
    Arena *arena = writer->arena;
    const Projection *projection = state->projection;
    const Range *others = projection->others;
    const Poly *step = poly_atom(arena, others->parent->index[FIRST]);
    Bypass bypass = {others->loop->node, .range = others};
    VEC_PUSH(arena, bypass.tests,
             call(arena, state, "has",
                  POLYS(poly_offset(arena, step, projection->is_eager),
                        count_indices(arena, others), count_indices(arena, projection->summed)),
                  NULL));
    add_bypass(&writer->editor, &bypass);
}

/* The first argument of its constructor, if it has two. */
static const char *write_form(const State *state)
{
    if (state->sum)
        return "";
    return (state->matrix ? state->matrix->updates_whole_rows : state->projection->is_eager)
               ? "1, "
               : "0, ";
}

static void add_state(Writer *writer, State state, const char *file, const Node *element)
{
    state.kernel = prologue_generic_library(writer->prologue, file, element->type->name);
    state.name = prologue_local(
        writer->prologue, format_string(writer->arena, "c2omp_steps%zu", writer->states.count + 1));
    VEC_PUSH(writer->arena, writer->states, state);
}

void write_delayed_steps(Lines *lines, Prologue *prologue, const Site *site, const Delay *delay)
{
    const Elimination *elimination = delay->elimination;
    Writer writer = {prologue->arena, prologue, elimination,
                     .editor = {.analysis = elimination->analysis, .loop = site->loop}};
    FOR_EACH(const DelayedMatrix, matrix, elimination->matrices)
        add_state(&writer, (State){.matrix = matrix}, "elimination", matrix->operation.target);
    FOR_EACH(const StepSum, sum, elimination->sums)
        add_state(&writer, (State){.sum = sum, .operands = sum->operands}, "sums",
                  sum->spelling.target);
    const Projection *projection = elimination->projection;
    if (projection)
        add_state(&writer, (State){.projection = projection, .operands = projection->operands},
                  "projection", projection->spelling.operation.target);

    begin_each_step(&writer);
    FOR_EACH(const Node *const, exit, elimination->exits) {
        Preface preface = begin_preface(&writer.editor, *exit);
        call_for_each(&preface.lines, &writer, "finish");
        end_preface(&writer.editor, &preface);
    }
    FOR_EACH(const State, state, writer.states) {
        lines_add(lines, "%s %s = %s_new(%s%" PRId64 ");", state->kernel, state->name,
                  state->kernel, write_form(state), delay->thread_work);
        if (state->matrix)
            ask_for_rows(&writer, state);
    }
    FOR_EACH(const State, state, writer.states)
        (state->matrix ? put_off : state->sum ? look_up : project)(&writer, state);
    const Edits edits = finish_edits(&writer.editor);
    lines_copy(lines, site->bytes, &edits);
    call_for_each(lines, &writer, "finish");
}
