/* Packets. The host reads them ahead of the loop, so it may read only what the loop is sure to. */
#include "analysis/device/channels.h"
#include "analysis/expression.h"
#include "analysis/memory/footprint.h"
#include "analysis/proof.h"

typedef struct {
    const Loop *loop;
    const Holdings *all;
    Guard guard;
    Packets packets;
} Packer;

static bool admit_place(Packer *packer, const Place *place);

static bool is_only_read(const Packer *packer, Base base)
{
    FOR_EACH(Holding *const, holding, *packer->all)
        if (base_equal((*holding)->base, base))
            return !holding_is_written(*holding);
    return false;
}

static bool admit_atom(Packer *packer, const Atom *atom)
{
    const Place *source = atom->range ? atom->range->source : NULL;
    if (!atom->range)
        return guard_admit(&packer->guard, poly_atom(packer->guard.arena, atom));
    return atom == packer->loop->body->range->index[FIRST] ||
           (source && source->type && source->type->bits == atom->type->bits &&
            source->type->is_unsigned == atom->type->is_unsigned &&
            is_only_read(packer, source->base) && admit_place(packer, source));
}

static bool admit_place(Packer *packer, const Place *place)
{
    if (place->is_vague || place->base.kind == BASE_ROWS)
        return false;
    for (; place->outer; place = place->outer) {
        if (place->field ? place->field->is_bit_field || !place->field->name ||
                               is_ever_macro(packer->guard.unit->input, place->field->name)
                         : !place->index)
            return false;
        if (!place->field)
            FOR_EACH_ATOM(atom, place->index)
                if (!admit_atom(packer, atom))
                    return false;
    }
    return guard_admit_place(&packer->guard, place);
}

static bool is_always_made(const Body *body, const Access *access)
{
    return access->is_certain && access->range == body->range;
}

/* A struct exists if any of its fields is used. */
static bool surely_exists(const Body *body, const Place *place)
{
    while (place->field)
        place = place->outer;
    FOR_EACH(const Access, access, body->accesses)
        if (is_always_made(body, access) && access->place->depth >= place->depth &&
            place_equal(place_prefix(access->place, place->depth), place))
            return true;
    return false;
}

static bool add_use(Packer *packer, const Holding *holding, const Event *event)
{
    const Body *body = packer->loop->body;
    const Access *access = &body->accesses.items[event->access];
    const Place *place = access->place;
    const Node *node = event->where.node;
    if (event->where.callee || !access->range || access->is_untyped || !place->type ||
        !type_is_real(place->type) || node->type->kind != place->type->kind ||
        place_is_invariant(place) || modifies_anything(node) || holds_kind(node, NODE_CALL) ||
        !unit_editable(packer->guard.unit, node->tokens, &(Span){0}) ||
        !guard_access(&packer->guard, access) || !admit_place(packer, place) ||
        !surely_exists(body, place))
        return false;
    Packet *packet = NULL;
    FOR_EACH(Packet, old, packer->packets)
        packet = place_equal(old->place, place) ? old : packet;
    if (!packet) {
        const bool is_always_set = access->writes && is_always_made(body, access);
        VEC_PUSH(packer->guard.arena, packer->packets,
                 (Packet){holding, place, .needs_old_value = !is_always_set});
        packet = &VEC_LAST(packer->packets);
    }
    packet->needs_old_value |= !access->writes;
    packet->is_written |= access->writes;
    VEC_PUSH(packer->guard.arena, packet->uses, node);
    return true;
}

/* Every iteration's packet is put back, even one that was not written. So no other may be there. */
static bool is_own_place(const Packer *packer, const Packet *packet)
{
    const Body *body = packer->loop->body;
    FOR_EACH(const Packet, other, packer->packets)
        if (other != packet && !places_plainly_differ(packet->place, other->place))
            return false;
    if (packer->loop->proof->atomics.count)
        return false;
    FOR_EACH(const Access, access, body->accesses)
        if (access->writes && is_always_made(body, access) &&
            place_equal(access->place, packet->place))
            return true;
    const Poly *subscript = place_prefix(packet->place, 1)->index;
    int64_t stride = 0;
    return poly_follows_indices(subscript) &&
           poly_is_constant(
               poly_coefficient(packer->guard.arena, subscript, body->range->index[FIRST]),
               &stride) &&
           stride;
}

bool is_packed(const Packets *packets, const Node *node)
{
    FOR_EACH(const Packet, packet, *packets)
        FOR_EACH(const Node *const, use, packet->uses)
            if (*use == node)
                return true;
    return node->parent && is_packed(packets, node->parent);
}

/* With `set->x[i]` packed, the device gets no `set->x` to test or to copy. */
static bool needs_pointer(const Packer *packer, const Place *slot)
{
    const Body *body = packer->loop->body;
    FOR_EACH(const Event, event, body->events)
        if (event->kind == EVENT_ACCESS &&
            place_equal(body->accesses.items[event->access].place, slot) &&
            !is_packed(&packer->packets, event->where.node))
            return true;
    return false;
}

bool find_packets(const Loop *loop, const Holdings *all, const Holding *holding, Guard *guard,
                  Packets *packets)
{
    const Body *body = loop->body;
    Packer packer = {loop, all, .guard = guard_copy(guard)};
    FOR_EACH(const Event, event, body->events)
        if (event->kind == EVENT_ACCESS &&
            base_equal(body->accesses.items[event->access].place->base, holding->base) &&
            !add_use(&packer, holding, event))
            return false;
    if (!packer.packets.count || (holding->slot && needs_pointer(&packer, holding->slot)))
        return false;
    FOR_EACH(const Packet, packet, packer.packets)
        if (packet->is_written && !is_own_place(&packer, packet))
            return false;
    FOR_EACH(const Packet, packet, packer.packets)
        VEC_PUSH(guard->arena, *packets, *packet);
    *guard = packer.guard;
    return true;
}
