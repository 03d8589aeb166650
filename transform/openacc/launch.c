#include "transform/openacc/launch.h"

#include "analysis/expression.h"
#include "analysis/library.h"
#include "analysis/scalars/flow.h"
#include "ast/fold.h"
#include "transform/simd/simd.h"

#include <string.h>

/* A loop that names no level gets no threads if it is known to be shorter than this. */
enum { FEWEST_THREADS = 16 };

static Arena *arena_of(const Launch *launch)
{
    return launch->scope.constructs->analysis->arena;
}

static void collect_loops(Launch *launch, const Node *node)
{
    const AccConstructs *constructs = launch->scope.constructs;
    FOR_EACH(AccConstruct *const, each, constructs->all)
        if (!launch->scope.compute && (*each)->compute && (*each)->statement == node)
            return;
    const Loop *loop = analysis_loop(constructs->analysis, node);
    const AccConstruct *construct = loop ? acc_construct_of(constructs, loop) : NULL;
    if (loop && (!construct || construct->loops.items[0] == loop))
        VEC_PUSH(arena_of(launch), launch->loops, examine_loop(launch->scope, loop));
    FOR_EACH_CHILD(child, node)
        collect_loops(launch, child);
}

static Launch *new_launch(DeviceScope scope)
{
    Launch *launch = ARENA_NEW(scope.constructs->analysis->arena, Launch);
    launch->scope = scope;
    collect_loops(launch, scope.statement);
    return launch;
}

static bool says(const SharedLoop *shared, AccClauseKind level)
{
    return shared->construct && acc_clause(shared->construct->directive, level);
}

static bool is_within_gang(const SharedLoop *shared)
{
    return says(shared, ACC_WORKER) || says(shared, ACC_VECTOR);
}

static bool encloses(const SharedLoop *outer, const SharedLoop *inner)
{
    return outer != inner && lies_in(inner->loop->node, outer->loop->node);
}

/* The levels that the loops round this one have taken. */
static SharedLoop levels_round(const Launch *launch, const SharedLoop *shared)
{
    SharedLoop taken = {0};
    FOR_EACH(SharedLoop *const, outer, launch->loops)
        if (encloses(*outer, shared)) {
            taken.has_gangs |= (*outer)->has_gangs;
            taken.has_threads |= (*outer)->has_threads;
        }
    return taken;
}

/* Gangs */

static bool is_whole_statement(const Launch *launch, const SharedLoop *shared)
{
    for (const Node *node = shared->loop->node; node != launch->scope.statement;
         node = node->parent) {
        if (node->parent->kind != NODE_BLOCK && node->parent->kind != NODE_PREFIXED)
            return false;
        FOR_EACH_CHILD(sibling, node->parent)
            if (sibling != node && sibling->kind != NODE_PRAGMA)
                return false;
    }
    return true;
}

/* Would OpenACC give each of its iterations to just one gang? */
static bool is_gang_loop(const Launch *launch, const SharedLoop *shared)
{
    const AccConstruct *compute = launch->scope.compute;
    if (acc_is(compute->directive, ON_KERNELS))
        return !shared->why_in_turn && is_whole_statement(launch, shared);
    if (says(shared, ACC_GANG))
        return true;
    if (!shared->construct || says(shared, ACC_SEQ) ||
        (shared->why_in_turn && says(shared, ACC_AUTO)))
        return false;
    if (is_within_gang(shared)) /* one gang would do the same as any number that share it */
        return !launch->count && is_whole_statement(launch, shared);
    FOR_EACH(SharedLoop *const, other, launch->loops)
        if ((encloses(shared, *other) && says(*other, ACC_GANG)) ||
            (encloses(*other, shared) && is_within_gang(*other)))
            return false;
    return true;
}

static bool is_in_gang_memory(const Launch *launch, const Node *place)
{
    place = node_strip(place);
    if (place->kind == NODE_MEMBER && place->op == TOKEN_DOT)
        return is_in_gang_memory(launch, place->member.base);
    if (place->kind == NODE_INDEX && node_strip(place->index.base)->type->kind == TYPE_ARRAY)
        return is_in_gang_memory(launch, place->index.base);
    const Symbol *variable = variable_of(place);
    return variable &&
           (is_gang_private(launch->scope, variable) ||
            !free_uses(launch->scope.constructs, launch->scope.statement, variable).count);
}

static bool has_gang_loops(const AccConstructs *constructs, const Symbol *function)
{
    FOR_EACH(AccConstruct *const, each, constructs->all) {
        const AccConstruct *construct = *each;
        const bool is_its_own =
            construct->routine == function ||
            (construct->function && construct->function == function->definition);
        if (is_its_own && acc_clause(construct->directive, ACC_GANG))
            return true;
    }
    return false;
}

typedef struct {
    bool is_visible;      /* it would show how many gangs there are */
    bool calls_gang_loop; /* which a function cannot share among teams */
} Redundancy;

/* Of the code that every gang runs. */
static void find_redundancy(const Launch *launch, const Node *node, Redundancy *found)
{
    FOR_EACH(SharedLoop *const, shared, launch->loops)
        if ((*shared)->has_gangs && (*shared)->loop->node == node)
            return;
    const Node *changed = modified_operand(node);
    const bool is_call =
        node->kind == NODE_CALL && call_kind(node) != CALL_CHEAP && call_kind(node) != CALL_MATH;
    found->is_visible |=
        is_call || node->kind == NODE_ASM || (changed && !is_in_gang_memory(launch, changed));
    found->calls_gang_loop |=
        is_call && callee_of(node) && has_gang_loops(launch->scope.constructs, callee_of(node));
    FOR_EACH(AccConstruct *const, each, launch->scope.constructs->all)
        found->is_visible |= (*each)->pragma == node && acc_is((*each)->directive, ON_ATOMIC);
    FOR_EACH_CHILD(child, node)
        find_redundancy(launch, child, found);
}

static void add_gang_reduction(Launch *launch, AccReduction reduction)
{
    FOR_EACH(const AccReduction, old, launch->reductions)
        if (old->variable == reduction.variable)
            return;
    VEC_PUSH(arena_of(launch), launch->reductions, reduction);
}

/* Gives false if one of them can be made only by a single gang, straight into the variable. */
static bool add_own_reductions(Launch *launch)
{
    const AccConstruct *compute = launch->scope.compute;
    bool are_all_added = true;
    FOR_EACH(const AccClause, clause, compute->directive->clauses)
        FOR_EACH(const AccVariable, entry, clause->variables)
            if (clause->kind == ACC_REDUCTION && !compute->loops.count) {
                are_all_added &= is_reducible(entry);
                if (is_reducible(entry))
                    add_gang_reduction(launch, reduction_in(compute, entry->symbol));
            }
    return are_all_added;
}

/* Of the variables that the gangs share. One gang needs none, and that is all that runs a `gang`
 * loop if they are counted. */
static void add_loops_reductions(Launch *launch)
{
    FOR_EACH(SharedLoop *const, shared, launch->loops)
        FOR_EACH(const AccReduction, reduction, (*shared)->reductions)
            if ((*shared)->has_gangs == (launch->gangs == GANGS_TEAMS) &&
                !levels_round(launch, *shared).has_gangs && !(*shared)->needs_one_gang &&
                !is_gang_private(launch->scope, reduction->variable) &&
                free_uses(launch->scope.constructs, launch->scope.statement, reduction->variable)
                    .count)
                add_gang_reduction(launch, *reduction);
}

const AccValue *static_chunk(const SharedLoop *shared)
{
    const AccClause *gang =
        shared->construct ? acc_clause(shared->construct->directive, ACC_GANG) : NULL;
    for (size_t i = 0; gang && i < gang->values.count; i++) {
        const AccValue *size = &gang->values.items[i];
        if (size->modifier && strcmp(size->modifier, "static") == 0 && size->node)
            return size;
    }
    return NULL;
}

/* Has the program said which gang runs each iteration, and might it be able to tell? */
static bool must_be_dealt(const Launch *launch, const SharedLoop *shared)
{
    const Symbols variables =
        acc_outer_variables(launch->scope.constructs->analysis, shared->loop->node);
    FOR_EACH(const Symbol *const, variable, variables) {
        const NodeVec uses = free_uses(launch->scope.constructs, shared->loop->node, *variable);
        if (is_gang_private(launch->scope, *variable) && uses_change(&uses) &&
            (shared->why_in_turn || !symbols_have(&shared->privates, *variable)))
            return shared->has_gangs && static_chunk(shared) && !shared->reductions.count;
    }
    return false;
}

static void choose_gangs(Launch *launch)
{
    const AccConstruct *compute = launch->scope.compute;
    launch->count = acc_clause(compute->directive, ACC_NUM_GANGS);
    bool needs_one = !add_own_reductions(launch) || acc_is(compute->directive, ON_SERIAL) ||
                     find_locked_atomic(launch->scope.constructs, launch->scope.statement);
    bool has_gang_loop = false, has_loop_for_one = false, has_dealt_loop = false;
    FOR_EACH(SharedLoop *const, each, launch->loops) {
        SharedLoop *shared = *each;
        shared->has_gangs = !levels_round(launch, shared).has_gangs && is_gang_loop(launch, shared);
        has_gang_loop |= shared->has_gangs;
        has_dealt_loop |= must_be_dealt(launch, shared);
        has_loop_for_one |= shared->has_gangs && (shared->why_in_turn || shared->needs_one_gang);
    }
    Redundancy redundancy = {0};
    find_redundancy(launch, launch->scope.statement, &redundancy);
    const bool is_counted = launch->count && (redundancy.is_visible || has_dealt_loop) &&
                            !redundancy.calls_gang_loop && !needs_one &&
                            acc_is(compute->directive, ON_PARALLEL);
    needs_one |= has_loop_for_one || !has_gang_loop || redundancy.is_visible;
    if (is_counted) {
        launch->gangs = GANGS_COUNTED;
        FOR_EACH(SharedLoop *const, shared, launch->loops)
            (*shared)->is_dealt = must_be_dealt(launch, *shared);
        add_loops_reductions(launch);
    } else if (needs_one) {
        launch->gangs = launch->reductions.count ? GANGS_COUNTED : GANGS_ONE;
        launch->count = NULL;
        FOR_EACH(SharedLoop *const, shared, launch->loops)
            (*shared)->has_gangs = false;
    } else {
        launch->gangs = GANGS_TEAMS;
        add_loops_reductions(launch);
    }
}

/* Threads and lanes */

static bool is_short(const SharedLoop *shared)
{
    const Header *header = &shared->loop->header;
    int64_t start = 0, bound = 0;
    return shared->depth == 1 && fold_integer(header->start, &start) &&
           fold_integer(header->bound, &bound) && start >= 0 && bound >= 0 &&
           bound - start < FEWEST_THREADS && start - bound < FEWEST_THREADS;
}

static bool could_have_threads(const SharedLoop *shared)
{
    return !shared->why_in_turn && !shared->needs_one_thread;
}

static bool gets_threads(const Launch *launch, const SharedLoop *shared, SharedLoop taken)
{
    if (taken.has_threads || !could_have_threads(shared) || shared->is_dealt)
        return false;
    if (is_within_gang(shared))
        return true;
    if (!taken.has_gangs && shared->writes_gang_memory)
        return false;
    /* A loop with gangs leaves the threads to one inside it. */
    const bool has_teams = shared->has_gangs && launch->gangs == GANGS_TEAMS;
    FOR_EACH(SharedLoop *const, inner, launch->loops)
        if (encloses(shared, *inner) && could_have_threads(*inner) &&
            (is_within_gang(*inner) || ((has_teams || is_short(shared)) && !is_short(*inner))))
            return false;
    return true;
}

static bool suits_lanes(const Node *node)
{
    FOR_EACH_CHILD(child, node)
        if (!suits_lanes(child))
            return false;
    return node->kind != NODE_PRAGMA && !node_is_loop(node) &&
           (node->kind != NODE_CALL || call_kind(node) == CALL_CHEAP ||
            call_kind(node) == CALL_MATH);
}

static bool gets_lanes(const SharedLoop *shared, SharedLoop taken)
{
    if (!says(shared, ACC_VECTOR) || !could_have_threads(shared) || shared->last_values.count ||
        !(shared->has_threads || taken.has_threads))
        return false;
    FOR_EACH(const AccReduction, reduction, shared->reductions)
        if (!type_is_real(reduction->variable->type) ||
            (shared->has_threads && may_lose_lanes(shared->loop, &(SharedScalars){0})))
            return false;
    FOR_EACH(const AccClause, clause, shared->construct->directive->clauses)
        FOR_EACH(const AccVariable, entry, clause->variables)
            if (clause->kind == ACC_PRIVATE && entry->steps.count)
                return false;
    return suits_lanes(loop_statement(shared->construct->loops.items[shared->depth - 1]));
}

static void choose_threads(Launch *launch)
{
    FOR_EACH(SharedLoop *const, each, launch->loops) {
        SharedLoop *shared = *each;
        const SharedLoop taken = levels_round(launch, shared);
        shared->has_threads = gets_threads(launch, shared, taken);
        shared->has_lanes = gets_lanes(shared, taken);
        if (shared->guard && is_shared_out(shared))
            launch->guard = shared->guard;
    }
}

static Launch *plan_launch(DeviceScope scope)
{
    Launch *launch = new_launch(scope);
    choose_gangs(launch);
    choose_threads(launch);
    return launch;
}

Launch *plan_function(const AccConstructs *constructs, const Node *function)
{
    Launch *launch = new_launch((DeviceScope){constructs, NULL, function->function.body});
    choose_threads(launch);
    return launch;
}

Launch *launch_in_turn(const Launch *launch)
{
    return new_launch(launch->scope);
}

/* Kernels */

/* Could one of its loops have gangs, as a launch of its own? */
static bool holds_parallel_loop(DeviceScope scope, const Node *node)
{
    const Loop *loop = analysis_loop(scope.constructs->analysis, node);
    scope.statement = node;
    if (loop && !examine_loop(scope, loop)->why_in_turn)
        return true;
    FOR_EACH_CHILD(child, node)
        if (holds_parallel_loop(scope, child))
            return true;
    return false;
}

static bool has_clauses_for_data(const AccConstruct *construct)
{
    return construct &&
           (construct->loops.count > 1 || acc_clause(construct->directive, ACC_PRIVATE));
}

static bool is_loop_directive(const AccConstructs *constructs, const Node *node)
{
    FOR_EACH(AccConstruct *const, each, constructs->all)
        if ((*each)->pragma == node)
            return acc_is((*each)->directive, ON_LOOP | ON_CACHE);
    return false;
}

static bool split(DeviceScope scope, Launches *launches);

/* Lets the host run the statement's own part, if it can. */
static bool split_parts(DeviceScope scope, Launches *launches)
{
    const Node *statement = scope.statement;
    const Loop *loop = analysis_loop(scope.constructs->analysis, statement);
    if (loop ? !examine_loop(scope, loop)->why_in_turn ||
                   has_clauses_for_data(acc_construct_of(scope.constructs, loop))
             : statement->kind != NODE_BLOCK && statement->kind != NODE_PREFIXED &&
                   statement->kind != NODE_IF)
        return false;
    FOR_EACH_CHILD(child, statement) {
        const bool is_head = node_is_expression(child) || (loop && child != loop_statement(loop));
        if (is_host_code(scope.constructs, scope.compute, child) ||
            is_loop_directive(scope.constructs, child))
            continue;
        if (is_head || child->kind == NODE_DECLARATION || child->kind == NODE_PRAGMA ||
            !split((DeviceScope){scope.constructs, scope.compute, child}, launches))
            return false;
    }
    return true;
}

/* A launch has its own copy of each pointer. */
static bool hands_on_pointer(DeviceScope scope)
{
    const Analysis *analysis = scope.constructs->analysis;
    const Loop *loop = analysis_loop(analysis, scope.statement);
    const Symbols variables = acc_outer_variables(analysis, scope.statement);
    FOR_EACH(const Symbol *const, variable, variables) {
        const NodeVec uses = free_uses(scope.constructs, scope.statement, *variable);
        if ((*variable)->type->kind == TYPE_POINTER && uses_change(&uses) &&
            (!loop || is_live_after(analysis, *variable, loop)))
            return true;
    }
    return false;
}

static bool split(DeviceScope scope, Launches *launches)
{
    const Analysis *analysis = scope.constructs->analysis;
    const size_t count = launches->count;
    if (holds_parallel_loop(scope, scope.statement) && !holds_kind(scope.statement, NODE_LABEL) &&
        split_parts(scope, launches))
        return true;
    launches->count = count;
    if (scope.statement != scope.compute->statement &&
        (has_open_jumps(scope.statement) || hands_on_pointer(scope) ||
         !unit_editable(analysis->unit, scope.statement->tokens, &(Span){0})))
        return false;
    VEC_PUSH(analysis->arena, *launches, plan_launch(scope));
    return true;
}

Launches plan_launches(const AccConstructs *constructs, const AccConstruct *compute)
{
    const DeviceScope scope = {constructs, compute, compute->statement};
    Launches launches = {0};
    if (acc_is(compute->directive, ON_KERNELS))
        split(scope, &launches);
    else
        VEC_PUSH(constructs->analysis->arena, launches, plan_launch(scope));
    return launches;
}
