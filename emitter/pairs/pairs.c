#include "emitter/pairs/pairs.h"

#include "emitter/pairs/writer.h"
#include "emitter/text/formula.h"

/* The rows of a block should stay in the first cache. */
enum { LONGEST_BLOCK = 256, MAX_ROW_BYTES = 32768 };

typedef struct {
    Arena *arena;
    StringVec parameters, names, arguments;
} Signature;

static void add_parameter(Signature *signature, const char *type, const char *stem, int number,
                          const char *argument)
{
    Arena *arena = signature->arena;
    const char *name = number < 0 ? stem : format_string(arena, "%s%d", stem, number);
    VEC_PUSH(arena, signature->parameters, format_string(arena, "%s%s", type, name));
    VEC_PUSH(arena, signature->names, name);
    VEC_PUSH(arena, signature->arguments, argument);
}

static const char *write_cell(const Pairs *pairs, const Cell *cell, int64_t skipped)
{
    return cell->place
               ? place_text(pairs->trial.graph.arena, column_at(pairs, cell, skipped), write_poly)
               : cell->text;
}

static void pass_cell(Signature *signature, const Pairs *pairs, const Cell *cell)
{
    Arena *arena = signature->arena;
    const char *first = write_cell(pairs, cell, 0), *from = first, *to = NULL;
    if (!cell->place) {
        add_parameter(signature, format_string(arena, "%s ", number_type(cell->type)->name), "cell",
                      cell->number, first);
        return;
    }
    if (is_in_rows(cell)) {
        const char *row = place_text(arena, place_prefix(column_at(pairs, cell, 0), 1), write_poly);
        from = format_string(arena, "*%s", row);
        to = first;
        first = row;
    } else if (is_column(cell) && !is_contiguous(pairs, cell)) {
        to = write_cell(pairs, cell, 1);
    }
    add_parameter(signature, "const void *", "cell", cell->number,
                  format_string(arena, "&%s", first));
    if (to)
        add_parameter(signature, "long ", "step", cell->number,
                      format_string(arena, "(const char *)&%s - (const char *)&%s", to, from));
}

static bool is_passed(const Pairs *pairs, const Cell *cell)
{
    return cell->is_written ? is_column(cell) : is_read(pairs, cell);
}

static Signature signature_of(Arena *arena, const Pairs *pairs)
{
    Signature signature = {.arena = arena};
    add_parameter(&signature, "long ", "start", -1, write_poly(arena, pairs->first));
    add_parameter(&signature, "long ", "count", -1, write_poly(arena, pairs->count));
    FOR_EACH(Cell *const, cell, pairs->trial.cells)
        if (is_passed(pairs, *cell))
            pass_cell(&signature, pairs, *cell);
    FOR_EACH(Quantity *const, setting, pairs->trial.graph.all)
        if ((*setting)->kind == QUANTITY_SETTING && (*setting)->is_needed)
            add_parameter(&signature, format_string(arena, "%s ", (*setting)->type->name),
                          "setting", (*setting)->number, (*setting)->name);
    return signature;
}

static const char *shared_macros(Prologue *prologue)
{
    return prologue_template(prologue, "sampler", "C2OMP_SAMPLER", (Hole[]){{0}});
}

static const char *define_function(Prologue *prologue, const Site *site, const Pairs *pairs,
                                   const Signature *signature)
{
    Arena *arena = prologue->arena;
    const char *macros = shared_macros(prologue);
    prologue_template(prologue, "quiet", "c2omp_quiet", (Hole[]){{0}});
    PairsWriter writer = {
        arena, prologue, pairs, macros, .locals = text_new(arena), .levels = text_new(arena)};
    Text totals = text_new(arena), finish = text_new(arena);
    for (int level = 0; level <= pairs->test_count; level++)
        write_level(&writer, level);
    FOR_EACH(const PairTerm, term, pairs->terms) {
        const ptrdiff_t n = term - pairs->terms.items;
        if (is_column(term->cell))
            continue;
        add_code(&writer.locals, 1, "%s sum%td = 0;", type_of_sum(term), n);
        add_code(&totals, 1, "%s c2omp_sum%td;", type_of_sum(term), n);
        add_code(&finish, 1, "totals.c2omp_sum%td = sum%td;", n, n);
    }
    size_t block = LONGEST_BLOCK;
    while (block > 1 && block * sizeof(double) * writer.rows.count > MAX_ROW_BYTES)
        block /= 2;
    return prologue_template(
        prologue, "partners", format_string(arena, "c2omp_partners_%zu", site->number),
        (Hole[]){{"HOLE_SITE", site->loop->id},
                 {"HOLE_SAMPLER", macros},
                 {"HOLE_TOTALS", totals.bytes},
                 {"HOLE_PARAMETERS", join_strings(arena, &signature->parameters, ", ")},
                 {"HOLE_NAMES", join_strings(arena, &signature->names, ", ")},
                 {"HOLE_LOCALS", writer.locals.bytes},
                 {"HOLE_BLOCK", format_string(arena, "%zu", block)},
                 {"HOLE_LEVELS", writer.levels.bytes},
                 {"HOLE_FINISH", finish.bytes},
                 {0}});
}

/* A place that got no term may not even be there. */
static void write_addition(Lines *lines, const Pairs *pairs, const PairTerm *term,
                           const char *totals)
{
    const char *cell = write_cell(pairs, term->cell, 0),
               *sum = format_string(lines->text.arena, "%s.c2omp_sum%td", totals,
                                    term - pairs->terms.items);
    if (term->cell->place)
        lines_add(lines, "if (%s != 0)\n%s%s += %s;", sum, lines->step, cell, sum);
    else
        lines_add(lines, "%s += %s;", cell, sum);
}

void write_pairs(Lines *lines, Prologue *prologue, const Site *site, const Pairs *pairs)
{
    Arena *arena = prologue->arena;
    const Signature signature = signature_of(arena, pairs);
    const char *function = define_function(prologue, site, pairs, &signature),
               *totals = prologue_local(prologue, "c2omp_totals");
    lines_add(lines, "const %s_totals %s =", function, totals);
    lines->depth++;
    lines_list(lines, format_string(arena, "%s(", function), &signature.arguments, ",", ");");
    lines->depth--;
    FOR_EACH(const PairTerm, term, pairs->terms)
        if (!is_column(term->cell))
            write_addition(lines, pairs, term, totals);
    if (pairs->keeps_index)
        lines_add(lines, "%s = %s;", pairs->trial.index->text,
                  write_poly(arena, poly_add(arena, pairs->first, pairs->count)));
}

static void add_type_check(StringVec *checks, Arena *arena, const char *number, const Type *type)
{
    VEC_PUSH(arena, *checks,
             format_string(arena, "__builtin_types_compatible_p(__typeof__(%s), %s)", number,
                           number_type(type)->name));
}

/* Without `omp simd` the function is slower than the loop. And after -DREAL=float, no #if can tell
 * that a later build says double. */
void add_pairs_checks(StringVec *checks, Prologue *prologue, const Pairs *pairs)
{
    VEC_PUSH(prologue->arena, *checks,
             format_string(prologue->arena, "%s_HAS_OMP", shared_macros(prologue)));
    FOR_EACH(Cell *const, cell, pairs->trial.cells)
        if (is_passed(pairs, *cell) && prologue->unit->input->expands_command_line_text)
            add_type_check(checks, prologue->arena, write_cell(pairs, *cell, 0), (*cell)->type);
    FOR_EACH(Quantity *const, setting, pairs->trial.graph.all)
        if ((*setting)->kind == QUANTITY_SETTING && (*setting)->is_needed)
            add_type_check(checks, prologue->arena, (*setting)->name, (*setting)->type);
}
