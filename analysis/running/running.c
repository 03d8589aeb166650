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
