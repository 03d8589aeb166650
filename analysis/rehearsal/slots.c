/* The variables of a skeleton, and whether each is known at the point that the sketch has reached.
 */
#include "analysis/rehearsal/sketcher.h"

bool fits_slot(const Type *type)
{
    return type->kind == TYPE_POINTER || type->kind == TYPE_BOOL ||
           (type->kind == TYPE_INTEGER && type->name && type->bits <= 64 &&
            type->bits == 8 * type_size(type));
}

Slot *slot_for(Sketcher *sketcher, Routine *routine, const void *key, const char *name,
               const Type *type)
{
    Slot *slot = map_get(&routine->slot_of, key);
    if (slot)
        return slot;
    slot = ARENA_NEW(sketcher->arena, Slot);
    *slot = (Slot){(int)routine->slots.count, name, type_unqualified(type),
                   .is_track = type->kind == TYPE_POINTER, .is_known = true};
    VEC_PUSH(sketcher->arena, routine->slots, slot);
    map_set(sketcher->arena, &routine->slot_of, key, slot);
    return slot;
}

Sketch slot_value(Sketcher *sketcher, Slot *slot)
{
    return (Sketch){slot->is_known ? figure_slot(sketcher, slot) : NULL, slot->still, slot->moving,
                    slot->pointee};
}

const Figure *widen_slot(Sketcher *sketcher, Slot *slot, Sketch value)
{
    learn(sketcher, &slot->is_track, is_track(value.figure));
    learn(sketcher, &slot->is_ever_unknown, !value.figure);
    sketcher->has_learnt |= (value.still & ~slot->still) || (value.moving & ~slot->moving);
    slot->still |= value.still;
    slot->moving |= value.moving;
    return slot->is_track ? figure_track(sketcher, value.figure) : value.figure;
}

void assign_slot(Sketcher *sketcher, Slot *slot, Sketch value)
{
    const Figure *figure = widen_slot(sketcher, slot, value);
    VEC_PUSH(sketcher->arena, sketcher->assignments,
             (Assignment){slot, .is_spoilt = !figure || !slot->is_known});
    slot->is_known = figure != NULL;
    if (figure)
        add_cue(sketcher, (Cue){CUE_ASSIGN, slot, .figure = figure});
}

Sketch hold_value(Sketcher *sketcher, const Node *node, Sketch value, const Type *type)
{
    if (!value.figure)
        return value;
    Slot *slot = slot_for(sketcher, sketcher->routine, node, "held", type);
    add_cue(sketcher, (Cue){CUE_ASSIGN, slot, .figure = widen_slot(sketcher, slot, value)});
    value.figure = figure_slot(sketcher, slot);
    return value;
}

void join_paths(Sketcher *sketcher, size_t mark, bool is_doubtful)
{
    for (size_t i = mark; i < sketcher->assignments.count; i++) {
        Assignment *made = &sketcher->assignments.items[i];
        made->is_spoilt |= is_doubtful;
        made->slot->is_known &= !made->is_spoilt;
    }
}
