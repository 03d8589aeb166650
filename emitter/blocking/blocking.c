#include "emitter/blocking/blocking.h"

#include "analysis/expression.h"
#include "analysis/scalars/flow.h"
#include "emitter/blocking/windows.h"
#include "emitter/text/checks.h"
#include "emitter/text/formula.h"
#include "emitter/text/helpers.h"

#include <inttypes.h>

const Blocking *blocking_in_force(const Plan *plan, const Site *site)
{
    const Choice *choice = &plan->choices[site->number];
    return is_nested(choice) || choice->restructured_by || choice->fusion ||
                   choice->surroundings->is_rewritten || site->replaced_by || site->is_accepted
               ? NULL
               : site->blocked.blocking;
}

static const char *helper_blocks(Prologue *prologue, const Blocking *blocking)
{
    const char *team = helper_team(prologue);
    const char *cache = format_string(prologue->arena, "%" PRId64 "L", blocking->cache_bytes);
    return prologue_template(prologue, "blocks", "c2omp_tile",
                             (Hole[]){{"HOLE_TEAM", team}, {"HOLE_CACHE", cache}, {0}});
}

static const Poly *trips_of(Arena *arena, const Range *range)
{
    return poly_offset(arena, range_extent(arena, range), 1);
}

/* Of the grid's dimensions from that one on. */
static const char *write_bytes(Arena *arena, const Stencil *stencil, int dimension,
                               const char *suffix)
{
    Text text = text_new(arena);
    text_format(&text, "%" PRId64 "%s", stencil->cell_bytes, suffix);
    for (; dimension < stencil->dimensions; dimension++)
        text_format(&text, " * %s", write_long_operand(arena, stencil->lengths[dimension]));
    return text.bytes;
}

/* Two rows that are as long in this build need not be in the next. */
static void check_copies(StringVec *checks, Arena *arena, const Passage *passage)
{
    FOR_EACH(const Cut *const, cut, passage->cuts)
        if ((*cut)->kind == CUT_COPY)
            strings_add_once(arena, checks,
                             format_string(arena, "%s == %s",
                                           write_row_size(arena, (*cut)->elements[0]),
                                           write_row_size(arena, (*cut)->elements[1])));
    FOR_EACH(Passage *const, called, passage->calls)
        check_copies(checks, arena, *called);
}

/* The size is tested before any table of rows is scanned, but after what makes it safe to read. */
void add_blocking_checks(StringVec *checks, Prologue *prologue, const Blocking *blocking)
{
    Arena *arena = prologue->arena;
    const Stencil *stencil = blocking->stencil;
    Guard numbers = guard_new(prologue->unit);
    FOR_EACH(const Check, check, stencil->guard.checks)
        if (check->poly)
            VEC_PUSH(arena, numbers.checks, *check);
    const size_t position = write_checks(prologue, &numbers, &(Option){0}).count;
    const char *pays =
        format_string(arena, "%s_pay((double)%s, %s)", helper_blocks(prologue, blocking),
                      write_long_operand(arena, trips_of(arena, stencil->body->range)),
                      write_bytes(arena, stencil, 0, ".0"));
    VEC_PUSH(arena, *checks, pays);
    for (size_t i = checks->count - 1; i > position; i--)
        checks->items[i] = checks->items[i - 1];
    checks->items[position] = pays;
    check_copies(checks, arena, stencil->text);
}

/* The copy of a holder that a thread keeps from one tile to the next. */
static const char *kept_name(const BlockWriter *writer, const Holder *holder)
{
    return format_string(writer->arena, "%s_kept_%s", writer->prefix, holder->variable->name->text);
}

static const char *write_holder(const BlockWriter *writer, const Holder *holder)
{
    return format_string(writer->arena, "%s%s", holder->is_pointee ? "*" : "",
                         holder->variable->name->text);
}

static void write_plan(const BlockWriter *writer, Lines *lines)
{
    Arena *arena = writer->arena;
    const Stencil *stencil = writer->blocking->stencil;
    const char *prefix = writer->prefix;
    lines_add(lines, "__extension__ %s_progress %s_done[%s_threads()];", prefix, prefix, prefix);
    lines_add(lines, "%s_plan %s_all;", prefix, prefix);
    lines_add(lines, "%s_walk %s_now;", prefix, prefix);
    lines_add(lines, "long %s_block, %s_blocks;", prefix, prefix);
    if (writer->known.count)
        lines_add(lines, "long %s_values[%zu];", prefix, writer->known.count);
    FOR_EACH(const Holder, holder, stencil->state)
        lines_add(lines, "__typeof__(%s) %s = %s;", write_holder(writer, holder),
                  kept_name(writer, holder), write_holder(writer, holder));
    for (size_t i = 0; i < writer->known.count; i++)
        lines_add(lines, "%s_values[%zu] = %s;", prefix, i, writer->known.items[i]);
    for (int d = 0; d < MAX_CUT_DIMENSIONS; d++) {
        const bool is_cut = d < stencil->cut_dimensions;
        lines_add(lines, "%s_set_axis(&%s_all, %d, %s, %s, %" PRId64 ");", prefix, prefix, d,
                  is_cut ? write_poly(arena, stencil->lows[d]) : "0",
                  is_cut ? write_poly(arena, stencil->lengths[d]) : "1", stencil->skew[d]);
    }
    StringVec arguments = {0};
    VEC_PUSH(arena, arguments,
             format_string(arena, "&%s_all, &%s_now, %s_done", prefix, prefix, prefix));
    VEC_PUSH(arena, arguments, write_poly(arena, trips_of(arena, stencil->body->range)));
    VEC_PUSH(arena, arguments, write_bytes(arena, stencil, stencil->cut_dimensions, "L"));
    VEC_PUSH(arena, arguments,
             writer->known.count ? format_string(arena, "%s_values", prefix) : "0");
    lines_list(lines, format_string(arena, "%s_blocks = %s_begin(", prefix, prefix), &arguments,
               ",", ");");
}

static void write_threads(const BlockWriter *writer, Lines *lines)
{
    Arena *arena = writer->arena;
    const char *prefix = writer->prefix;
    StringVec words = {0}, kept = {0};
    FOR_EACH(const Holder, holder, writer->blocking->stencil->state)
        VEC_PUSH(arena, kept, kept_name(writer, holder));
    const char *all = join_strings(arena, &kept, ", ");
    VEC_PUSH(arena, words, "parallel for schedule(static, 1)");
    VEC_PUSH(arena, words, format_string(arena, "num_threads((int)%s_threads())", prefix));
    VEC_PUSH(arena, words,
             format_string(arena, "firstprivate(%s_now%s%s)", prefix, kept.count ? ", " : "", all));
    if (kept.count)
        VEC_PUSH(arena, words, format_string(arena, "lastprivate(%s)", all));
    lines_list(lines, "#pragma omp ", &words, "", "");
    lines_add(lines, "for (%s_block = 0; %s_block < %s_blocks; %s_block++)", prefix, prefix, prefix,
              prefix);
}

/* The tile's own variables hide the user's. */
static void declare_variables(const BlockWriter *writer, Lines *lines)
{
    const Stencil *stencil = writer->blocking->stencil;
    FOR_EACH(const Holder, holder, stencil->state) {
        const char *name = holder->variable->name->text;
        if (!holder->is_pointee) {
            lines_add(lines, "__typeof__(%s) %s = %s;", name, name, kept_name(writer, holder));
            continue;
        }
        lines_add(lines, "__typeof__(*%s) %s_record_%s = %s;", name, writer->prefix, name,
                  kept_name(writer, holder));
        lines_add(lines, "__typeof__(%s) %s = &%s_record_%s;", name, name, writer->prefix, name);
    }
    FOR_EACH(const Symbol *const, variable, stencil->temporaries)
        lines_add(lines, "__attribute__((__unused__)) __typeof__(%s) %s;", (*variable)->name->text,
                  (*variable)->name->text);
    lines_add(lines, "long %s_step;", writer->prefix);
}

/* NULL if the loop counts with a part of the state. */
static const Symbol *index_of(const Stencil *stencil)
{
    return stencil->body->has_own_counter ? NULL : stencil->loop->header.index;
}

static void write_steps(const BlockWriter *writer, Lines *lines, const char *start,
                        const Edits *edits)
{
    const Stencil *stencil = writer->blocking->stencil;
    const Symbol *index = index_of(stencil);
    const char *prefix = writer->prefix, *step = format_string(writer->arena, "%s_step", prefix);
    StringVec clauses = {0};
    VEC_PUSH(writer->arena, clauses,
             format_string(writer->arena, "%s = %s_first(&%s_now)", step, prefix, prefix));
    VEC_PUSH(writer->arena, clauses,
             format_string(writer->arena, "%s < %s_end(&%s_now)", step, prefix, prefix));
    VEC_PUSH(writer->arena, clauses, format_string(writer->arena, "%s++", step));
    lines_list(lines, "for (", &clauses, ";", ") {");
    lines->depth++;
    lines_add(lines, "const %s_window %s_part = %s_at(&%s_now, %s);", prefix, prefix, prefix,
              prefix, step);
    if (index && count_mentions(loop_statement(stencil->loop), index))
        lines_add(lines, "%s %s = (%s)(%s %c %s);", index->type->name, index->name->text,
                  index->type->name, start, stencil->body->range->counts_up ? '+' : '-', step);
    Span bytes;
    unit_editable(writer->prologue->unit, loop_statement(stencil->loop)->tokens, &bytes);
    lines_move(lines, bytes, edits);
    lines->depth--;
    lines_add(lines, "}");
}

static void keep_state(const BlockWriter *writer, Lines *lines)
{
    const Stencil *stencil = writer->blocking->stencil;
    if (!stencil->state.count)
        return;
    lines_add(lines, "if (%s_moves_on(&%s_now)) {", writer->prefix, writer->prefix);
    lines->depth++;
    FOR_EACH(const Holder, holder, stencil->state)
        lines_add(lines, "%s = %s;", kept_name(writer, holder), write_holder(writer, holder));
    lines->depth--;
    lines_add(lines, "}");
}

/* The path from the holder to a part of it. */
static const char *write_path(Arena *arena, const Place *place, int holder_depth)
{
    if (place->depth == holder_depth)
        return "";
    const char *outer = write_path(arena, place->outer, holder_depth);
    return place->field ? format_string(arena, "%s.%s", outer, place->field->name->text)
                        : format_string(arena, "%s[%s]", outer, write_poly(arena, place->index));
}

/* The rest of a record is not ours to write. */
static void write_results(const BlockWriter *writer, Lines *lines)
{
    Arena *arena = writer->arena;
    const Stencil *stencil = writer->blocking->stencil;
    const Range *steps = stencil->body->range;
    FOR_EACH(const Holder, holder, stencil->state)
        FOR_EACH(const Place *const, place, holder->written)
            lines_add(lines, "%s = %s%s;", place_text(arena, *place, poly_text),
                      kept_name(writer, holder), write_path(arena, *place, holder->is_pointee));
    const Symbol *index = index_of(stencil);
    if (index && is_live_after(stencil->analysis, index, stencil->loop))
        lines_add(lines, "%s = (%s)(%s);", index->name->text, index->type->name,
                  write_poly(arena, steps->counts_up ? poly_offset(arena, steps->high, 1)
                                                     : poly_offset(arena, steps->low, -1)));
}

void write_blocking(Lines *lines, Prologue *prologue, const Blocking *blocking,
                    WindowedHelpers *helpers)
{
    BlockWriter writer = {prologue->arena, prologue, blocking, helper_blocks(prologue, blocking),
                          helpers,         {0}};
    const Edits edits = edit_for_window(&writer);
    const char *start = write_known(&writer, blocking->stencil->body->range->start);
    write_plan(&writer, lines);
    write_threads(&writer, lines);
    lines->depth++;
    lines_add(lines, "while (%s_next(&%s_now, %s_block)) {", writer.prefix, writer.prefix,
              writer.prefix);
    lines->depth++;
    declare_variables(&writer, lines);
    write_steps(&writer, lines, start, &edits);
    keep_state(&writer, lines);
    lines->depth--;
    lines_add(lines, "}");
    lines->depth--;
    write_results(&writer, lines);
}
