#include "analysis/memory/direction.h"

#include <inttypes.h>

static Direction find_direction(System *system, const Range *range)
{
    Arena *arena = system->arena;
    if (!range->index[FIRST])
        return (Direction){true, true, true, .has_distance = false};
    const Poly *lead = lead_of_second(arena, range);
    Direction direction = {.may_be_later = system_allows(system, is_ahead(arena, range, SECOND)),
                           .may_be_earlier = system_allows(system, is_ahead(arena, range, FIRST))};
    direction.has_distance = system_fixes(system, lead, &direction.distance);
    const size_t count = system->constraints.count;
    system_add_zero(system, lead);
    direction.may_be_same = system_may_hold(system);
    system->constraints.count = count;
    return direction;
}

static void add_directions(System *system, Dependence *dependence, const Range *range)
{
    if (!range)
        return;
    add_directions(system, dependence, range->parent);
    if (range_encloses(range, dependence->sink->range))
        VEC_PUSH(system->arena, dependence->loops, find_direction(system, range));
}

Dependence describe_dependence(Arena *arena, const Access *write, const Access *other)
{
    const Range *outermost = write->range;
    while (outermost && outermost->parent)
        outermost = outermost->parent;
    Dependence dependence = {write, other, .loops = {0}};
    for (int attempt = 0; attempt < 2 && outermost; attempt++) {
        Pair pair = {.access = {dependence.source, dependence.sink}, .carrier = outermost};
        System system = {.arena = arena, .trusted = CONSTANT_NAMED};
        pair_align(&pair);
        system_add_pair(&system, &pair, false);
        system_add_not_negative(&system, is_ahead(arena, outermost, SECOND));
        if (system_may_hold(&system)) {
            add_directions(&system, &dependence, dependence.source->range);
            break;
        }
        dependence = (Dependence){other, write, .loops = {0}};
    }
    return dependence;
}

const char *dependence_text(Arena *arena, const Dependence *dependence)
{
    Text signs = text_new(arena), distances = text_new(arena);
    FOR_EACH(const Direction, each, dependence->loops) {
        text_separate(&signs, ", ");
        text_separate(&distances, ", ");
        if (each->may_be_later && each->may_be_earlier)
            text_add(&signs, "*");
        else
            text_format(&signs, "%s%s",
                        each->may_be_later     ? "<"
                        : each->may_be_earlier ? ">"
                                               : "",
                        each->may_be_same ? "=" : "");
        if (each->has_distance)
            text_format(&distances, "%" PRId64, each->distance);
        else
            text_add(&distances, "*");
    }
    return format_string(arena, "direction (%s), distance (%s)", signs.bytes, distances.bytes);
}
