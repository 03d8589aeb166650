/* The places that a reading has taken to stay the same, and those that it has learnt do not. */
#include "analysis/body/reader.h"

#include "analysis/expression.h"
#include "analysis/scalars/usage.h"

void trust(Reader *reader, const Place *place)
{
    FOR_EACH(const Place *const, old, reader->body->trusted)
        if (place_equal(*old, place))
            return;
    VEC_PUSH(reader->arena, reader->body->trusted, place);
}

void trust_loads_in(Reader *reader, const Node *node)
{
    const Place *place = map_get(&reader->body->notes.place_of_node, node);
    if (place)
        trust(reader, place->is_vague || !place_is_invariant(place)
                          ? place_whole(reader->arena, place)
                          : place);
    FOR_EACH_CHILD(child, node)
        trust_loads_in(reader, child);
}

bool is_changing(const Reader *reader, const Place *place)
{
    const Symbol *variable = place->base.object;
    if (turning_pointer_at(reader, place))
        return false;
    if (variable && is_scalar_type(variable->type) &&
        count_writes(reader->analysis, variable, reader->body->tokens))
        return true;
    FOR_EACH(const Place *const, changing, reader->known->changing)
        if (base_equal((*changing)->base, place->base) &&
            place_equal(*changing, (*changing)->outer ? place_prefix(place, (*changing)->depth)
                                                      : place_whole(reader->arena, place)))
            return true;
    return false;
}

void find_broken_trust(const Reader *reader)
{
    Map is_written = {0};
    FOR_EACH(const Access, access, reader->body->accesses)
        if (access->writes && base_key(access->place->base))
            map_set(reader->arena, &is_written, base_key(access->place->base), access);
    FOR_EACH(const Place *const, place, reader->body->trusted) {
        const Access *write = turning_pointer_at(reader, *place)
                                  ? NULL
                                  : map_get(&is_written, base_key((*place)->base));
        while (write && write >= reader->body->accesses.items && !is_changing(reader, *place)) {
            if (write->writes && base_equal(write->place->base, (*place)->base) &&
                !places_plainly_differ(write->place, *place) &&
                !(write->moves_row && place_equal(write->place->outer, *place))) {
                VEC_PUSH(reader->arena, reader->known->changing, *place);
                reader->known->has_learnt = true;
            }
            write = write == reader->body->accesses.items ? NULL : write - 1;
        }
    }
}
