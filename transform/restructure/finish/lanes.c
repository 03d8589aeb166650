/* Finds the innermost loops of a tree that can run as vectors, and the sums that they carry. */
#include "transform/restructure/finish/finish.h"

enum { LEAST_LANE_TRIPS = 4 };

/* The cycles of arithmetic that make up for a touch whose lanes are filled one by one. */
static const double LANE_FILLING = 0.5;

Sums find_sums(Arena *arena, const Profile *profile, const Part *loop)
{
    Sums sums = {0};
    const Parts leaves = list_leaves(arena, (Part *)loop);
    FOR_EACH(Part *const, leaf, leaves)
        FOR_EACH(const Touch, touch, (*leaf)->statement->touches) {
            bool is_new = touch->writes && step_of(profile, *leaf, touch, loop) == STEP_NONE;
            FOR_EACH(const Touch *const, old, sums)
                is_new &= !same_target(*old, touch);
            for (const Part *part = *leaf; is_new && part != loop->parent; part = part->parent)
                FOR_EACH(const Buffer *const, own, part->facts.buffers)
                    is_new &= !same_target((*own)->touch, touch);
            if (is_new)
                VEC_PUSH(arena, sums, touch);
        }
    return sums;
}

/* A reduction clause needs a plain variable. Compilers reorder integers unasked. */
static bool has_clause(const Part *leaf, const Touch *sum)
{
    const Buffer *buffer = buffer_for(leaf, sum);
    return sum->reduction == REDUCE_SUM && sum->access.place->type->kind == TYPE_FLOATING &&
           (buffer ? !buffer->axes.count : sum->access.names_scalar);
}

static bool carries_only(const Part *loop, const Sums *sums)
{
    FOR_EACH(const Ordering *const, ordering, loop->facts.carried) {
        bool is_known = false;
        FOR_EACH(const Touch *const, sum, *sums)
            is_known |= same_target(*sum, (*ordering)->touch[FIRST]) &&
                        same_target(*sum, (*ordering)->touch[SECOND]);
        if (!is_known)
            return false;
    }
    return true;
}

/* gcc calls vector math only in a loop whose operands lie close together. Nor does it fill
 * lanes one by one for a jammed recurrence. */
static bool is_too_scattered(const Profile *profile, const Part *leaf, const Touch *touch,
                             const Part *loop)
{
    if (leaf->parent->is_unrolled && leaf->parent->carriage == CARRIES_ORDER)
        return true;
    const Lanes *math = &profile->statements[leaf->statement->number].math;
    return (math->math_calls.count || math->calls_sqrt || math->calls_sqrtf) &&
           touch_profile(profile, leaf, touch)->strides[loop->variable->depth] >
               (double)profile->machine->line_bytes;
}

static Running choose_running(Arena *arena, const Profile *profile, Part *loop)
{
    const Sums sums = find_sums(arena, profile, loop);
    const Parts parts = list_parts(arena, loop);
    bool is_plain = true, has_vectors = false;
    double spare_cycles = 0;
    if (loop->carriage == CARRIES_ORDER || !is_point_loop(loop) || !carries_only(loop, &sums) ||
        average_trips(profile, loop->variable) < LEAST_LANE_TRIPS)
        return RUN_IN_TURN;
    FOR_EACH(Part *const, each, parts) {
        const Part *part = *each;
        /* The loops of a stretch have equal bounds, so fusing them takes no condition. */
        is_plain &= (!part->value || profile->nest->loop->is_stretch) && !part->is_unrolled;
        if (part->kind != PART_LEAF)
            continue;
        const ControlFlow flow = profile->statements[part->statement->number].flow;
        if (flow == FLOW_SCALAR)
            return RUN_IN_TURN;
        is_plain &= flow == FLOW_STRAIGHT;
        spare_cycles += profile->statements[part->statement->number].cycles;
        FOR_EACH(const Touch, touch, part->statement->touches) {
            const Step step = step_of(profile, part, touch, loop);
            if (step == STEP_FAR && is_too_scattered(profile, part, touch, loop))
                return RUN_IN_TURN;
            is_plain &= step != STEP_FAR;
            spare_cycles -= step == STEP_FAR ? LANE_FILLING : 0;
            has_vectors |= step == STEP_NEXT;
            FOR_EACH(const Touch *const, sum, sums)
                if (same_target(*sum, touch) && !has_clause(part, touch))
                    return RUN_IN_TURN;
        }
    }
    return !has_vectors || spare_cycles < 0 ? RUN_IN_TURN
           : is_plain                       ? RUN_IN_LANES
                                            : RUN_IN_LANES_IF_ABLE;
}

void mark_lanes(Arena *arena, const Profile *profile, Part *root)
{
    const Parts parts = list_parts(arena, root);
    FOR_EACH(Part *const, part, parts)
        if (is_innermost(*part))
            (*part)->facts.running = choose_running(arena, profile, *part);
}
