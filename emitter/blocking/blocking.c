#include "emitter/blocking/blocking.h"

#include "analysis/expression.h"
#include "ast/print.h"
#include "emitter/blocking/widening.h"
#include "emitter/blocking/windows.h"
#include "emitter/prologue/helpers.h"
#include "emitter/region/disturbance.h"
#include "emitter/text/checks.h"
#include "emitter/text/formula.h"
#include "emitter/text/warnings.h"
#include "emitter/text/widest.h"
#include "lexer/marks.h"

#include <inttypes.h>

/* Rows that advance together gain more than blocks, which leave a recurrence as it is. */
static bool has_better_sweep(const Plan *plan, const Stencil *stencil)
{
    const Site *sweep = map_get(&plan->sites->site_of_loop, stencil->axes[0]->loop);
    return stencil->has_recurrence && sweep && recipe_in_force(plan, sweep) &&
           sweep->restructured.recipe->uses_threads;
}

const Blocking *blocking_in_force(const Plan *plan, const Site *site)
{
    const Choice *choice = &plan->choices[site->number];
    const Blocking *blocking = site->blocked.blocking;
    return !blocking || choice->option->kind != OPTION_SERIAL || is_nested(choice) ||
                   choice->restructured_by || choice->fusion ||
                   choice->surroundings->is_rewritten || site->replaced_by || site->is_accepted ||
                   (blocking->cache_bytes && has_better_sweep(plan, blocking->stencil))
               ? NULL
               : blocking;
}

static const char *helper_blocks(Prologue *prologue, const Blocking *blocking)
{
    const char *team = helper_team(prologue);
    const char *cache = format_string(prologue->arena, "%" PRId64 "L", blocking->cache_bytes);
    const char *outer = format_string(prologue->arena, "%" PRId64 "L", blocking->outer_cache_bytes);
    return prologue_template(
        prologue, "blocks", "c2omp_tile",
        (Hole[]){{"HOLE_TEAM", team}, {"HOLE_CACHE", cache}, {"HOLE_OUTER_CACHE", outer}, {0}});
}

/* The variable in which a look ahead counts. */
static const char *last_step(const BlockWriter *writer)
{
    return poly_code(writer->arena, writer->blocking->stencil->body->range->high);
}

static const char *write_step_count(const BlockWriter *writer)
{
    return writer->blocking->stencil->ends_unblocked
               ? last_step(writer)
               : format_string(writer->arena, "%s + 1", last_step(writer));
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
static StringVec list_checks(const BlockWriter *writer)
{
    Arena *arena = writer->arena;
    const Stencil *stencil = writer->blocking->stencil;
    const char *prefix = writer->prefix;
    Guard numbers = guard_new(writer->prologue->unit);
    FOR_EACH(const Check, check, stencil->guard.checks)
        if (check->poly)
            VEC_PUSH(arena, numbers.checks, *check);
    const size_t position = write_checks(writer->prologue, &numbers, &(Option){0}).count;
    const StringVec guard = write_checks(writer->prologue, &stencil->guard, &(Option){0});
    StringVec checks = {0};
    VEC_PUSH(arena, checks,
             format_string(arena, "%s_found(&%s_ahead, %s)", prefix, prefix, last_step(writer)));
    for (size_t i = 0; i <= guard.count; i++) {
        if (i == position)
            VEC_PUSH(arena, checks,
                     format_string(arena, "%s_pay(&%s_ahead, %s, %s)", prefix, prefix,
                                   last_step(writer), write_bytes(arena, stencil, 0, ".0")));
        if (i < guard.count)
            VEC_PUSH(arena, checks, guard.items[i]);
    }
    check_copies(&checks, arena, stencil->text);
    return checks;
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
    VEC_PUSH(arena, arguments, write_step_count(writer));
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
            lines_add(lines, "__attribute__((__unused__)) __typeof__(%s) %s = %s;", name, name,
                      kept_name(writer, holder));
            continue;
        }
        lines_add(lines, "__typeof__(*%s) %s_record_%s = %s;", name, writer->prefix, name,
                  kept_name(writer, holder));
        lines_add(lines, "__typeof__(%s) %s = &%s_record_%s;", name, name, writer->prefix, name);
    }
    FOR_EACH(const Symbol *const, variable, stencil->temporaries)
        lines_add(lines, "__attribute__((__unused__)) __typeof__(%s) %s;", (*variable)->name->text,
                  (*variable)->name->text);
}

/* The third clause of a `for`, to stand before a comma. */
static const char *write_advance(const BlockWriter *writer)
{
    const Node *loop = writer->blocking->stencil->loop->node;
    return loop->kind == NODE_FOR && loop->for_loop.step
               ? format_string(writer->arena, "%s, ",
                               node_as_written(writer->prologue->unit, loop->for_loop.step))
               : "";
}

/* The user's step, as the body of a loop of ours. */
static void write_steps(const BlockWriter *writer, Lines *lines, const char *const clauses[3],
                        const char *window)
{
    StringVec header = {0};
    for (int i = 0; i < 3; i++)
        VEC_PUSH(writer->arena, header, clauses[i]);
    lines_list(lines, "for (", &header, ";", ") {");
    lines->depth++;
    lines_add(lines, "const %s_window %s_part = %s;", writer->prefix, writer->prefix, window);
    Span bytes;
    unit_editable(writer->prologue->unit, loop_statement(writer->blocking->stencil->loop)->tokens,
                  &bytes);
    lines_move(lines, bytes, &writer->step_edits);
    lines->depth--;
    lines_add(lines, "}");
}

static void write_look_ahead(const BlockWriter *writer, Lines *lines)
{
    Arena *arena = writer->arena;
    const char *prefix = writer->prefix, *last = last_step(writer);
    const Node *condition = loop_condition(writer->blocking->stencil->loop->node);
    const char *const clauses[] = {
        "", format_string(arena, "%s_sees(&%s_ahead, %s)", prefix, prefix, last),
        format_string(arena, "%s%s += %s_count(&%s_ahead, !(%s))", write_advance(writer), last,
                      prefix, prefix,
                      condition ? node_as_written(writer->prologue->unit, condition) : "1")};
    lines_add(lines, "{ /* Counts the steps to come, on no part of the grid. */");
    lines->depth++;
    declare_variables(writer, lines);
    write_steps(writer, lines, clauses, format_string(arena, "%s_nowhere()", prefix));
    lines->depth--;
    lines_add(lines, "}");
}

static void write_steps_of_tile(const BlockWriter *writer, Lines *lines)
{
    Arena *arena = writer->arena;
    const char *prefix = writer->prefix;
    const Node *condition = loop_condition(writer->blocking->stencil->loop->node);
    const char *test =
        condition && (modifies_anything(condition) || holds_kind(condition, NODE_CALL))
            ? format_string(arena, "(void)!(%s), ",
                            node_as_written(writer->prologue->unit, condition))
            : "";
    const char *const clauses[] = {
        format_string(arena, "%s_step = %s_first(&%s_now)", prefix, prefix, prefix),
        format_string(arena, "%s_step < %s_end(&%s_now)", prefix, prefix, prefix),
        format_string(arena, "%s%s%s_step++", write_advance(writer), test, prefix)};
    lines_add(lines, "long %s_step;", prefix);
    write_steps(writer, lines, clauses,
                format_string(arena, "%s_at(&%s_now, %s_step)", prefix, prefix, prefix));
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
    FOR_EACH(const Holder, holder, stencil->state)
        FOR_EACH(const Place *const, place, holder->written)
            lines_add(lines, "%s = %s%s;", place_text(arena, *place, poly_code),
                      kept_name(writer, holder), write_path(arena, *place, holder->is_pointee));
    lines_add(lines, "%s_arrive(&%s_ahead);", writer->prefix, writer->prefix);
}

static void write_tile(const BlockWriter *writer, Lines *lines)
{
    Arena *arena = writer->arena;
    Widening widening = {0};
    const bool widens = widens_tiles(writer->blocking, &widening.arguments);
    VEC_PUSH(arena, widening.arguments, format_string(arena, "%s_now", writer->prefix));
    FOR_EACH(const Holder, holder, writer->blocking->stencil->state)
        VEC_PUSH(arena, widening.results, kept_name(writer, holder));
    if (widens)
        open_widest(lines, writer->prologue, &widening);
    declare_variables(writer, lines);
    write_steps_of_tile(writer, lines);
    keep_state(writer, lines);
    if (widens)
        close_widest(lines, writer->prologue, &widening);
}

static void write_blocks(const BlockWriter *writer, Lines *lines)
{
    const char *prefix = writer->prefix;
    write_plan(writer, lines);
    write_threads(writer, lines);
    lines->depth++;
    lines_add(lines, "while (%s_next(&%s_now, %s_block)) {", prefix, prefix, prefix);
    lines->depth++;
    write_tile(writer, lines);
    lines->depth--;
    lines_add(lines, "}");
    lines->depth--;
    write_results(writer, lines);
}

/* Then a small grid is spared even a short look. */
static bool can_measure_grid_at_once(const Stencil *stencil)
{
    for (int d = 0; d < stencil->dimensions; d++)
        FOR_EACH_ATOM(atom, stencil->lengths[d])
            if (atom->may_trap)
                return false;
    return true;
}

/* The checks may look at each buffer only if the steps will. An interruption may be what makes a
 * record. */
static StringVec list_reasons_to_look(const BlockWriter *writer, const char *alone)
{
    Arena *arena = writer->arena;
    const Stencil *stencil = writer->blocking->stencil;
    StringVec tests = {0};
    VEC_PUSH(arena, tests,
             format_string(arena, "%s_looks(&%s_ahead, %d)", writer->prefix, writer->prefix,
                           stencil->longest_ring > 2 ? stencil->longest_ring : 2));
    if (can_measure_grid_at_once(stencil))
        VEC_PUSH(arena, tests,
                 format_string(arena, "%s_is_large(%s)", writer->prefix,
                               write_bytes(arena, stencil, 0, ".0")));
    if (alone)
        VEC_PUSH(arena, tests, alone);
    FOR_EACH(const Holder, holder, stencil->state)
        if (holder->is_pointee && stencil->has_interruptions)
            VEC_PUSH(arena, tests, holder->variable->name->text);
    return tests;
}

static void write_leap(const BlockWriter *writer, Lines *lines, const Site *site, const char *alone)
{
    const Stencil *stencil = writer->blocking->stencil;
    StringVec warnings = likely_warnings(writer->prologue->unit, site->loop->node, site->bytes);
    add_warnings_of_omissions(&warnings, writer->arena, stencil->text);
    const StringVec tests = list_reasons_to_look(writer, alone), checks = list_checks(writer);
    lines_add(lines, MARK_PREFIX "%s; or else one step after another */",
              writer->blocking->summary);
    silence_warnings(lines, &warnings);
    lines_list(lines, "while (", &tests, " &&", ") {");
    lines->depth++;
    FOR_EACH(const Holder, holder, stencil->state)
        lines_add(lines, "__typeof__(%s) %s = %s;", write_holder(writer, holder),
                  kept_name(writer, holder), write_holder(writer, holder));
    lines_add(lines, "int %s = -1;", last_step(writer));
    write_look_ahead(writer, lines);
    lines_list(lines, "if (", &checks, " &&", ") {");
    lines->depth++;
    write_blocks(writer, lines);
    for (int open = 2; open > 0; open--) {
        lines->depth--;
        lines_add(lines, "}");
    }
    restore_warnings(lines, &warnings);
    if (!stencil->ends_unblocked)
        lines_add(lines, "if (%s_has_ended(&%s_ahead)) { break; }", writer->prefix, writer->prefix);
}

/* In another build the loop may even end elsewhere, so all that we add stands under the #if. */
static void open_block(Lines *lines, const char *condition)
{
    if (condition) {
        lines_directive(lines, "#if %s", condition);
        lines_add(lines, "{");
    } else {
        text_add_char(&lines->text, '{');
    }
    lines->depth++;
}

static Edit close_block(Lines *lines, const char *condition, Span bytes, const Edits *edits)
{
    if (condition)
        lines_directive(lines, "#endif");
    lines_copy(lines, bytes, edits);
    lines->depth--;
    if (condition)
        lines_directive(lines, "#if %s", condition);
    lines_add(lines, "}");
    if (condition)
        lines_directive(lines, "#endif");
    (condition ? lines_resume : lines_finish)(lines, bytes.end);
    return (Edit){bytes, lines->text.bytes, lines->text.length};
}

Edit write_blocking(Prologue *prologue, const Site *site, Edits inner, const char *alone,
                    WindowedHelpers *helpers)
{
    const Blocking *blocking = site->blocked.blocking;
    BlockWriter writer = {prologue->arena, prologue, blocking, helper_blocks(prologue, blocking),
                          .helpers = helpers};
    writer.step_edits = edit_for_window(&writer);
    const char *condition = prologue_settings(prologue, &blocking->settings);
    Span body;
    unit_editable(prologue->unit, loop_statement(site->loop)->tokens, &body);

    Lines step = lines_at(prologue->unit, site->loop, site->start), whole = step;
    whole.text = text_new(writer.arena);
    open_block(&step, condition);
    write_leap(&writer, &step, site, alone);
    edits_sort(&inner);
    Edits edits = {0};
    VEC_PUSH(writer.arena, edits, close_block(&step, condition, body, &inner));
    open_block(&whole, condition);
    lines_add(&whole, "%s_scout %s_ahead = %s_new_scout();", writer.prefix, writer.prefix,
              writer.prefix);
    return close_block(&whole, condition, site->bytes, &edits);
}
