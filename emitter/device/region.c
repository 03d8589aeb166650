#include "emitter/device/region.h"

#include "analysis/linked/marks.h"
#include "emitter/device/host.h"
#include "emitter/device/sections.h"
#include "emitter/device/stream.h"
#include "emitter/linked/linked.h"
#include "emitter/text/checks.h"
#include "emitter/text/directive.h"
#include "emitter/text/formula.h"
#include "emitter/text/warnings.h"
#include "lexer/marks.h"
#include "transform/device/placement.h"

static void add_list(Arena *arena, StringVec *words, const char *opening, const StringVec *items)
{
    FOR_EACH(const char *const, item, *items)
        VEC_PUSH(arena, *words,
                 format_string(arena, "%s%s%s", item == items->items ? opening : "", *item,
                               item == &VEC_LAST(*items) ? ")" : ","));
}

/* A table of rows is mapped as the array of pointers that it is. */
static void add_maps(StringVec *words, Prologue *prologue, const Symbols *declared,
                     const Option *option)
{
    Arena *arena = prologue->arena;
    StringVec to = {0}, from = {0}, both = {0};
    FOR_EACH(Holding *const, each, option->offload->holdings) {
        const Holding *holding = *each;
        if (!holding->variable || symbols_have(declared, holding->variable))
            continue;
        StringVec *list = !holding_is_written(holding) ? &to
                          : holding_is_read(holding)   ? &both
                                                       : &from;
        VEC_PUSH(arena, *list, write_map_item(prologue, holding));
    }
    FOR_EACH(const SharedScalar, scalar, option->clauses)
        if (is_result(scalar))
            VEC_PUSH(arena, both, scalar->variable->name->text);
    add_list(arena, words, "map(to: ", &to);
    add_list(arena, words, "map(from: ", &from);
    add_list(arena, words, "map(tofrom: ", &both);
}

/* Which of two loops OpenMP takes depends on the variant, so both indices are named. */
static SharedScalars own_variables(Arena *arena, const Option *option)
{
    SharedScalars scalars = {0};
    FOR_EACH(const SharedScalar, scalar, option->clauses) {
        SharedScalar own = *scalar;
        own.sharing = own.sharing == SHARE_INDEX ? SHARE_PRIVATE : own.sharing;
        if (has_clause(option, own.variable))
            VEC_PUSH(arena, scalars, own);
    }
    return scalars;
}

static void add_teams(Arena *arena, StringVec *words, DeviceVariant shape)
{
    VEC_PUSH(arena, *words,
             shape == VARIANT_SPLIT ? "teams distribute" : "teams distribute parallel for");
    if (shape == VARIANT_COLLAPSED)
        VEC_PUSH(arena, *words, "collapse(2)");
}

static bool is_floating_extreme(const SharedScalar *scalar)
{
    return scalar->sharing == SHARE_REDUCTION && scalar->reduction >= REDUCE_MIN &&
           scalar->variable->type->kind == TYPE_FLOATING;
}

/* Moves them out of `scalars`; see templates/device/extreme.c. */
static void add_extremes(StringVec *words, Prologue *prologue, SharedScalars *scalars)
{
    Arena *arena = prologue->arena;
    size_t kept = 0;
    FOR_EACH(const SharedScalar, scalar, *scalars) {
        if (!is_floating_extreme(scalar)) {
            scalars->items[kept++] = *scalar;
            continue;
        }
        const char *declared =
            prologue_reduction(prologue, scalar->reduction, scalar->variable->type);
        const bool is_least = scalar->reduction == REDUCE_MIN || scalar->reduction == REDUCE_FMIN;
        const Hole holes[] = {
            {"HOLE_DECLARED", declared}, {"HOLE_OWN", is_least ? "min" : "max"}, {0}};
        const char *wanted = format_string(arena, "%s_on_device", declared);
        VEC_PUSH(arena, *words,
                 format_string(arena, "reduction(%s:%s)",
                               prologue_template(prologue, "extreme", wanted, holes),
                               scalar->variable->name->text));
    }
    scalars->count = kept;
}

static void add_own_clauses(StringVec *words, Prologue *prologue, SharedScalars scalars)
{
    add_extremes(words, prologue, &scalars);
    add_sharing_clauses(words, prologue, &scalars);
}

static void write_target(Lines *lines, Prologue *prologue, const Symbols *declared,
                         const LoopChanges *changes)
{
    Arena *arena = prologue->arena;
    const Option *option = changes->option;
    const DeviceVariant shape = variant_unswapped(option->offload->variant);
    SharedScalars scalars = own_variables(arena, option);
    /* clang would translate a pointer that is merely firstprivate. */
    StringVec untranslated = changes->device_pointers;
    FOR_EACH(const Symbol *const, variable, option->offload->copied) {
        if (symbols_have(declared, *variable))
            continue;
        if (is_node_pointer((*variable)->type))
            VEC_PUSH(arena, untranslated, (*variable)->name->text);
        else
            VEC_PUSH(arena, scalars, (SharedScalar){*variable, .sharing = SHARE_COPY});
    }
    StringVec words = {0};
    VEC_PUSH(arena, words, "target");
    const bool is_in_two = option->offload->walk || option->offload->code.has_computed_member;
    if (!is_in_two)
        add_teams(arena, &words, shape);
    VEC_PUSH(arena, words, "defaultmap(none)");
    add_maps(&words, prologue, declared, option);
    add_list(arena, &words, "firstprivate(", &changes->numbers);
    add_list(arena, &words, "is_device_ptr(", &untranslated);
    if (is_in_two) {
        SharedScalars own = {0};
        FOR_EACH(const SharedScalar, scalar, scalars)
            if (!is_result(scalar))
                VEC_PUSH(arena, own, *scalar);
        add_sharing_clauses(&words, prologue, &own);
        write_pragma(lines, &words);
        words.count = 0;
        add_teams(arena, &words, shape);
    }
    add_own_clauses(&words, prologue, scalars);
    write_pragma(lines, &words);
}

static const char *header_text(const Unit *unit, Span header)
{
    return arena_string(unit->context->arena, source_bytes(unit->input->source, header.begin),
                        span_length(header));
}

static Edits edit_for_device(Prologue *prologue, const Site *site, const LoopChanges *changes)
{
    Arena *arena = prologue->arena;
    const Option *option = &site->offloaded;
    const Offload *offload = option->offload;
    const Span *headers = offload->headers;
    Edits edits = changes->edits;
    if (changes->header && !variant_is_swapped(offload->variant))
        replace_keeping_lines(&edits, prologue->unit, changes->header_bytes, changes->header);
    if (variant_unswapped(offload->variant) == VARIANT_SPLIT) {
        const SharedScalars scalars = own_variables(arena, option);
        Lines lines = lines_like(prologue->unit, headers[1].begin);
        StringVec words = {0};
        VEC_PUSH(arena, words, "parallel for");
        SharedScalars inner = {0};
        const Loop *outer =
            variant_is_swapped(offload->variant) ? site->loop->children.items[0] : site->loop;
        FOR_EACH(const SharedScalar, scalar, scalars)
            if (scalar->variable != outer->header.index)
                VEC_PUSH(arena, inner, *scalar);
        add_own_clauses(&words, prologue, inner);
        write_pragma(&lines, &words);
        lines_resume(&lines, headers[1].begin);
        edits_add(arena, &edits, (Span){headers[1].begin, headers[1].begin}, lines.text.bytes);
    }
    for (int level = 0; level < 2 && variant_is_swapped(offload->variant); level++)
        edits_add(arena, &edits, headers[level],
                  level && changes->header ? changes->header
                                           : header_text(prologue->unit, headers[!level]));
    for (size_t i = 0; option->region && i < option->region->atomics.count; i++) {
        const Position at = option->region->atomics.items[i].begin;
        edits_add(arena, &edits, (Span){at, at}, " _Pragma(\"omp atomic\") ");
    }
    if (offload->walk)
        edit_walk(&edits, prologue, offload->walk, site->loop->node);
    edits_sort(&edits);
    return edits;
}

/* The size is looked at before any scan of a table, but after the checks that make it safe to. */
StringVec write_region_conditions(Prologue *prologue, const Option *option)
{
    Arena *arena = prologue->arena;
    Guard sums = guard_new(prologue->unit), rest = guard_new(prologue->unit);
    FOR_EACH(const Check, check, option->guard.checks)
        VEC_PUSH(arena, (check->kind < CHECK_APART ? &sums : &rest)->checks, *check);
    StringVec checks = write_checks(prologue, &sums, &(Option){0});
    FOR_EACH(const SharedScalar, scalar, option->clauses)
        if (is_floating_extreme(scalar))
            VEC_PUSH(arena, checks,
                     format_string(arena, "!__builtin_isnan(%s)", scalar->variable->name->text));
    const char *is_large = option->offload->is_small ? "0"
                           : option->threshold.factors.count
                               ? write_threshold(arena, &option->threshold)
                               : "1";
    VEC_PUSH(arena, checks, format_string(arena, "%s_open(%s)", helper_device(prologue), is_large));
    const StringVec later = write_checks(prologue, &rest, &(Option){0});
    FOR_EACH(const char *const, check, later)
        VEC_PUSH(arena, checks, *check);
    FOR_EACH(Holding *const, holding, option->offload->holdings)
        if ((*holding)->is_declared)
            VEC_PUSH(arena, checks,
                     format_string(arena, "%s_tie_%s()", helper_device(prologue),
                                   (*holding)->base.object->name->text));
    add_arrivals(&checks, prologue, option->offload);
    return checks;
}

void write_device_loop(Lines *lines, Prologue *prologue, const Sites *sites, const Site *site,
                       const LoopChanges *changes)
{
    const Edits edits = edit_for_device(prologue, site, changes);
    StringVec warnings = changes->warnings;
    add_likely_warnings(&warnings, prologue->unit, site->loop->node, site->bytes);
    silence_warnings(lines, &warnings);
    write_target(lines, prologue, &sites->device->globals, changes);
    lines_copy(lines, site->bytes, &edits);
    restore_warnings(lines, &warnings);
}

void write_region_end(Lines *lines, Prologue *prologue, const Offload *offload)
{
    const StringVec departures = write_departures(prologue, offload);
    FOR_EACH(const char *const, call, departures)
        lines_add(lines, "%s;", *call);
    const char *condition =
        offload->leaves_data ? prologue_settings(prologue, &offload->keeping) : NULL;
    if (condition)
        lines_directive(lines, "#if !(%s)", condition);
    if (condition || !offload->leaves_data)
        lines_add(lines, "%s_release();", helper_device(prologue));
    if (condition)
        lines_directive(lines, "#endif");
}

static void write_device_version(Lines *lines, Prologue *prologue, const Sites *sites,
                                 const Site *site)
{
    const Offload *offload = site->offloaded.offload;
    const StringVec conditions = write_region_conditions(prologue, &site->offloaded);
    if (offload->stream)
        declare_stream(lines, prologue);
    FOR_EACH(const Ask, ask, offload->asks)
        lines_add(lines, "%s;", write_ask(prologue, ask));
    if (offload->stream)
        write_streamed(lines, prologue, sites, site);
    lines_list(lines, offload->stream ? "} else if (" : "if (", &conditions, " &&", ") {");
    lines->depth++;
    write_device_loop(lines, prologue, sites, site,
                      &(LoopChanges){&site->offloaded, site->header, .header = site->plain_header});
    write_region_end(lines, prologue, offload);
    lines->depth--;
}

Edit write_offloaded(Prologue *prologue, const Sites *sites, const Site *site, const Edits *on_host)
{
    const char *condition = prologue_settings(prologue, &site->settings);
    Lines lines = lines_at(prologue->unit, site->loop, site->start);
    text_add(&lines.text, MARK_PREFIX "on the device, or else on the host */ {");
    lines.depth++;
    if (condition)
        lines_directive(&lines, "#if %s", condition);
    write_device_version(&lines, prologue, sites, site);
    lines_add(&lines, condition ? "} else" : "} else {");
    if (condition) {
        lines_directive(&lines, "#endif");
        lines_add(&lines, "{");
    }
    lines.depth++;
    lines_add(&lines, "%s_release();", helper_device(prologue));
    lines_copy(&lines, site->bytes, on_host);
    for (int open = 2; open > 0; open--) {
        lines.depth--;
        lines_add(&lines, "}");
    }
    lines_finish(&lines, site->bytes.end);
    return (Edit){site->bytes, lines.text.bytes, lines.text.length};
}
