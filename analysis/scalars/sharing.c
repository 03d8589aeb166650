#include "analysis/scalars/sharing.h"

#include "analysis/assertions/trusted.h"
#include "analysis/copies/liveness.h"
#include "analysis/expression.h"
#include "analysis/scalars/flow.h"
#include "analysis/scalars/usage.h"
#include "ast/fold.h"
#include "ast/print.h"

#include <limits.h>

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
        if (!(*inner)->is_called &&
            count_writes(analysis, variable, (*inner)->loop->node->tokens) &&
            guard_last_value(analysis, guard, variable, *inner))
            return true;
        guard->checks.count = mark;
    }
    return false;
}

static void share(Prover *prover, SharedScalar scalar)
{
    VEC_PUSH(prover->analysis->arena, prover->proof->scalars, scalar);
}

static bool share_linear(Prover *prover, const Symbol *variable)
{
    Guard *guard = &prover->proof->guard;
    FOR_EACH(const Induction, induction, prover->loop->body->inductions) {
        if (induction->variable != variable || poly_is_zero(induction->step) ||
            !guard_assumptions(guard, induction->assumptions) ||
            !guard_admit(guard, induction->step))
            continue;
        prover->proof->needs_iterations = true;
        share(prover, (SharedScalar){variable, SHARE_LINEAR, .step = induction->step});
        return true;
    }
    return false;
}

static bool share_contested(Prover *prover, const ScalarUse *use)
{
    const Node *condition = find_contest(prover->loop, use);
    Text text = text_new(prover->analysis->arena);
    if (!condition || !print_as_written(&text, prover->analysis->unit, condition, ""))
        return false;
    prover->proof->needs_order = true;
    share(prover, (SharedScalar){use->variable, SHARE_COMPANION, .leader = use->variable,
                                 .contest = text.bytes});
    return true;
}

static void share_carried(Prover *prover, const ScalarUse *use, const Node *read)
{
    const Analysis *analysis = prover->analysis;
    const Symbol *variable = use->variable;
    Proof *proof = prover->proof;
    const ScalarReduction found = find_reduction(analysis, prover->loop, use);
    const Reduction reduction = found.reduction;
    if (!reduction && (share_linear(prover, variable) || share_contested(prover, use)))
        return;
    const bool is_delicate =
        variable->type->kind == TYPE_FLOATING && !analysis->options.may_reorder_floats;
    /* Blocks that are combined in order give the very minimum or maximum of the serial loop, down
     * to the sign of a zero, if it is known which block saw the last tie. */
    const bool is_exact_in_order =
        found.is_one_test && (!found.keeps_last_tie || found.restarting || found.selection);
    if (!reduction) {
        proof_refute(proof, VERDICT_DEPENDENT,
                     "a value is carried from one iteration to the next in '%s'%s",
                     variable->name->text, reduction_advice(use));
        proof_note(proof, use->first_write, "written here");
        proof_note(proof, read, "read here in a later iteration");
    } else if (is_delicate && !is_exact_in_order && !analysis->options.may_regroup_floats) {
        proof_refute(
            proof, VERDICT_DEPENDENT,
            "accumulating '%s' in another order could change its bits; --fp=fast allows that",
            variable->name->text);
        proof_note(proof, use->first_write, "accumulated here");
        proof->keeps_bits = true;
    }
    /* With no iterations, combining still turns `ok = 5` into 1. */
    proof->needs_iterations |= reduction == REDUCE_ALL || reduction == REDUCE_ANY;
    proof->needs_order |= is_delicate || found.selection || found.restarting;
    share(prover,
          (SharedScalar){variable, SHARE_REDUCTION, reduction, .restarting = found.restarting,
                         .keeps_last_tie = found.keeps_last_tie});
}

static bool share_companion(Prover *prover, const ScalarUse *use)
{
    const Node *block = consumer_of(consumer_of(use->first_write))->parent;
    FOR_EACH(ScalarUse *const, other, prover->loop->body->scalars) {
        const TokenIndex at = (*other)->first_write ? (*other)->first_write->tokens.begin : 0;
        if (*other == use || at < block->tokens.begin || at >= block->tokens.end ||
            block->parent->kind != NODE_IF || (*other)->address || (*other)->is_named_by_callee ||
            find_reduction(prover->analysis, prover->loop, *other).selection != block->parent)
            continue;
        share(prover, (SharedScalar){use->variable, SHARE_COMPANION, .leader = (*other)->variable});
        return true;
    }
    return false;
}

static bool assigns(const Node *expression, const Symbol *variable)
{
    const Node *set = node_strip(expression);
    return is_plain_assignment(set) &&
           (variable_of(set->assign.target) == variable || assigns(set->assign.value, variable));
}

/* By its declaration, or by a statement that comes before the loop in a block around it. */
static bool has_first_value(const Symbol *variable, const Loop *loop)
{
    if (variable->storage != STORAGE_AUTOMATIC || variable->initializer)
        return true;
    for (const Node *node = loop->node; node->kind != NODE_FUNCTION; node = node->parent) {
        const Node *item = node->parent->kind == NODE_BLOCK ? node->parent->block.items : node;
        for (; item != node; item = item->next)
            if (item->kind == NODE_EXPRESSION_STATEMENT && item->expression_statement.expression &&
                assigns(item->expression_statement.expression, variable))
                return true;
    }
    return false;
}

/* `if (...) found = 1;` is a maximum if `found` starts no higher, and `ok = 0` clears all bits. */
static bool share_flag(Prover *prover, const ScalarUse *use)
{
    Arena *arena = prover->analysis->arena;
    const Symbol *variable = use->variable;
    const Type *type = variable->type;
    int64_t setting = 0, number = 0;
    if (!type_is_integer(type) || type->is_enum || type->bits > 64 ||
        !has_first_value(variable, prover->loop))
        return false;
    FOR_EACH(const Node *const, name, use->uses) {
        const Node *set = consumer_of(*name),
                   *value = is_plain_assignment(set) ? node_strip(set->assign.value) : NULL;
        const NamedConstant *macro =
            value ? prover->analysis->unit->input->tokens.items[value->tokens.begin].constant
                  : NULL;
        if (!value || value->kind != NODE_NUMBER || (macro && macro->is_overridable) ||
            !fold_integer(value, &number) || number > INT8_MAX ||
            (name != use->uses.items && number != setting))
            return false;
        setting = number;
    }
    Reduction reduction = setting ? REDUCE_BIT_OR : REDUCE_ALL;
    if (type->kind != TYPE_BOOL) {
        const Atom first = {INT_MIN / 2 + (int)variable->id, .text = variable->name->text,
                            .type = type, .constancy = NOT_CONSTANT};
        const Poly *start = poly_atom(arena, arena_copy(arena, &first, sizeof first));
        Guard *guard = &prover->proof->guard;
        if (setting &&
            ((type->is_unsigned && !guard_not_negative(guard, start)) ||
             !guard_not_negative(guard, poly_offset(arena, poly_scale(arena, start, -1), setting))))
            return false;
        reduction = setting ? REDUCE_MAX : REDUCE_BIT_AND;
    }
    share(prover, (SharedScalar){variable, SHARE_REDUCTION, .reduction = reduction});
    return true;
}

static bool is_wanted(Prover *prover, const Symbol *variable, bool is_index)
{
    return is_live_after(prover->analysis, variable, prover->loop) &&
           (is_index || variable->storage < STORAGE_STATIC ||
            is_needed_after(prover->analysis, prover->loop, variable));
}

static void share_written(Prover *prover, const ScalarUse *use)
{
    Analysis *analysis = prover->analysis;
    const Loop *loop = prover->loop, *unit = prover->unit->loop;
    Proof *proof = prover->proof;
    const Symbol *variable = use->variable;
    const bool is_own_index = !loop->body->has_own_counter && variable == loop->header.index;
    const bool is_index = is_own_index || (unit != loop && variable == unit->header.index);
    const Node *read = is_index ? NULL : find_carried_read(analysis, unit, use);
    const Assertion *vouched =
        is_index ? NULL : find_assertion(loop, ASSERT_PRIVATE, variable->name->text);
    if (is_declared_in(variable, loop->body->tokens)) {
        proof_refute(proof, VERDICT_DEPENDENT, "it writes its static variable '%s'",
                     variable->name->text);
        proof_note(proof, use->first_write, "written here");
    } else if (vouched && (read || is_wanted(prover, variable, false))) {
        rest_on(analysis->arena, &prover->test.assertions, vouched);
        share(prover,
              (SharedScalar){variable, .sharing = SHARE_PRIVATE, .looks_unset = read != NULL});
    } else if (read) {
        share_carried(prover, use, read);
    } else if (!is_wanted(prover, variable, is_index)) {
        share(prover,
              (SharedScalar){variable, .sharing = is_own_index ? SHARE_INDEX : SHARE_PRIVATE});
    } else if (is_index || is_always_assigned(analysis, variable, unit) ||
               guard_last_value(analysis, &proof->guard, variable, prover->unit)) {
        proof->needs_iterations = true;
        share(prover, (SharedScalar){variable, .sharing = SHARE_LAST_VALUE});
    } else if (!share_companion(prover, use) && !share_flag(prover, use)) {
        proof_refute(proof, VERDICT_DEPENDENT,
                     "'%s' may be read after the loop, and not every iteration assigns it; "
                     "'#pragma c2omp private(%s)' would help, if it is not",
                     variable->name->text, variable->name->text);
        proof_note(proof, use->first_write, "assigned here");
    }
}

/* A thread's own copy of a value cannot be changed by its stores, which lets compilers keep it in a
 * register and vectorize. */
bool is_worth_copying(const Analysis *analysis, const Loop *loop, const ScalarUse *use)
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
           !is_declared_in(variable, loop->body->tokens) &&
           !is_ever_macro(analysis->unit->input, variable->name) &&
           is_set_before(analysis, read, loop);
}

/* OpenMP gives each thread an index of its own, which a pointer made in the loop leads to. */
static void share_reached_index(Prover *prover, const ScalarUse *use)
{
    const Base base = {BASE_OBJECT, .object = use->variable};
    if (!use->is_named_by_callee && !find_leak(prover->analysis, prover->loop->body, base)) {
        share_written(prover, use);
        return;
    }
    proof_refute(
        prover->proof, VERDICT_UNKNOWN,
        "a callee or a stored pointer reaches its index '%s', and would not see a thread's own",
        use->variable->name->text);
    proof_note(prover->proof, use->address, "its address is taken here");
}

void share_scalars(Prover *prover, const Symbol *settled)
{
    const Loop *loop = prover->loop;
    FOR_EACH(ScalarUse *const, each, loop->body->scalars) {
        const ScalarUse *use = *each;
        const bool is_index =
            (!loop->body->has_own_counter && use->variable == loop->header.index) ||
            (prover->unit->parent && use->variable == prover->unit->loop->header.index);
        if (prover->proof->reason)
            return;
        if (use->variable == settled) {
            share(prover, (SharedScalar){settled, .sharing = SHARE_PRIVATE});
        } else if (use->address || use->is_named_by_callee) {
            if (is_index)
                share_reached_index(prover, use);
        } else if (use->first_write) {
            share_written(prover, use);
        } else if (is_worth_copying(prover->analysis, loop, use)) {
            share(prover, (SharedScalar){use->variable, .sharing = SHARE_COPY});
        }
    }
}
