/* A level computes in lanes, and then drops the partners that fail its test. While the block is
 * whole, columns are used where they lie, so that their loads hide behind the divisions. After
 * that, `at` tells which partners are left, and their numbers go by way of rows. */
#include "emitter/pairs/writer.h"

#include "emitter/sampling/operation.h"

/* One way through a level. */
typedef struct {
    PairsWriter *writer;
    int level;
    bool is_whole;
    Text gathers, formulas, clauses, scatters;
} Pass;

static int level_of(const PairsWriter *writer, const Quantity *quantity)
{
    return writer->pairs->levels[quantity->number];
}

/* Is it computed for each partner by this level, and wanted after it? */
static bool outlives(const PairsWriter *writer, const Quantity *quantity, int level)
{
    const Pairs *pairs = writer->pairs;
    if (!quantity->is_needed || !quantity->varies || level_of(writer, quantity) > level)
        return false;
    for (int later = level + 1; later < pairs->test_count; later++)
        if (pairs->tests[later] == quantity)
            return true;
    FOR_EACH(const PairTerm, term, pairs->terms)
        if (term->value == quantity && term->level > level)
            return true;
    FOR_EACH(Quantity *const, user, pairs->trial.graph.all)
        for (int i = 0; i < MAX_OPERANDS; i++)
            if ((*user)->operands[i] == quantity && level_of(writer, *user) > level)
                return true;
    return false;
}

static const char *write_value(const PairsWriter *writer, const Quantity *quantity, int level)
{
    if (quantity->kind == QUANTITY_CONSTANT)
        return write_constant(writer->arena, quantity);
    return format_string(
        writer->arena, quantity->varies && level_of(writer, quantity) < level ? "row%d[j]" : "v%d",
        quantity->number);
}

/* No two passes of a level run for one block, so they share their rows. */
static const char *declare_row(PairsWriter *writer, const char *type, const char *stem, int number)
{
    const char *name = format_string(writer->arena, "%s%d", stem, number);
    const size_t known = writer->rows.count;
    strings_add_once(writer->arena, &writer->rows, name);
    if (writer->rows.count > known)
        add_code(&writer->locals, 1, "%s %s[block];", type, name);
    return format_string(writer->arena, "%s[j]", name);
}

static const char *write_element(const Pass *pass, const Cell *column)
{
    Arena *arena = pass->writer->arena;
    const char *type = number_type(column->type)->name,
               *partner = pass->is_whole ? "first + j" : "first + at[j]";
    const int n = column->number;
    if (is_contiguous(pass->writer->pairs, column))
        return format_string(arena, "((%s *)cell%d)[%s]", type, n, partner);
    if (is_in_rows(column))
        return format_string(arena, "*(%s *)(((const pointer *)cell%d)[%s] + step%d)", type, n,
                             partner, n);
    return format_string(arena, "*(%s *)((const char *)cell%d + (%s) * step%d)", type, n, partner,
                         n);
}

static bool is_used_in_place(const Pass *pass, const Cell *column)
{
    return pass->is_whole && !is_in_rows(column);
}

static const char *read_column(Pass *pass, const Cell *column)
{
    const char *element = write_element(pass, column);
    if (is_used_in_place(pass, column))
        return element;
    const char *row =
        declare_row(pass->writer, number_type(column->type)->name, "in", column->number);
    add_code(&pass->gathers, 4, "%s = %s;", row, element);
    return row;
}

static const char *write_definition(Pass *pass, const Quantity *quantity)
{
    Arena *arena = pass->writer->arena;
    const Cell *cell = quantity->cell;
    const char *operands[MAX_OPERANDS] = {0}, *type = quantity->type->name;
    if (quantity->kind == QUANTITY_INDEX)
        return format_string(arena, "(%s)((%s)(start + first) + %s)", type, type,
                             pass->is_whole ? "j" : "at[j]");
    if (quantity->kind == QUANTITY_SETTING)
        return format_string(arena, "setting%d", quantity->number);
    if (is_column(cell))
        return read_column(pass, cell);
    if (cell)
        return cell->place ? format_string(arena, "*(const %s *)cell%d", type, cell->number)
                           : format_string(arena, "cell%d", cell->number);
    for (int i = 0; i < MAX_OPERANDS && quantity->operands[i]; i++)
        operands[i] = write_value(pass->writer, quantity->operands[i], pass->level);
    return write_operation(pass->writer->prologue, quantity, operands, quantity->varies);
}

static void write_term(Pass *pass, const PairTerm *term)
{
    PairsWriter *writer = pass->writer;
    const int n = (int)(term - writer->pairs->terms.items);
    const char *value = write_value(writer, term->value, pass->level);
    if (!is_column(term->cell)) {
        add_code(&pass->formulas, 4, "sum%d += (%s)%s;", n, type_of_sum(term), value);
        text_format(&pass->clauses, " reduction(+ : sum%d)", n);
    } else if (is_used_in_place(pass, term->cell)) {
        add_code(&pass->formulas, 4, "%s += %s;", write_element(pass, term->cell), value);
    } else {
        const char *row = declare_row(writer, term->value->type->name, "out", n);
        add_code(&pass->formulas, 4, "%s = %s;", row, value);
        add_code(&pass->scatters, 4, "%s += %s;", write_element(pass, term->cell), row);
    }
}

static void write_formulas(Pass *pass)
{
    PairsWriter *writer = pass->writer;
    const Pairs *pairs = writer->pairs;
    const Quantities *graph = &pairs->trial.graph;
    FOR_EACH(Quantity *const, each, graph->all)
        if (level_of(writer, *each) == pass->level && (*each)->varies)
            add_code(&pass->formulas, 4, "const %s v%d = %s;", (*each)->type->name, (*each)->number,
                     write_definition(pass, *each));
    FOR_EACH(Quantity *const, each, graph->all)
        if (level_of(writer, *each) == pass->level && outlives(writer, *each, pass->level))
            add_code(&pass->formulas, 4, "%s = v%d;",
                     declare_row(writer, (*each)->type->name, "row", (*each)->number),
                     (*each)->number);
    FOR_EACH(const PairTerm, term, pairs->terms)
        if (term->level == pass->level)
            write_term(pass, term);
    if (pass->level < pairs->test_count) {
        const char *test = write_value(writer, pairs->tests[pass->level], pass->level);
        add_code(&pass->formulas, 4, "passes[j] = %s;", test);
        add_code(&pass->formulas, 4, "kept += %s;", test);
        text_add(&pass->clauses, " reduction(+ : kept)");
    }
}

static void add_loop(Text *out, const Text *statements)
{
    if (!statements->length)
        return;
    add_code(out, 3, "for (j = 0; j < size; j++) {%s", statements->bytes);
    add_code(out, 3, "}");
}

static void write_pass(PairsWriter *writer, int level, bool is_whole)
{
    Arena *arena = writer->arena;
    Pass pass = {writer,          level,           is_whole,       text_new(arena),
                 text_new(arena), text_new(arena), text_new(arena)};
    write_formulas(&pass);
    add_loop(&writer->levels, &pass.gathers);
    if (pass.formulas.length)
        add_code(&writer->levels, 3, "%s_OMP(omp simd%s)", writer->macros, pass.clauses.bytes);
    add_loop(&writer->levels, &pass.formulas);
    add_loop(&writer->levels, &pass.scatters);
}

static void write_invariants(PairsWriter *writer, int level)
{
    FOR_EACH(Quantity *const, each, writer->pairs->trial.graph.all) {
        const Quantity *fixed = *each;
        if (level_of(writer, fixed) != level || fixed->varies || fixed->kind == QUANTITY_CONSTANT)
            continue;
        add_code(&writer->locals, 1, "%s v%d;", fixed->type->name, fixed->number);
        add_code(&writer->levels, 2, "v%d = %s;", fixed->number,
                 write_definition(&(Pass){writer, .level = level}, fixed));
    }
}

/* Each position is noted, and the next overwrites it unless it passes: there is no branch to miss.
 */
static void write_filter(PairsWriter *writer, int level)
{
    Text *out = &writer->levels, moves = text_new(writer->arena);
    if (!level)
        add_code(&writer->locals, 1, "int kept, passes[block], picks[block], at[block];");
    add_code(&moves, 4, "at[j] = %s;",
             level ? "size == whole ? picks[j] : at[picks[j]]" : "picks[j]");
    FOR_EACH(Quantity *const, kept, writer->pairs->trial.graph.all)
        if (outlives(writer, *kept, level))
            add_code(&moves, 4, "row%d[j] = row%d[picks[j]];", (*kept)->number, (*kept)->number);
    add_code(out, 2, "if (!kept)");
    add_code(out, 3, "continue;");
    add_code(out, 2, "if (kept < size) {");
    add_code(out, 3, "for (j = kept = 0; j < size; kept += passes[j++])");
    add_code(out, 4, "picks[kept] = j;");
    add_code(out, 3, "for (j = 0; j < kept; j++) {%s", moves.bytes);
    add_code(out, 3, "}");
    add_code(out, 3, "size = kept;");
    add_code(out, 2, "}");
}

void write_level(PairsWriter *writer, int level)
{
    Text *out = &writer->levels;
    const bool has_test = level < writer->pairs->test_count;
    write_invariants(writer, level);
    if (has_test)
        add_code(out, 2, "kept = 0;");
    add_code(out, 2, "if (size == whole) {");
    write_pass(writer, level, true);
    if (level) {
        add_code(out, 2, "} else {");
        write_pass(writer, level, false);
    }
    add_code(out, 2, "}");
    if (has_test)
        write_filter(writer, level);
}
