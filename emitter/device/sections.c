#include "emitter/device/sections.h"

#include "emitter/linked/linked.h"
#include "emitter/text/formula.h"

/* Elements `first` to `last` of `array`, or of each of some of its rows. */
typedef struct {
    const char *array, *first, *last, *first_row, *last_row;
} Slice;

const char *helper_device(Prologue *prologue)
{
    return prologue_template(prologue, "device", "c2omp_device", (Hole[]){{0}});
}

static const char *poly_or_null(Arena *arena, const Poly *poly)
{
    return poly ? write_poly(arena, poly) : NULL;
}

static Slice slice_of(Arena *arena, Footprint elements)
{
    const char *place = place_text(arena, elements.place, write_poly);
    if (!elements.first)
        return (Slice){format_string(arena, "&%s", place), "0", "0", NULL, NULL};
    return (Slice){place, write_poly(arena, elements.first), write_poly(arena, elements.last),
                   poly_or_null(arena, elements.first_row), poly_or_null(arena, elements.last_row)};
}

/* The size in bytes of the array that the section is of. */
static const char *write_extent(Prologue *prologue, const Holding *holding, const Place *place)
{
    Arena *arena = prologue->arena;
    const char *array = place_text(arena, place, write_poly), *device = helper_device(prologue);
    if (place->type)
        return format_string(arena, "sizeof %s", array);
    if (holding->extent == EXTENT_ALLOCATED)
        return format_string(arena, "%s_extent((%s_address)%s)", device, device, array);
    Text text = text_new(arena);
    text_add(&text, "(");
    FOR_EACH(const Symbol *const, object, holding->candidates)
        text_format(&text, "(const void *)%s == (const void *)%s ? sizeof %s : ", array,
                    (*object)->name->text, (*object)->name->text);
    text_add(&text, "0)");
    return text.bytes;
}

static const char *write_extreme(Prologue *prologue, const char *which, const char *a,
                                 const char *b)
{
    return !a ? b
              : format_string(prologue->arena, "%s_%s(%s, %s)", helper_device(prologue), which, a,
                              b);
}

static bool is_array_place(const Place *place)
{
    return !place->type || place->type->kind == TYPE_ARRAY;
}

static Slice section_slice(Prologue *prologue, const Holding *holding, const Section *section)
{
    Arena *arena = prologue->arena;
    const Footprint elements = section->elements;
    if (elements.first ? !section->is_cut : !is_array_place(elements.place))
        return slice_of(arena, elements);
    const char *array = place_text(arena, elements.place, write_poly);
    const char *last = format_string(arena, "(long)(%s / sizeof *%s) - 1",
                                     write_extent(prologue, holding, elements.place), array);
    if (!elements.first)
        return (Slice){array, "0", last, NULL, NULL};
    const char *first = write_poly(arena, elements.first);
    return (Slice){
        array,
        is_never_negative(arena, elements.first) ? first
                                                 : write_extreme(prologue, "MOST", first, "0"),
        write_extreme(prologue, "LEAST", write_poly(arena, elements.last), last), NULL, NULL};
}

static Slice hull_slice(Prologue *prologue, const Holding *holding)
{
    Slice hull = {0};
    FOR_EACH(const Section, part, holding->hull) {
        const Slice slice = section_slice(prologue, holding, part);
        hull = (Slice){slice.array, write_extreme(prologue, "LEAST", hull.first, slice.first),
                       write_extreme(prologue, "MOST", hull.last, slice.last),
                       write_extreme(prologue, "LEAST", hull.first_row, slice.first_row),
                       write_extreme(prologue, "MOST", hull.last_row, slice.last_row)};
    }
    return hull;
}

static const char *write_call(Prologue *prologue, const char *action, const char *start,
                              Slice slice)
{
    const char *device = helper_device(prologue);
    return slice.first_row ? format_string(prologue->arena, "%s_%s_rows(%s, %s, %s, %s, %s)",
                                           device, action, slice.array, slice.first_row,
                                           slice.last_row, slice.first, slice.last)
                           : format_string(prologue->arena, "%s_%s(%s%s%s, %s, %s)", device, action,
                                           start ? start : "", start ? ", " : "", slice.array,
                                           slice.first, slice.last);
}

const char *write_step(Prologue *prologue, const char *action, Footprint elements)
{
    return write_call(prologue, action, NULL, slice_of(prologue->arena, elements));
}

/* The test that a write leaves nothing of its section as it was. */
static const char *write_fills(Arena *arena, const Section *section, Slice slice)
{
    const Footprint elements = section->elements;
    const Poly *count = poly_offset(arena, poly_subtract(arena, elements.last, elements.first), 1);
    Text stars = text_new(arena);
    for (int i = 0; i < section->depth; i++)
        text_add_char(&stars, '*');
    return format_string(arena, "(unsigned long)%s * sizeof %s%s == (unsigned long)%s * sizeof *%s",
                         write_long_operand(arena, section->filled), stars.bytes, slice.array,
                         write_long_operand(arena, count), slice.array);
}

static const char *write_link(Prologue *prologue, const Holding *holding)
{
    const Slice hull = hull_slice(prologue, holding);
    const char *slot = place_text(prologue->arena, holding->slot, write_poly);
    return hull.first_row
               ? format_string(prologue->arena, "%s_link(%s, %s, %s, %s)", helper_device(prologue),
                               slot, hull.first_row, hull.last_row, hull.first)
               : format_string(prologue->arena, "%s_link(&%s, 0, 0, %s)", helper_device(prologue),
                               slot, hull.first);
}

void add_arrivals(StringVec *checks, Prologue *prologue, const Offload *offload)
{
    Arena *arena = prologue->arena;
    const Holdings *holdings = &offload->holdings;
    FOR_EACH(Holding *const, holding, *holdings) {
        const Slice hull = hull_slice(prologue, *holding);
        VEC_PUSH(arena, *checks,
                 write_call(prologue, "hold", (*holding)->is_start ? hull.array : "0", hull));
    }
    if (offload->walk)
        VEC_PUSH(arena, *checks, format_string(arena, "%s_send()", helper_linked(prologue)));
    FOR_EACH(Holding *const, holding, *holdings)
        FOR_EACH(const Section, section, (*holding)->sections) {
            const Slice slice = section_slice(prologue, *holding, section);
            const char *sending = write_call(prologue, "send", NULL, slice);
            if (!section->filled)
                VEC_PUSH(arena, *checks, sending);
            else if (section->depth > 1)
                VEC_PUSH(arena, *checks,
                         format_string(arena, "(%s || %s)", write_fills(arena, section, slice),
                                       sending));
        }
    FOR_EACH(Holding *const, holding, *holdings)
        if ((*holding)->slot)
            VEC_PUSH(arena, *checks, write_link(prologue, *holding));
}

StringVec write_departures(Prologue *prologue, const Offload *offload)
{
    StringVec calls = {0};
    if (offload->walk && offload->walk->writes)
        VEC_PUSH(prologue->arena, calls,
                 format_string(prologue->arena, "%s_wrote()", helper_linked(prologue)));
    FOR_EACH(Holding *const, holding, offload->holdings)
        FOR_EACH(const Section, section, (*holding)->sections)
            if (section->is_written)
                VEC_PUSH(prologue->arena, calls,
                         write_call(prologue, "wrote", NULL,
                                    section_slice(prologue, *holding, section)));
    return calls;
}

const char *write_hull(Prologue *prologue, const Holding *holding)
{
    const Slice hull = hull_slice(prologue, holding);
    return format_string(prologue->arena, "%s, %s, %s", hull.array, hull.first, hull.last);
}

const char *write_is_filled(Prologue *prologue, const Holding *holding)
{
    const Section *section = holding->sections.items;
    if (holding->sections.count != 1 || !section->filled)
        return NULL;
    return section->depth > 1
               ? write_fills(prologue->arena, section, section_slice(prologue, holding, section))
               : "";
}

static bool starts_below_zero(Arena *arena, const Holding *holding)
{
    FOR_EACH(const Section, part, holding->hull)
        if (!part->is_cut && part->elements.first &&
            is_surely_negative(arena, part->elements.first))
            return true;
    return false;
}

const char *write_map_item(Prologue *prologue, const Holding *holding)
{
    Arena *arena = prologue->arena;
    const Section *part = &holding->hull.items[0];
    const Footprint elements = part->elements;
    Slice hull = hull_slice(prologue, holding);
    const char *name = holding->variable->name->text;
    if (starts_below_zero(arena, holding))
        hull.first = format_string(arena, "%s_below(%s)", helper_device(prologue), hull.first);
    if (holding->base.object && !elements.first)
        return name;
    if (holding->hull.count > 1 || part->is_cut || !elements.first)
        return format_string(arena, "%s[%s:%s - (%s) + 1]", name, hull.first, hull.last,
                             hull.first);
    return format_string(
        arena, "%s[%s:%s]", name, hull.first,
        write_poly(arena,
                   poly_offset(arena, poly_subtract(arena, elements.last, elements.first), 1)));
}
