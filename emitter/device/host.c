#include "emitter/device/host.h"

#include "emitter/device/lent.h"
#include "emitter/device/sections.h"
#include "emitter/linked/linked.h"
#include "emitter/text/checks.h"
#include "emitter/text/lines.h"
#include "lexer/marks.h"
#include "transform/device/placement.h"

#include <string.h>

const char *write_ask(Prologue *prologue, const Ask *ask)
{
    static const char *const names[] = {"read",      "write",  "discard", "evict",   "read_all",
                                        "write_all", "forget", "fetch",   "release", "close"};
    const char *name = names[ask->kind], *device = helper_device(prologue);
    if (ask->elements.place)
        return write_step(prologue, name, ask->elements);
    return format_string(prologue->arena,
                         ask->kind <= ASK_EVICT ? "%s_%s(&(%s), 0, 0)" : "%s_%s(%s)", device, name,
                         ask->text ? ask->text : "");
}

/* As one expression, on one line, so that the lines below keep their numbers. */
static const char *write_barrier(Prologue *prologue, const Barrier *barrier)
{
    Arena *arena = prologue->arena;
    StringVec asks = {0};
    FOR_EACH(const Ask, ask, barrier->asks)
        VEC_PUSH(arena, asks, write_ask(prologue, ask));
    const StringVec checks = write_checks(prologue, &barrier->guard, &(Option){0});
    const char *calls = join_strings(arena, &asks, ", ");
    return !checks.count ? calls
                         : format_string(arena, "(%s ? (%s) : %s_release())",
                                         join_strings(arena, &checks, " && "), calls,
                                         helper_device(prologue));
}

/* A line of its own, where the user's statement has one and no one can see its number. */
static const char *write_gap(const Unit *unit, Position position)
{
    const Source *source = unit->input->source;
    Lines lines = lines_like(unit, position);
    const Span line = source_line(source, source_line_number(source, position));
    if (unit->input->observes_lines || line.begin + strlen(lines.margin) != position)
        return " ";
    lines_resume(&lines, position);
    return lines.text.bytes;
}

static void open_barrier(Edits *edits, Prologue *prologue, const Barrier *barrier)
{
    Arena *arena = prologue->arena;
    const Position at = barrier->bytes.begin;
    const char *calls = write_barrier(prologue, barrier), *mark = MARK_PREFIX "device */",
               *gap = write_gap(prologue->unit, at), *text = NULL;
    if (barrier->form == BEFORE_DECLARATION) /* C89 takes no statement there */
        text = format_string(arena, "%s const int %s_at%u __attribute__((__unused__)) = (%s, 0);%s",
                             mark, helper_device(prologue),
                             (unsigned)(at - prologue->unit->input->source->base), calls, gap);
    else if (barrier->form == BEFORE_EXPRESSION)
        text = format_string(arena, "%s %s, ", mark, calls);
    else
        text = format_string(arena, "%s%s %s;%s", barrier->form == IN_NEW_BRACES ? "{ " : "", mark,
                             calls, gap);
    edits_add(arena, edits, (Span){at, at}, text);
}

static void insert_line(Edits *edits, const Unit *unit, Position at, bool is_before,
                        const char *line)
{
    Lines lines = lines_like(unit, at);
    lines.margin = "";
    if (is_before)
        text_add(&lines.text, MARK_PREFIX "device */");
    lines_add(&lines, "%s", line);
    (is_before ? lines_resume : lines_break)(&lines, at);
    edits_add(unit->context->arena, edits, (Span){at, at}, lines.text.bytes);
}

/* What lies in a header or a macro is left to the compiler, which declares callees by itself. */
static void declare_target(Edits *edits, Prologue *prologue, const DeviceFile *device, bool opens)
{
    const Unit *unit = prologue->unit;
    Span bytes;
    FOR_EACH(const Function *const, function, device->functions)
        if (unit_editable(unit, (*function)->node->tokens, &bytes))
            insert_line(edits, unit, opens ? bytes.begin : bytes.end, opens,
                        opens ? "#pragma omp declare target" : "#pragma omp end declare target");
    FOR_EACH(const Symbol *const, global, device->globals)
        if (opens && unit_editable(unit, (*global)->declarations.items[0]->tokens, &bytes)) {
            const char *name = (*global)->name->text;
            Text lines = text_new(prologue->arena);
            text_format(&lines, "#pragma omp declare target(%s)", name);
            if (!is_fixed_global(*global))
                text_format(&lines, "\n%s_DECLARED(%s)", helper_device(prologue), name);
            insert_line(edits, unit, bytes.end, false, lines.bytes);
        }
}

void open_device_edits(Edits *edits, Prologue *prologue, const DeviceFile *device)
{
    declare_twins(edits, prologue, &device->walks);
    declare_target(edits, prologue, device, true);
    FOR_EACH(const Function *const, function, device->functions)
        shield_lent_parameters(edits, prologue, *function);
    FOR_EACH(const Barrier, barrier, device->barriers)
        open_barrier(edits, prologue, barrier);
}

void close_device_edits(Edits *edits, Prologue *prologue, const DeviceFile *device)
{
    const Unit *unit = prologue->unit;
    FOR_EACH(const Barrier, barrier, device->barriers) {
        const Position end = barrier->bytes.end;
        if (barrier->form != IN_NEW_BRACES)
            continue;
        Lines lines = lines_like(unit, barrier->bytes.begin);
        lines_add(&lines, "}");
        lines_finish(&lines, end);
        edits_add(prologue->arena, edits, (Span){end, end}, lines.text.bytes);
    }
    declare_target(edits, prologue, device, false);
    edit_for_walks(edits, prologue, &device->walks);
}
