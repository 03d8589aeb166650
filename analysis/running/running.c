#include "analysis/running/running.h"

#include "analysis/expression.h"
#include "analysis/running/finder.h"

/* Every pair of accesses is compared, for each update that is tried. */
enum { MAX_EVENTS = 200, MAX_TRIES = 3 };

static void list_changes(Arena *arena, const Node *node, NodeVec *changes)
{
    if (modified_operand(node))
        VEC_PUSH(arena, *changes, node);
    FOR_EACH_CHILD(child, node)
        list_changes(arena, child, changes);
}

/* The body's account has no entry for what is written in an iteration's own arrays, or through
 * pointers to its own variables. So the first pass could not tell which of that it needs. */
static bool are_writes_known(const Finder *finder)
{
    const Body *body = finder->loop->body;
    FOR_EACH(const Node *const, change, finder->changes) {
        const Node *target = node_strip(modified_operand(*change));
        if (!variable_holding(target) && !map_get(&body->notes.place_of_node, target))
            return false;
    }
    return !body->writing_calls.count;
}

static bool is_in_same_table(const Node *a, const Node *b)
{
    a = node_strip(a);
    b = node_strip(b);
    if (a->kind != b->kind || a->op != b->op)
        return false;
    if (a->kind == NODE_MEMBER)
        return a->name == b->name && is_in_same_table(a->member.base, b->member.base);
    return a->kind == NODE_INDEX && node_equal(a->index.base, b->index.base);
}

/* Two keys may be equal, so one cursor must be done with before the other is read. */
static bool can_join(const RunningSum *sum, const RunningSum *other)
{
    if (other->kind != sum->kind || other->step != sum->step || sum->origin.kind ||
        other->origin.kind)
        return false;
    FOR_EACH_UPDATE(each, sum)
        if (each->key_uses.begin < other->key_uses.end &&
            other->key_uses.begin < each->key_uses.end)
            return false;
    return true;
}

/* One that cannot join is left as a stray write to the table, which refutes the proof. */
static void join_other_updates(const Finder *finder)
{
    Arena *arena = finder->analysis->arena;
    RunningSum *sum = finder->sum;
    FOR_EACH(const Node *const, change, finder->changes) {
        RunningSum other = {.update = *change, .total = node_strip(modified_operand(*change))};
        const Finder reader = {finder->analysis, finder->loop, finder->changes, &other};
        if (*change == sum->update || !is_in_same_table(sum->total, other.total) ||
            !read_shape(&reader) || !can_join(sum, &other))
            continue;
        other.next = sum->next;
        sum->next = arena_copy(arena, &other, sizeof other);
        sum->fills_slots |= other.fills_slots;
        sum->is_narrow |= other.is_narrow;
        FOR_EACH(const CursorSlot, slot, other.slots)
            VEC_PUSH(arena, sum->slots, *slot);
        FOR_EACH(CursorSlot, slot, sum->slots)
            slot->is_sure = false;
    }
}

const RunningSum *find_running_sum(Analysis *analysis, const Loop *loop)
{
    if (loop->body->obstacle || loop->body->events.count > MAX_EVENTS)
        return NULL;
    Finder finder = {.analysis = analysis, .loop = loop};
    list_changes(analysis->arena, loop->node, &finder.changes);
    if (!are_writes_known(&finder))
        return NULL;
    const RunningSum *nearest = NULL;
    int tries = 0;
    FOR_EACH(const Node *const, change, finder.changes) {
        RunningSum sum = {.update = *change,
                          .total = node_strip(modified_operand(*change)),
                          .late_guard = guard_new(analysis->unit)};
        finder.sum = &sum;
        if (!read_shape(&finder))
            continue;
        if (sum.entry)
            join_other_updates(&finder);
        sum.why_not = find_first_pass(&finder);
        /* If not, it is as a rule some other recurrence, and not worth a word. */
        const bool is_genuine = !sum.why_not || sum.fills_slots;
        if (!sum.why_not)
            sum.why_not = prove_blocks(&finder);
        if (!sum.why_not)
            return arena_copy(analysis->arena, &sum, sizeof sum);
        if (!nearest && is_genuine && sum.kind != RUNNING_HISTOGRAM)
            nearest = arena_copy(analysis->arena, &sum, sizeof sum);
        if (++tries == MAX_TRIES)
            break;
    }
    return nearest;
}
