#include "emitter/device/stream.h"

#include "emitter/device/region.h"
#include "emitter/device/sections.h"
#include "emitter/text/formula.h"
#include "transform/device/stream.h"
#include "transform/editable.h"

#include <inttypes.h>

typedef struct {
    Lines *lines;
    Prologue *prologue;
    Arena *arena;
    const Site *site;
    const DeviceStream *stream;
    const char *helper, *state, *counter; /* names; that of the state comes with its & */
} Writer;

static const char *helper_stream(Prologue *prologue)
{
    return prologue_template(
        prologue, "stream", "c2omp_stream",
        (Hole[]){{"HOLE_DEVICE", helper_device(prologue)},
                 {"HOLE_PARTS", format_string(prologue->arena, "%d", MAX_STREAM_PARTS)},
                 {0}});
}

void declare_stream(Lines *lines, Prologue *prologue)
{
    lines_add(lines, "%s_state %s;", helper_stream(prologue),
              prologue_local(prologue, "c2omp_flow"));
}

/* The place as the host finds it, with `counter` for the loop's index. */
static const char *spell_place(Arena *arena, const Place *place, const char *counter)
{
    for (const Place *step = place; step->outer; step = step->outer)
        if (!step->field)
            FOR_EACH_ATOM(atom, step->index) {
                if (!atom->range)
                    continue;
                Atom *named = arena_copy(arena, atom, sizeof *atom);
                named->range = NULL;
                named->text = atom->range->source ? spell_place(arena, atom->range->source, counter)
                                                  : counter;
                place = place_substitute(arena, place, atom, poly_atom(arena, named));
            }
    return place_text(arena, place, write_poly);
}

/* Windows are numbered first. */
static size_t number_of(const DeviceStream *stream, const Packet *packet)
{
    return stream->windows.count + (size_t)(packet - stream->packets.items);
}

static void add_flag(const Writer *writer, Text *flags, bool is_set, const char *name)
{
    if (is_set) {
        text_separate(flags, " | ");
        text_format(flags, "%s_%s", writer->helper, name);
    }
}

static bool crosses_whole(const DeviceStream *stream, const Holding *holding)
{
    FOR_EACH(Holding *const, whole, stream->option.offload->holdings)
        if (*whole == holding)
            return true;
    return false;
}

static const char *describe_area(const Writer *writer, const Holding *holding)
{
    const bool is_whole = crosses_whole(writer->stream, holding),
               is_written = holding_is_written(holding);
    Text use = text_new(writer->arena);
    add_flag(writer, &use, true, is_written ? "OUT" : "IN");
    add_flag(writer, &use, is_whole, "WHOLE");
    add_flag(writer, &use, is_whole && !is_written && writer->stream->packets.count, "INDEX");
    return format_string(writer->arena, "%s_uses(%s, %s, %s)", writer->helper, writer->state,
                         write_hull(writer->prologue, holding), use.bytes);
}

static const char *describe_window(const Writer *writer, const Window *window)
{
    Arena *arena = writer->arena;
    const char *is_filled = write_is_filled(writer->prologue, window->holding);
    const Reach written = window->written.least ? window->written : window->touched;
    Text use = text_new(arena);
    if (is_filled && *is_filled)
        text_format(&use, "(%s ? 0 : %s_IN)", is_filled, writer->helper);
    add_flag(writer, &use, !is_filled, "IN");
    add_flag(writer, &use, window->written.least, "OUT");
    return format_string(
        arena, "%s_window(%s, %s, %s, %s, %s, %s, %s, %s)", writer->helper, writer->state,
        write_hull(writer->prologue, window->holding), use.bytes, write_poly(arena, window->stride),
        write_poly(arena, window->touched.least), write_poly(arena, window->touched.most),
        write_poly(arena, written.least), write_poly(arena, written.most));
}

static const char *describe_packet(const Writer *writer, const Packet *packet)
{
    Text use = text_new(writer->arena);
    add_flag(writer, &use, packet->needs_old_value, "IN");
    add_flag(writer, &use, packet->is_written, "OUT");
    return format_string(writer->arena, "%s_packet(%s, sizeof %s, %s)", writer->helper,
                         writer->state, spell_place(writer->arena, packet->place, "0"), use.bytes);
}

static StringVec write_start(const Writer *writer)
{
    Arena *arena = writer->arena;
    const DeviceStream *stream = writer->stream;
    const Range *range = writer->site->loop->body->range;
    const Trips *inner = &stream->inner_trips;
    StringVec checks = write_region_conditions(writer->prologue, &stream->option);
    VEC_PUSH(arena, checks,
             format_string(arena, "%s_begin(%s, %s, %s)", writer->helper, writer->state,
                           write_poly(arena, range->low), write_poly(arena, range->high)));
    FOR_EACH(Holding *const, holding, writer->site->offloaded.offload->holdings)
        VEC_PUSH(arena, checks, describe_area(writer, *holding));
    FOR_EACH(const Window, window, stream->windows)
        VEC_PUSH(arena, checks, describe_window(writer, window));
    FOR_EACH(const Packet, packet, stream->packets)
        VEC_PUSH(arena, checks, describe_packet(writer, packet));
    VEC_PUSH(arena, checks,
             format_string(arena, "%s_start(%s, %" PRId64 ", %#.3g * %s, %#.3g * %s)",
                           writer->helper, writer->state, stream->blocks, stream->work.unit,
                           write_product(arena, stream->work.factors, (size_t)stream->work.count),
                           inner->scale,
                           write_product(arena, &inner->symbolic, inner->symbolic != NULL)));
    return checks;
}

/* A packet's uses become elements of its buffer. */
static void declare_packets(const Writer *writer, LoopChanges *changes)
{
    Arena *arena = writer->arena;
    const Unit *unit = writer->prologue->unit;
    FOR_EACH(const Packet, packet, writer->stream->packets) {
        const size_t number = number_of(writer->stream, packet);
        const char *name =
            format_string(arena, "%s%zu", prologue_local(writer->prologue, "c2omp_packed"), number);
        const char *element =
            format_string(arena, "%s[%s]", name, writer->site->loop->header.index->name->text);
        lines_add(writer->lines, "__typeof__(%s) *%s = %s_origin(%s, %zu);",
                  spell_place(arena, packet->place, "0"), name, writer->helper, writer->state,
                  number);
        VEC_PUSH(arena, changes->device_pointers, name);
        Span bytes;
        FOR_EACH(const Node *const, use, packet->uses)
            if (unit_editable(unit, (*use)->tokens, &bytes))
                replace_keeping_lines(&changes->edits, unit, bytes, element);
    }
}

/* Under the array's own name, a window serves macros and callees as they are. */
static void declare_windows(const Writer *writer, LoopChanges *changes)
{
    const DeviceStream *stream = writer->stream;
    FOR_EACH(const Window, window, stream->windows) {
        const char *name = window->holding->variable->name->text;
        lines_add(writer->lines, "__typeof__(&*%s) %s = %s_origin(%s, %td);", name, name,
                  writer->helper, writer->state, window - stream->windows.items);
        VEC_PUSH(writer->arena, changes->device_pointers, name);
    }
    FOR_EACH(const Symbol *const, pointer, stream->unfollowed) {
        const char *name = (*pointer)->name->text;
        lines_add(writer->lines, "__typeof__(&*%s) %s = (void *)%s; /* never followed */", name,
                  name, writer->state);
        VEC_PUSH(writer->arena, changes->device_pointers, name);
    }
}

static void write_computation(const Writer *writer, const Sites *sites)
{
    Lines *lines = writer->lines;
    const char *helper = writer->helper, *state = writer->state;
    const char *first = prologue_local(writer->prologue, "c2omp_first"),
               *last = prologue_local(writer->prologue, "c2omp_last");
    LoopChanges changes = {.option = &writer->stream->option,
                           .header_bytes = writer->stream->header,
                           .header = respell_header(writer->prologue->unit, writer->site->loop,
                                                    first, TOKEN_LESS_EQUAL, last)};
    VEC_PUSH(writer->arena, changes.numbers, first);
    VEC_PUSH(writer->arena, changes.numbers, last);
    VEC_PUSH(writer->arena, changes.warnings, "-Wsign-compare");
    if (writer->stream->packets.count) {
        VEC_PUSH(writer->arena, changes.warnings, "-Wunused-variable");
        VEC_PUSH(writer->arena, changes.warnings, "-Wunused-but-set-variable");
    }
    lines_add(lines, "if (%s_first(%s, %s_NOW) <= %s_last(%s, %s_NOW)) {", helper, state, helper,
              helper, state, helper);
    lines->depth++;
    lines_add(lines, "long %s = %s_first(%s, %s_NOW);", first, helper, state, helper);
    lines_add(lines, "long %s = %s_last(%s, %s_NOW);", last, helper, state, helper);
    declare_packets(writer, &changes);
    declare_windows(writer, &changes);
    write_device_loop(lines, writer->prologue, sites, writer->site, &changes);
    lines->depth--;
    lines_add(lines, "}");
}

static void write_packing(const Writer *writer, bool is_return)
{
    Lines *lines = writer->lines;
    StringVec calls = {0};
    FOR_EACH(const Packet, packet, writer->stream->packets)
        if (is_return ? packet->is_written : packet->needs_old_value)
            VEC_PUSH(writer->arena, calls,
                     format_string(writer->arena, "%s_%s(%s, %zu, %s, %s);", writer->helper,
                                   is_return ? "unpack" : "pack", writer->state,
                                   number_of(writer->stream, packet), writer->counter,
                                   spell_place(writer->arena, packet->place, writer->counter)));
    if (!calls.count)
        return;
    lines_add(lines, "%s_EACH(%s, %s, %s_%s) {", writer->helper, writer->counter, writer->state,
              writer->helper, is_return ? "BEFORE" : "AFTER");
    lines->depth++;
    FOR_EACH(const char *const, call, calls)
        lines_add(lines, "%s", *call);
    lines->depth--;
    lines_add(lines, "}");
}

static void write_transfers(const Writer *writer)
{
    Lines *lines = writer->lines;
    lines_add(lines, "{");
    lines->depth++;
    if (writer->stream->packets.count)
        lines_add(lines, "long %s;", writer->counter);
    lines_add(lines, "%s_move(%s, %s_BEFORE);", writer->helper, writer->state, writer->helper);
    write_packing(writer, true);
    write_packing(writer, false);
    lines_add(lines, "%s_move(%s, %s_AFTER);", writer->helper, writer->state, writer->helper);
    lines->depth--;
    lines_add(lines, "}");
}

/* Two of the host's threads, rather than `nowait`, which a runtime may put off until it is awaited.
 */
void write_streamed(Lines *lines, Prologue *prologue, const Sites *sites, const Site *site)
{
    Arena *arena = prologue->arena;
    const Writer writer = {lines,
                           prologue,
                           arena,
                           site,
                           site->offloaded.offload->stream,
                           helper_stream(prologue),
                           format_string(arena, "&%s", prologue_local(prologue, "c2omp_flow")),
                           prologue_local(prologue, "c2omp_at")};
    const StringVec conditions = write_start(&writer);
    lines_list(lines, "if (", &conditions, " &&", ") {");
    lines->depth++;
    lines_add(lines, "while (%s_next(%s)) {", writer.helper, writer.state);
    lines->depth++;
    lines_add(lines, "#pragma omp parallel sections num_threads(2)\n{");
    lines->depth++;
    lines_add(lines, "#pragma omp section");
    write_computation(&writer, sites);
    lines_add(lines, "#pragma omp section");
    write_transfers(&writer);
    for (int open = 2; open > 0; open--) {
        lines->depth--;
        lines_add(lines, "}");
    }
    write_region_end(lines, prologue, writer.stream->option.offload);
    lines->depth--;
}

static void add_names(Text *out, Arena *arena, const char *label, const StringVec *names)
{
    if (names->count)
        text_format(out, "; %s: %s", label, join_strings(arena, names, ", "));
}

void explain_stream(Text *out, Arena *arena, const Loop *loop, const Offload *offload)
{
    const DeviceStream *stream = offload->stream;
    if (offload->why_not_streamed)
        text_format(out, "; it is not streamed: %s", offload->why_not_streamed);
    if (!stream)
        return;
    if (stream->blocks == STREAM_AUTO)
        text_add(out, "; it is streamed, in as many blocks as its size calls for");
    else
        text_format(out, "; it is streamed, in up to %" PRId64 " blocks", stream->blocks);
    StringVec windows = {0}, packets = {0}, whole = {0};
    FOR_EACH(const Window, window, stream->windows)
        VEC_PUSH(arena, windows, base_text(window->holding->base));
    FOR_EACH(const Packet, packet, stream->packets)
        VEC_PUSH(arena, packets, spell_place(arena, packet->place, loop->header.index->name->text));
    FOR_EACH(Holding *const, holding, stream->option.offload->holdings)
        VEC_PUSH(arena, whole, base_text((*holding)->base));
    add_names(out, arena, "in windows", &windows);
    add_names(out, arena, "packed by the host", &packets);
    add_names(out, arena, "whole", &whole);
}
