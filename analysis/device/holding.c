/* Makes holdings, and keeps their sections few by joining those that lie side by side. */
#include "analysis/device/sections.h"

bool holding_is_written(const Holding *holding)
{
    FOR_EACH(const Section, section, holding->sections)
        if (section->is_written)
            return true;
    return false;
}

bool holding_is_read(const Holding *holding)
{
    FOR_EACH(const Section, section, holding->sections)
        if (!section->filled)
            return true;
    return !holding->sections.count;
}

Holding *hold_variable(const Analysis *analysis, const Symbol *variable)
{
    Arena *arena = analysis->arena;
    const Section whole = {.elements = {.place = place_of_object(arena, variable, false)}};
    Holding *holding = ARENA_NEW(arena, Holding);
    *holding = (Holding){whole.elements.place->base, variable,
                         .targets = targets_of_variable(analysis->world, variable),
                         .is_start = true, .extent = EXTENT_DECLARED};
    VEC_PUSH(arena, holding->hull, whole);
    VEC_PUSH(arena, holding->sections, whole);
    return holding;
}

Holding *hold_pool(Arena *arena, const PointerWalk *walk)
{
    Holding *holding = ARENA_NEW(arena, Holding);
    holding->targets = pool_targets(&walk->pool);
    holding->writes_node_pointers = walk->writes_node_pointers;
    VEC_PUSH(arena, holding->sections, (Section){.is_written = walk->writes});
    return holding;
}

static bool is_near(const Poly *a, const Poly *b)
{
    int64_t gap = 0;
    return (!a && !b) || poly_differ_by_constant(a, b, &gap);
}

static bool is_same(const Poly *a, const Poly *b)
{
    return (!a && !b) || poly_equal(a, b);
}

static bool has_same_columns(Footprint a, Footprint b)
{
    return is_same(a.first, b.first) && is_same(a.last, b.last);
}

static bool has_same_rows(Footprint a, Footprint b)
{
    return is_same(a.first_row, b.first_row) && is_same(a.last_row, b.last_row);
}

/* a[i - 1] and a[i + 1] make one section. Slices of one array do not, or what lies between them
 * would cross too. Nor do writes, as that would count as written. */
static bool absorb(const Guard *guard, Section *old, const Section *new)
{
    const Footprint a = old->elements, b = new->elements;
    if (old->is_written != new->is_written || old->is_cut != new->is_cut ||
        !place_equal(a.place, b.place))
        return false;
    if (has_same_columns(a, b) && has_same_rows(a, b)) {
        const bool is_alike = old->written && new->written &&type_same(old->written, new->written);
        *old = old->filled ? *old : *new;
        old->written = is_alike ? old->written : NULL;
        return true;
    }
    Footprint wide = a;
    if (old->is_written || !is_near(a.first, b.first) || !is_near(a.last, b.last) ||
        !(has_same_columns(a, b) || has_same_rows(a, b)) || !footprint_widen(guard, &wide, b))
        return false;
    old->elements = wide;
    return true;
}

void holding_add_section(Arena *arena, const Guard *guard, Holding *holding, Section section)
{
    FOR_EACH(Section, old, holding->sections)
        if (absorb(guard, old, &section))
            return;
    VEC_PUSH(arena, holding->sections, section);
}

void holding_add_hull_part(Arena *arena, const Guard *guard, Holding *holding, Section part)
{
    FOR_EACH(Section, old, holding->hull) {
        Footprint wide = old->elements;
        if (!wide.first)
            return;
        if (old->is_cut == part.is_cut && footprint_widen(guard, &wide, part.elements)) {
            old->elements = wide;
            return;
        }
    }
    if (!part.elements.first)
        holding->hull.count = 0;
    VEC_PUSH(arena, holding->hull, part);
}
