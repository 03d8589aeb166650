#include "transform/openacc/shared_loop.h"

#include "analysis/device/code.h"
#include "analysis/expression.h"
#include "analysis/library.h"
#include "analysis/memory/conflicts.h"
#include "analysis/openacc/atomic.h"
#include "analysis/openacc/claim.h"
#include "analysis/scalars/flow.h"
#include "ast/fold.h"
#include "transform/editable.h"
#include "transform/region/region.h"

#include <string.h>

bool is_gang_private(DeviceScope scope, const Symbol *variable)
{
    const bool is_local = variable->storage <= STORAGE_PARAMETER;
    if (!scope.compute || is_declared_in(variable, scope.statement->tokens))
        return is_local;
    /* What `kernels` declares between its launches lives on the host. */
    if (is_declared_in(variable, scope.compute->statement->tokens))
        return false;
    if (acc_listed(scope.compute->directive, ACC_PRIVATE, variable) ||
        acc_listed(scope.compute->directive, ACC_FIRSTPRIVATE, variable))
        return true;
    return acc_is_gang_private(scope.constructs, scope.compute, variable) &&
           !reduction_of_all_uses(scope.constructs, scope.statement, variable).variable;
}

AccReduction reduction_in(const AccConstruct *construct, const Symbol *variable)
{
    FOR_EACH(const AccClause, clause, construct->directive->clauses)
        FOR_EACH(const AccVariable, entry, clause->variables)
            for (Reduction each = REDUCE_SUM; each <= REDUCE_MAX; each++)
                if (clause->kind == ACC_REDUCTION && entry->symbol == variable &&
                    strcmp(reduction_operator(each), clause->modifier) == 0)
                    return (AccReduction){variable, entry, each};
    return (AccReduction){0};
}

/* clang would need -latomic for complex numbers. */
bool is_reducible(const AccVariable *entry)
{
    int64_t size = type_size(entry->type);
    FOR_EACH(const AccStep, step, entry->steps) {
        if (step->kind != STEP_SECTION || step != entry->steps.items ||
            (step->length && !step->length->is_constant))
            return false;
        const int64_t length = step->length ? step->length->value : step->base_type->length;
        size = length > 0 && length <= MAX_DEVICE_STACK ? size * length : UNKNOWN_SIZE;
    }
    return size > 0 && size <= MAX_DEVICE_STACK && type_is_real(innermost_element(entry->type));
}

/* That of the outermost loop round the use that has one. */
static AccReduction reduction_round(const AccConstructs *constructs, const Node *use,
                                    const Node *statement)
{
    AccReduction outermost = {0};
    for (const Node *node = use; node != statement->parent; node = node->parent) {
        const Loop *loop = analysis_loop(constructs->analysis, node);
        const AccConstruct *construct = loop ? acc_construct_of(constructs, loop) : NULL;
        if (construct && reduction_in(construct, use->symbol).variable)
            outermost = reduction_in(construct, use->symbol);
    }
    return outermost;
}

AccReduction reduction_of_all_uses(const AccConstructs *constructs, const Node *statement,
                                   const Symbol *variable)
{
    const NodeVec uses = free_uses(constructs, statement, variable);
    AccReduction common = {0};
    FOR_EACH(const Node *const, use, uses) {
        const AccReduction own = reduction_round(constructs, *use, statement);
        if (!own.variable ||
            (common.variable && (own.reduction != common.reduction ||
                                 strcmp(own.entry->text, common.entry->text) != 0)))
            return (AccReduction){0};
        common = own;
    }
    return common;
}

const AccConstruct *find_locked_atomic(const AccConstructs *constructs, const Node *statement)
{
    FOR_EACH(AccConstruct *const, each, constructs->all)
        if (acc_is((*each)->directive, ON_ATOMIC) && lies_in((*each)->pragma, statement) &&
            read_atomic(*each).needs_lock)
            return *each;
    return NULL;
}

static bool calls_atomic(const Analysis *analysis, const Node *node)
{
    if (node->kind == NODE_CALL)
        return find_encounters(analysis, node).has_atomic;
    FOR_EACH_CHILD(child, node)
        if (calls_atomic(analysis, child))
            return true;
    return false;
}

/* Headers */

static bool varies_in(const Analysis *analysis, const Node *expression, const Loop *loop)
{
    if (!expression)
        return false;
    FOR_EACH_CHILD(child, expression)
        if (varies_in(analysis, child, loop))
            return true;
    return expression->kind == NODE_IDENTIFIER && variable_of(expression) &&
           count_writes(analysis, expression->symbol, loop->node->tokens);
}

static bool steps_towards_bound(const Header *header)
{
    int64_t step = 1;
    const bool is_known = !header->step || fold_integer(header->step, &step);
    if (header->relation == TOKEN_NOT_EQUAL)
        return is_known && (step == 1 || step == -1);
    const bool counts_up = header->relation == TOKEN_LESS || header->relation == TOKEN_LESS_EQUAL;
    if (is_known)
        return step != 0 && counts_up == ((step > 0) != header->subtracts);
    return !header->step->type->is_unsigned || counts_up != header->subtracts;
}

/* Is it what OpenMP asks of the loop itself, or of one that is collapsed into `outer`? */
static bool is_canonical(const Analysis *analysis, const Loop *loop, const Loop *outer)
{
    const Header *header = &loop->header;
    return header->index && header->start && !header->has_more_conditions &&
           !header->has_more_steps && !header->has_parentheses && !loop->has_break &&
           header->index->type->kind == TYPE_INTEGER && type_is_integer(header->bound->type) &&
           steps_towards_bound(header) && !varies_in(analysis, header->start, outer) &&
           !varies_in(analysis, header->bound, outer) &&
           !varies_in(analysis, header->step, outer) && !modifies_anything(header->start) &&
           !modifies_anything(header->bound);
}

static int collapsible_depth(const AccConstructs *constructs, const SharedLoop *shared)
{
    const Analysis *analysis = constructs->analysis;
    int depth = 1;
    while (shared->construct && !shared->is_proved &&
           (size_t)depth < shared->construct->loops.count &&
           !refute_claim(constructs, shared->construct, shared->construct->loops.items[depth]) &&
           is_canonical(analysis, shared->construct->loops.items[depth], shared->loop))
        depth++;
    return depth;
}

/* Proofs */

static bool is_listed(const AccConstruct *construct, const Place *place)
{
    const Base base = place->base;
    const Symbol *variable = base.pointer ? variable_of(base.pointer->node) : base.object;
    return construct && variable &&
           (acc_listed(construct->directive, ACC_PRIVATE, variable) ||
            acc_listed(construct->directive, ACC_REDUCTION, variable));
}

/* Is it scratch that OpenMP's `private` can give to each thread, with no value in or out? */
static bool suits_private(const Copy *copy)
{
    const Symbol *variable = copy->place->outer ? NULL : copy->place->base.object;
    return variable && variable->storage == STORAGE_AUTOMATIC && !is_scalar_type(variable->type) &&
           type_size(variable->type) > 0 && type_size(variable->type) <= MAX_DEVICE_STACK &&
           !copy->reduction && !copy->needs_old_values && !copy->is_wanted_afterwards;
}

static bool is_proved_private(const Loop *loop, const Symbol *variable)
{
    if (loop->proof && is_parallel(loop->proof))
        FOR_EACH(const Copy, copy, loop->proof->copies)
            if (suits_private(copy) && copy->place->base.object == variable)
                return true;
    return false;
}

/* The host evaluates a guard, and its memory may be out of date. */
static bool suits_host(DeviceScope scope, const Loop *loop)
{
    FOR_EACH(const Check, check, loop->proof->guard.checks)
        if (check_scans(check))
            return false;
    FOR_EACH(Atom *const, atom, loop->body->invariants)
        if (!is_host_atom(scope.constructs, scope.compute, *atom))
            return false;
    return true;
}

bool can_be_copied(const Unit *unit, const Node *statement)
{
    const Token *token = &unit->input->tokens.items[statement->tokens.begin];
    while ((--token)->kind == TOKEN_PRAGMA)
        if (!map_get(&unit->directives, token))
            return false;
    const Token *tokens = unit->input->tokens.items;
    Span bytes;
    return tokens[statement->tokens.begin].conditional ==
               tokens[statement->tokens.end - 1].conditional &&
           !holds_kind(statement, NODE_LABEL) && !unit->input->observes_lines &&
           !uses_counter(unit, statement->tokens) &&
           unit_editable(unit, statement->tokens, &bytes) &&
           !memchr(source_bytes(unit->input->source, bytes.begin), '\\', span_length(bytes));
}

static const char *accept_proof(DeviceScope scope, SharedLoop *shared)
{
    const Loop *loop = shared->loop;
    const Proof *proof = loop->proof;
    if (!proof || !is_parallel(proof))
        return proof ? proof->reason : "it was not analysed";
    bool is_plain = !proof->atomics.count && !proof->needs_order;
    FOR_EACH(const Copy, copy, proof->copies)
        is_plain &= is_listed(shared->construct, copy->place) || suits_private(copy);
    if (!is_plain)
        return "each of a device's threads would need copies that no clause asks for";
    shared->is_proved = true;
    if (!proof->guard.checks.count)
        return NULL;
    shared->guard = &proof->guard;
    return scope.compute && loop->node == scope.statement && suits_host(scope, loop) &&
                   !loop->body->static_local &&
                   can_be_copied(scope.constructs->analysis->unit, loop->node)
               ? NULL
               : "its proof needs a check that the host cannot make for a device; "
                 "'loop independent' would do without";
}

/* Variables */

static bool is_atomic_target(const AccConstructs *constructs, const Node *use)
{
    FOR_EACH(AccConstruct *const, each, constructs->all)
        if (acc_is((*each)->directive, ON_ATOMIC) && acc_governs(*each, use))
            return variable_of(read_atomic(*each).target) == use->symbol;
    return false;
}

/* Does the read surely see a value that was given elsewhere than in the loop? */
static bool is_independent_of(const Analysis *analysis, const Node *read, const Loop *loop)
{
    for (const Node *node = read; node && !lies_in(loop->node, node); node = node->parent) {
        const Loop *around = analysis_loop(analysis, node);
        if (around && ((around->header.index == read->symbol && around->header.start) ||
                       (read->tokens.begin >= repeated_tokens(around).begin &&
                        !sees_earlier_value(analysis, read, around))))
            return true;
    }
    return false;
}

static bool is_wanted_after(DeviceScope scope, const Symbol *variable, const Loop *loop)
{
    const Analysis *analysis = scope.constructs->analysis;
    if (!is_live_after(analysis, variable, loop))
        return false;
    if (!is_gang_private(scope, variable))
        return true;
    const NodeVec uses = free_uses(scope.constructs, scope.statement, variable);
    FOR_EACH(const Node *const, use, uses)
        if (!lies_in(*use, loop->node) && use_reads(*use) &&
            !is_independent_of(analysis, *use, loop))
            return true;
    return false;
}

static const ScalarUse *find_scalar(const Loop *loop, const Symbol *variable)
{
    return loop->body && !loop->body->obstacle ? scalar_use(loop->body, variable) : NULL;
}

static AccReduction find_unlisted_reduction(const Analysis *analysis, const Loop *loop,
                                            const Symbol *variable)
{
    const ScalarUse *use = find_scalar(loop, variable);
    const ScalarReduction found =
        use && !use->address ? find_reduction(analysis, loop, use) : (ScalarReduction){0};
    const bool keeps_bits = variable->type->kind == TYPE_FLOATING &&
                            found.reduction <= REDUCE_PRODUCT &&
                            !analysis->options.may_reorder_floats;
    return found.reduction && !found.selection && !found.restarting && !keeps_bits &&
                   type_is_real(variable->type)
               ? (AccReduction){variable, NULL, found.reduction}
               : (AccReduction){0};
}

/* A gang has the whole result only if it is the only one, or if nothing needs that. */
static bool add_reduction(DeviceScope scope, SharedLoop *shared, AccReduction reduction)
{
    const Symbol *variable = reduction.variable;
    if (reduction.entry && !is_reducible(reduction.entry))
        return false;
    VEC_PUSH(scope.constructs->analysis->arena, shared->reductions, reduction);
    const NodeVec all = free_uses(scope.constructs, scope.statement, variable),
                  own = free_uses(scope.constructs, shared->loop->node, variable);
    const AccReduction of_gangs = scope.compute && !scope.compute->loops.count
                                      ? reduction_in(scope.compute, variable)
                                      : (AccReduction){0};
    shared->needs_one_gang |=
        of_gangs.variable
            ? of_gangs.reduction != reduction.reduction
            : all.count > own.count &&
                  (is_gang_private(scope, variable) ||
                   !reduction_of_all_uses(scope.constructs, scope.statement, variable).variable);
    return true;
}

/* For a scalar that each iteration sets before it reads it. */
static bool share_temporary(DeviceScope scope, SharedLoop *shared, const Symbol *variable,
                            bool has_reads)
{
    const Analysis *analysis = scope.constructs->analysis;
    if (!is_wanted_after(scope, variable, shared->loop)) {
        VEC_PUSH(analysis->arena, shared->privates, variable);
        return true;
    }
    if (!has_reads && !shared->is_proved) { /* a flag, which any iteration may raise */
        shared->needs_one_gang |= is_gang_private(scope, variable);
        return true;
    }
    /* `distribute` could not keep the old value if there were no iteration. */
    VEC_PUSH(analysis->arena, shared->last_values, variable);
    shared->needs_one_gang = true;
    return is_always_assigned(analysis, variable, shared->loop);
}

/* As in `bump(&count)`, with `count` in a data clause. */
static bool is_lent_for_atomics(DeviceScope scope, const Loop *loop, const Symbol *variable)
{
    return scope.compute &&
           acc_attribute(scope.constructs, scope.compute, variable) == ATTRIBUTE_MAPPED &&
           calls_atomic(scope.constructs->analysis, loop->node);
}

static bool share_scalar(DeviceScope scope, SharedLoop *shared, const Symbol *variable,
                         const NodeVec *uses)
{
    const Analysis *analysis = scope.constructs->analysis;
    const Loop *loop = shared->loop;
    bool is_written = false, has_reads = false, is_carried = false, is_atomic = true,
         is_lent = false;
    FOR_EACH(const Node *const, use, *uses) {
        is_written |= is_modified(*use);
        is_atomic &= !is_modified(*use) || is_atomic_target(scope.constructs, *use);
        is_lent |= gives_address(*use, false);
        has_reads |= use_reads(*use);
        is_carried |= use_reads(*use) && sees_earlier_value(analysis, *use, loop);
    }
    const bool is_own = is_gang_private(scope, variable);
    const ScalarUse *account = find_scalar(loop, variable);
    if (is_atomic && (is_written || !is_lent || shared->is_proved ||
                      is_lent_for_atomics(scope, loop, variable))) {
        shared->needs_one_gang |= is_written && is_own && is_wanted_after(scope, variable, loop);
        return true;
    }
    if (account && account->is_named_by_callee)
        return false;
    if (!is_carried)
        return share_temporary(scope, shared, variable, has_reads);
    const AccReduction reduction = find_unlisted_reduction(analysis, loop, variable);
    if (reduction.variable)
        return add_reduction(scope, shared, reduction);
    shared->needs_one_thread = true;
    return !shared->is_proved &&
           (is_own || (scope.compute && reduction_in(scope.compute, variable).variable));
}

/* Do the iterations all work in the same part of it, with no atomic statement or reduction? Some
 * compilers of OpenACC make that private unasked. */
static bool is_unlisted_scratch(DeviceScope scope, const SharedLoop *shared, const Symbol *variable,
                                const NodeVec *uses)
{
    const Analysis *analysis = scope.constructs->analysis;
    const Loop *loop = shared->loop;
    const bool is_pointer = variable->type->kind == TYPE_POINTER;
    if (shared->is_proved || !loop->body || (is_scalar_type(variable->type) && !is_pointer) ||
        (scope.compute && reduction_in(scope.compute, variable).variable) ||
        !is_used_as_scratch(analysis->arena, loop, variable))
        return false;
    FOR_EACH(const Node *const, use, *uses)
        if (reduction_round(scope.constructs, *use, loop->node).variable ||
            is_atomic(scope.constructs, *use) ||
            (use_gives_address(*use, is_pointer) &&
             find_encounters(analysis, loop->node).has_atomic))
            return false;
    return uses->count;
}

static bool share_variable(DeviceScope scope, SharedLoop *shared, const Symbol *variable)
{
    const AccConstruct *construct = shared->construct;
    const Loop *loop = shared->loop;
    Arena *arena = scope.constructs->analysis->arena;
    if (construct && acc_binds(construct, variable)) {
        const AccVariable *entry = acc_listed(construct->directive, ACC_PRIVATE, variable);
        if (!entry || !acc_is_indirect(entry))
            VEC_PUSH(arena, shared->privates, variable);
        return true;
    }
    if (variable == loop->header.index) {
        VEC_PUSH(arena, shared->privates, variable);
        return !is_wanted_after(scope, variable, loop);
    }
    const NodeVec uses = free_uses(scope.constructs, loop->node, variable);
    const AccReduction reduction = reduction_of_all_uses(scope.constructs, loop->node, variable);
    if (reduction.variable)
        return add_reduction(scope, shared, reduction);
    if (uses.count && is_proved_private(loop, variable)) {
        VEC_PUSH(arena, shared->privates, variable);
        return true;
    }
    if (is_unlisted_scratch(scope, shared, variable, &uses)) {
        shared->needs_one_thread = true;
        return variable->type->kind == TYPE_POINTER
                   ? scope.compute && gang_section(scope.compute, variable)
                   : is_gang_private(scope, variable);
    }
    if (is_scalar_type(variable->type) || variable->type->kind == TYPE_COMPLEX)
        return share_scalar(scope, shared, variable, &uses);
    /* An array that is reduced here and there, or over the gangs, is safe only in one thread. */
    bool is_reduced = scope.compute && reduction_in(scope.compute, variable).variable;
    FOR_EACH(const Node *const, use, uses)
        if (reduction_round(scope.constructs, *use, loop->node).variable) {
            is_reduced = true;
            if (!is_gang_private(scope, variable))
                return false;
        }
    shared->needs_one_thread |= is_reduced && uses_change(&uses);
    return true;
}

/* An address that is taken outside the loop may be written through inside. */
static bool may_write_gang_memory(DeviceScope scope, const Loop *loop, const Node *node)
{
    FOR_EACH_CHILD(child, node)
        if (may_write_gang_memory(scope, loop, child))
            return true;
    const Symbol *variable = node->kind == NODE_IDENTIFIER ? variable_of(node) : NULL;
    const AccConstruct *construct = acc_construct_of(scope.constructs, loop);
    if (!variable || is_declared_in(variable, loop->node->tokens) ||
        (construct && acc_binds(construct, variable)) || !is_gang_private(scope, variable))
        return false;
    const bool is_inside = lies_in(node, loop->node);
    if (scope.compute && gang_section(scope.compute, variable))
        return use_changes_contents(node) && (is_inside || !use_follows(node));
    return is_inside && !is_scalar_type(variable->type) ? use_changes_contents(node)
                                                        : gives_address(node, false);
}

static const char *find_obstacle(DeviceScope scope, SharedLoop *shared)
{
    const Analysis *analysis = scope.constructs->analysis;
    const Loop *loop = shared->loop;
    const AccConstruct *construct = shared->construct;
    if (construct && acc_clause(construct->directive, ACC_SEQ))
        return "its directive says 'seq'";
    if (scope.compute && acc_is(scope.compute->directive, ON_SERIAL))
        return "it lies in a 'serial' construct";
    if (!construct && !(scope.compute && acc_is(scope.compute->directive, ON_KERNELS)))
        return "it has no 'loop' directive";
    const char *refusal = construct && construct->is_independent
                              ? refute_claim(scope.constructs, construct, loop)
                              : accept_proof(scope, shared);
    if (refusal)
        return refusal;
    if (!is_canonical(analysis, loop, loop) || has_open_jumps(loop->node))
        return "OpenMP does not take its header or its jumps";
    if (!unit_editable(analysis->unit, loop->node->tokens, &(Span){0}))
        return "it begins or ends within a macro";
    const Node *ordered = find_encounters(analysis, loop->node).ordered_call;
    if (ordered)
        return format_string(analysis->arena, "it calls '%s', which %s", library_name(ordered),
                             library_obstacle(ordered));
    if (find_locked_atomic(scope.constructs, scope.statement) && calls_atomic(analysis, loop->node))
        return "its region has an atomic statement that needs a lock, which its callees do not "
               "take";
    shared->depth = collapsible_depth(scope.constructs, shared);
    const Symbols variables = acc_outer_variables(analysis, loop->node);
    FOR_EACH(const Symbol *const, variable, variables)
        if (!share_variable(scope, shared, *variable))
            return format_string(analysis->arena, "a device's threads cannot share '%s'",
                                 (*variable)->name->text);
    shared->writes_gang_memory =
        !shared->is_proved && may_write_gang_memory(scope, loop, scope.statement);
    return NULL;
}

SharedLoop *examine_loop(DeviceScope scope, const Loop *loop)
{
    SharedLoop *shared = ARENA_NEW(scope.constructs->analysis->arena, SharedLoop);
    *shared = (SharedLoop){loop, acc_construct_of(scope.constructs, loop), .depth = 1};
    shared->why_in_turn = find_obstacle(scope, shared);
    return shared;
}
