/* Sums into elements that the data choose, where no copy can be made: the array's size is not
 * known, or other fields of it are read. Each update can still be made in one step. */
#include "analysis/copies/copy.h"

#include "analysis/expression.h"
#include "analysis/memory/footprint.h"

/* Anything else would need libatomic. */
static bool is_aligned_word(const Node *target)
{
    for (const Node *part = target; part->kind == NODE_MEMBER || part->kind == NODE_INDEX;
         part = node_strip(part->kids[0]))
        if (part->field &&
            (part->field->is_bit_field || part->field->alignment < type_size(target->type)))
            return false;
    return type_size(target->type) <= 8 && target->type->kind != TYPE_BOOL;
}

/* `omp atomic` takes x++, x op= e and x = x op e, with no other directive inside. */
static bool has_atomic_form(const Node *target)
{
    const Node *change = target->parent;
    if (!modified_operand(change) || change->parent->kind != NODE_EXPRESSION_STATEMENT ||
        !is_aligned_word(target) || holds_kind(change, NODE_STATEMENT_EXPRESSION))
        return false;
    const Node *value = is_plain_assignment(change) ? change->assign.value : NULL;
    return !value || (value->kind == NODE_BINARY && value->binary.left->kind == target->kind &&
                      node_equal(value->binary.left, target));
}

static bool may_meet_a_write(const Group *group, const Access *access)
{
    FOR_EACH(const Access *const, write, group->accesses)
        if ((*write)->writes && (group->base.kind == BASE_ROWS ||
                                 !places_plainly_differ((*write)->place, access->place)))
            return true;
    return false;
}

static bool find_atomic_updates(Prover *prover, const Group *group)
{
    Analysis *analysis = prover->analysis;
    const Body *body = prover->loop->body;
    Map is_in_update = {0};
    AtomicUpdate first = {0};
    for (int writes = 1; writes >= 0; writes--)
        FOR_EACH(const Event, event, body->events) {
            const Access *access =
                event->kind == EVENT_ACCESS ? &body->accesses.items[event->access] : NULL;
            if (!access || access->writes != writes ||
                !base_equal(access->place->base, group->base))
                continue;
            const Node *node = event->where.node;
            if (!writes) {
                if (!map_get(&is_in_update, node) && may_meet_a_write(group, access))
                    return false;
                continue;
            }
            if (event->where.callee || access->is_untyped || access->place->is_vague ||
                !access->range || !type_same(access->place->type, node->type) ||
                !has_atomic_form(node) || has_effects(body, node) ||
                !guard_access(&prover->proof->guard, access))
                return false;
            const AtomicUpdate update = {
                node, access->range, group->base,
                read_memory_update(analysis, prover->loop, event->where, &is_in_update)};
            first = first.target ? first : update;
            if (!update.reduction || update.reduction > REDUCE_BIT_XOR ||
                update.reduction != first.reduction || !type_same(node->type, first.target->type) ||
                (node->type->kind == TYPE_FLOATING && !analysis->options.may_reorder_floats))
                return false;
            VEC_PUSH(analysis->arena, prover->proof->atomics, update);
        }
    return true;
}

bool update_atomically(Prover *prover, const Group *group, const Place *written)
{
    Proof *proof = prover->proof;
    const size_t check_count = proof->guard.checks.count, update_count = proof->atomics.count;
    /* Where the subscripts are plain, some other loop of the nest does better. */
    if ((!place_follows_indices(written) || written->field) && base_key(group->base) &&
        prover->test.order == ORDER_CARRIED && find_atomic_updates(prover, group))
        return true;
    proof->guard.checks.count = check_count;
    proof->atomics.count = update_count;
    return false;
}
