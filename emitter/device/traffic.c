#include "emitter/device/traffic.h"

typedef struct {
    Arena *arena;
    const Poly *bytes;
    StringVec others; /* terms that no polynomial tells */
} Sum;

static const Poly *count_between(Arena *arena, const Poly *first, const Poly *last)
{
    return first ? poly_offset(arena, poly_subtract(arena, last, first), 1)
                 : poly_constant(arena, 1);
}

static void add_elements(Sum *sum, const Holding *holding, Footprint elements)
{
    Arena *arena = sum->arena;
    const Place *place = elements.place;
    const char *name = place_text(arena, place, poly_text);
    const Type *type = !elements.first ? place->type
                       : place->type   ? place->type->base
                                       : element_of_base(holding->base);
    const Poly *count =
        poly_fold(arena,
                  poly_multiply(arena, count_between(arena, elements.first, elements.last),
                                count_between(arena, elements.first_row, elements.last_row)),
                  CONSTANT_OVERRIDABLE);
    const Poly *total = type && type_size(type) > 0
                            ? poly_add(arena, sum->bytes, poly_scale(arena, count, type_size(type)))
                            : NULL;
    if (total)
        sum->bytes = total;
    else
        VEC_PUSH(arena, sum->others,
                 elements.first
                     ? format_string(arena, "(%s) * sizeof *%s", poly_text(arena, count), name)
                     : format_string(arena, "all of %s", name));
}

/* Sections may overlap, so several count as their hull if that is one piece. */
static void add_holding(Sum *sum, const Holding *holding, Way way)
{
    SectionVec moved = {0};
    FOR_EACH(const Section, section, holding->sections)
        if (way == FROM_DEVICE ? section->is_written : !section->filled || section->depth > 1)
            VEC_PUSH(sum->arena, moved, *section);
    const bool is_flat = moved.count && !moved.items[0].elements.place->outer;
    FOR_EACH(const Section, section,
             moved.count > 1 && is_flat && holding->hull.count == 1 ? holding->hull : moved)
        add_elements(sum, holding, section->elements);
    if (holding->slot && way == TO_DEVICE) {
        const Footprint rows = holding->hull.items[0].elements;
        sum->bytes = poly_add(sum->arena, sum->bytes,
                              poly_scale(sum->arena,
                                         count_between(sum->arena, rows.first_row, rows.last_row),
                                         type_size(type_pointer_sized(true))));
    }
}

const char *traffic_text(Arena *arena, const Option *option, Way way)
{
    Sum sum = {arena, .bytes = poly_constant(arena, 0)};
    FOR_EACH(Holding *const, holding, option->offload->holdings)
        add_holding(&sum, *holding, way);
    FOR_EACH(const SharedScalar, scalar, option->clauses)
        if (is_result(scalar))
            sum.bytes = poly_offset(arena, sum.bytes, type_size(scalar->variable->type));
    const PointerWalk *walk = option->offload->walk;
    if (walk && (way == TO_DEVICE || walk->writes))
        VEC_PUSH(arena, sum.others, "all nodes");
    if (!poly_is_zero(sum.bytes) || !sum.others.count)
        VEC_PUSH(arena, sum.others, poly_text(arena, sum.bytes));
    return join_strings(arena, &sum.others, " + ");
}
