/* Follows the pointers that a time loop swaps, wherever they are kept: in variables, in fields, or
 * behind other pointers. One reading finds them, and the next takes them for invariants until they
 * are set. */
#include "analysis/body/reader.h"

enum { MAX_TURNING = 24 };

const TurningPointer *turning_pointer_at(const Reader *reader, const Place *place)
{
    FOR_EACH(TurningPointer *const, pointer, reader->known->turning)
        if (place_equal((*pointer)->place, place))
            return *pointer;
    return NULL;
}

Value load_turning(Reader *reader, const Node *node, const TurningPointer *pointer, Value loaded)
{
    const Value *set = binding_of(reader, &pointer->key);
    const Value value = set ? *set : give_name(reader, node, loaded);
    /* Its text means another value in the next iteration. */
    return (Value){.place = value.place, .assumptions = value.assumptions};
}

/* False if it is an ordinary store. */
bool store_turning(Reader *reader, const Node *node, const Place *place, Value value)
{
    Knowledge *known = reader->known;
    const TurningPointer *pointer = turning_pointer_at(reader, place);
    const bool is_once = reader->range->depth == 0 && is_certain(reader);
    if (!pointer) {
        if (!known->omissions || !is_once || node->type->kind != TYPE_POINTER ||
            place->base.kind == BASE_PRIVATE || !place_is_invariant(place) ||
            known->turning.count == MAX_TURNING)
            return false;
        TurningPointer *found = ARENA_NEW(reader->arena, TurningPointer);
        *found = (TurningPointer){place, {.type = node->type}};
        VEC_PUSH(reader->arena, known->turning, found);
        known->has_learnt = true;
        pointer = found;
    }
    if (!is_once && !reader->is_trial)
        obstruct(reader, node, "a pointer that it swaps is not set just once in each step");
    note_leak(reader, node, value);
    if (!value.place)
        value.place = place_somewhere(reader->arena, (Base){.kind = BASE_UNKNOWN});
    set_binding(reader, &pointer->key, &value);
    return true;
}

void note_turns(Reader *reader)
{
    FOR_EACH(TurningPointer *const, pointer, reader->known->turning) {
        const Value *last = binding_of(reader, &(*pointer)->key);
        VEC_PUSH(reader->arena, reader->body->turns,
                 (Turn){(*pointer)->place, last ? last->place : NULL});
    }
}
