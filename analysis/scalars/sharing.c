#include "analysis/scalars/sharing.h"

#include "analysis/expression.h"
#include "analysis/scalars/flow.h"
#include "analysis/scalars/usage.h"

static const Node *find_carried_read(const Analysis *analysis, const Loop *loop,
                                     const ScalarUse *use)
{
    FOR_EACH(const Node *const, name, use->uses) {
        const Node *user = consumer_of(*name);
        const bool only_writes =
            is_plain_assignment(user) && node_strip(user->assign.target) == *name;
        if (!only_writes && sees_earlier_value(analysis, *name, loop))
            return *name;
    }
    return NULL;
}

/* `lastprivate` takes the value from the last iteration, so that one must assign it. */
static bool guard_last_value(const Analysis *analysis, Guard *guard, const Symbol *variable,
                             const Range *range)
{
    if (is_always_assigned(analysis, variable, range->loop))
        return guard_runs(guard, range);
    const size_t mark = guard->checks.count;
    FOR_EACH(const Range *const, inner, range->children) {
        if (count_writes(analysis, variable, (*inner)->loop->node->tokens) &&
            guard_last_value(analysis, guard, variable, *inner))
            return true;
        guard->checks.count = mark;
    }
    return false;
}

static void share_carried(Analysis *analysis, const Loop *loop, const ScalarUse *use,
                          const Node *read, Proof *proof)
{
    const Symbol *variable = use->variable;
    const Reduction reduction = find_reduction(analysis->arena, loop, use);
    if (!reduction) {
        proof_refute(proof, VERDICT_DEPENDENT,
                     "a value is carried from one iteration to the next in '%s'%s",
                     variable->name->text, reduction_advice(use));
        proof_note(proof, use->first_write, "written here");
        proof_note(proof, read, "read here in a later iteration");
    } else if (variable->type->kind == TYPE_FLOATING && !analysis->options.may_reorder_floats) {
        proof_refute(
            proof, VERDICT_DEPENDENT,
            "accumulating '%s' in another order could change its bits; --fp=fast allows that",
            variable->name->text);
        proof_note(proof, use->first_write, "accumulated here");
    }
    /* With no iterations, combining still turns `ok = 5` into 1. */
    proof->needs_iterations |= reduction == REDUCE_ALL || reduction == REDUCE_ANY;
    VEC_PUSH(analysis->arena, proof->scalars,
             (SharedScalar){variable, SHARE_REDUCTION, .reduction = reduction});
}

static void share_written(Analysis *analysis, const Loop *loop, const ScalarUse *use, Proof *proof)
{
    const Symbol *variable = use->variable;
    const bool is_index = variable == loop->header.index;
    const Node *read = is_index ? NULL : find_carried_read(analysis, loop, use);
    if (is_declared_in(variable, loop->node->tokens)) {
        proof_refute(proof, VERDICT_DEPENDENT, "it writes its static variable '%s'",
                     variable->name->text);
        proof_note(proof, use->first_write, "written here");
    } else if (use->address) {
        proof_refute(proof, VERDICT_UNKNOWN,
                     "it takes the address of '%s', which a thread's own copy would not have",
                     variable->name->text);
        proof_note(proof, use->address, "here");
    } else if (read) {
        share_carried(analysis, loop, use, read, proof);
    } else if (!is_live_after(analysis, variable, loop)) {
        VEC_PUSH(analysis->arena, proof->scalars,
                 (SharedScalar){variable, is_index ? SHARE_INDEX : SHARE_PRIVATE,
                                .reduction = REDUCE_NONE});
    } else if (is_index || is_always_assigned(analysis, variable, loop) ||
               guard_last_value(analysis, &proof->guard, variable, loop->body->range)) {
        proof->needs_iterations = true;
        VEC_PUSH(analysis->arena, proof->scalars,
                 (SharedScalar){variable, SHARE_LAST_VALUE, .reduction = REDUCE_NONE});
    } else {
        proof_refute(proof, VERDICT_DEPENDENT,
                     "'%s' may be read after the loop, and not every iteration assigns it",
                     variable->name->text);
        proof_note(proof, use->first_write, "assigned here");
    }
}

/* A thread's own copy of a value cannot be changed by its stores, which lets compilers keep it in a
 * register and vectorize. */
static bool is_worth_copying(const Analysis *analysis, const Loop *loop, const ScalarUse *use)
{
    const Symbol *variable = use->variable;
    const TokenIndex body_begin = loop_statement(loop)->tokens.begin;
    const Node *read = NULL;
    FOR_EACH(const Node *const, name, use->uses)
        if (!read && (*name)->tokens.begin >= body_begin)
            read = *name;
    const bool is_constant =
        (variable->type->qualifiers & QUALIFIER_CONST) && variable->storage != STORAGE_PARAMETER;
    return read && !use->address && !is_constant && !variable->has_other_name &&
           !is_declared_in(variable, loop->node->tokens) &&
           !is_ever_macro(analysis->unit->input, variable->name) &&
           is_set_before(analysis, read, loop);
}

void share_scalars(Analysis *analysis, const Loop *loop, Proof *proof)
{
    FOR_EACH(ScalarUse *const, use, loop->body->scalars) {
        if (proof->reason)
            return;
        if ((*use)->first_write)
            share_written(analysis, loop, *use, proof);
        else if (is_worth_copying(analysis, loop, *use))
            VEC_PUSH(analysis->arena, proof->scalars,
                     (SharedScalar){(*use)->variable, SHARE_COPY, .reduction = REDUCE_NONE});
    }
}
