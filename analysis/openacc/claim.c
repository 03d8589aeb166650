#include "analysis/openacc/claim.h"

#include "analysis/expression.h"
#include "analysis/library.h"
#include "analysis/memory/conflicts.h"
#include "analysis/openacc/attributes.h"
#include "analysis/openacc/changes.h"
#include "analysis/openacc/privacy.h"
#include "analysis/scalars/flow.h"

typedef struct {
    const World *world;
    Encounters found;
    Map seen;
    FunctionVec pending;
} Search;

/* Which iteration gets to abort the program does not matter. */
static bool is_ordered(const Node *call)
{
    const char *name = library_name(call);
    return library_obstacle(call) && !is_one_of(name, "abort trap") &&
           !starts_with(name, "__assert");
}

static void search_code(Search *search, const Node *node)
{
    const Call *call = node->kind == NODE_CALL ? call_at(search->world, node) : NULL;
    if (node->kind == NODE_PRAGMA &&
        (starts_with(node->name->text, "acc atomic") || starts_with(node->name->text, "omp")))
        search->found.has_atomic = true;
    if (call && !call->targets.count && is_ordered(node))
        search->found.ordered_call = node;
    for (size_t i = 0; call && i < call->targets.count; i++) {
        const Function *target = call->targets.items[i];
        if (!map_get(&search->seen, target))
            VEC_PUSH(search->world->arena, search->pending, target);
        map_set(search->world->arena, &search->seen, target, target);
    }
    FOR_EACH_CHILD(child, node)
        search_code(search, child);
}

Encounters find_encounters(const Analysis *analysis, const Node *code)
{
    Search search = {.world = analysis->world};
    search_code(&search, code);
    while (search.pending.count)
        search_code(&search, search.pending.items[--search.pending.count]->node);
    return search.found;
}

const AccClause *condition_over(const AccConstruct *directed)
{
    const AccDirective *compute = directed->compute ? directed->compute->directive : NULL;
    const AccClause *condition = compute ? acc_clause(compute, ACC_IF) : NULL;
    return condition || !compute ? condition : acc_clause(compute, ACC_SELF);
}

/* One that the proof would see as accesses to memory, here or in a loop further in. */
static const AccVariable *find_memory_reduction(const AccConstructs *constructs,
                                                const AccConstruct *directed)
{
    const Node *loop = directed->statement;
    FOR_EACH(AccConstruct *const, each, constructs->all) {
        if (!acc_governs(directed, (*each)->pragma) && !acc_governs(*each, loop))
            continue;
        FOR_EACH(const AccClause, clause, (*each)->directive->clauses)
            FOR_EACH(const AccVariable, entry, clause->variables)
                if (clause->kind == ACC_REDUCTION &&
                    is_kept_in_memory(constructs->analysis, entry->symbol, entry, loop) &&
                    uses_in(constructs->analysis, entry->symbol, loop).count &&
                    !is_declared_in(entry->symbol, loop->tokens) &&
                    !iteration_memory(constructs, directed, entry->symbol))
                    return entry;
    }
    return NULL;
}

static const char *why_no_claim(const AccConstructs *constructs, const AccConstruct *directed)
{
    Arena *arena = constructs->analysis->arena;
    const Encounters encounters = find_encounters(constructs->analysis, directed->statement);
    const AccVariable *reduced = find_memory_reduction(constructs, directed);
    if (encounters.ordered_call)
        return format_string(arena, "it calls '%s', which %s",
                             library_name(encounters.ordered_call),
                             library_obstacle(encounters.ordered_call));
    if (encounters.has_atomic)
        return "its iterations meet in an atomic statement";
    if (reduced)
        return format_string(arena, "its iterations meet in the reduction of '%s'", reduced->text);
    if (condition_over(directed))
        return format_string(arena, "that holds only as its '%s' clause says",
                             condition_over(directed)->name);
    return why_gangs_would_meet(constructs, directed, NULL);
}

/* Of independence, or else that a variable is each iteration's own. */
static void add_claim(const AccConstructs *constructs, const AccConstruct *directed, Loop *loop,
                      const Symbol *own)
{
    Arena *arena = constructs->analysis->arena;
    Assertion *claim = ARENA_NEW(arena, Assertion);
    *claim = (Assertion){ASSERT_INDEPENDENT, "acc independent", directed->directive->span,
                         .is_claim = true};
    if (own) {
        claim->kind = ASSERT_PRIVATE;
        claim->text = format_string(arena, "acc private(%s)", own->name->text);
        VEC_PUSH(arena, claim->operands, own->name->text);
        if (iteration_memory(constructs, directed, own))
            VEC_PUSH(arena, claim->symbols, own);
    }
    VEC_PUSH(arena, loop->assertions, claim);
}

bool is_lasting_claim(const Assertion *assertion)
{
    return assertion->is_claim && !assertion->symbols.count;
}

/* To say that a pointer is private would be to say so of what it points to. */
static bool is_said_private(const AccConstructs *constructs, const AccConstruct *directed,
                            const Symbol *variable)
{
    const AccVariable *entry = iteration_memory(constructs, directed, variable);
    if (variable->type->kind == TYPE_POINTER)
        return entry && entry->steps.count;
    return entry || (count_writes(constructs->analysis, variable, directed->statement->tokens) &&
                     is_iteration_scalar(constructs, directed, variable));
}

void state_claims(AccConstructs *constructs)
{
    const Analysis *analysis = constructs->analysis;
    FOR_EACH(AccConstruct *const, each, constructs->all) {
        AccConstruct *directed = *each;
        if (!directed->is_independent)
            continue;
        directed->why_no_claim = why_no_claim(constructs, directed);
        directed->is_claimed = !directed->why_no_claim;
        const Symbols variables = acc_outer_variables(analysis, directed->statement);
        FOR_EACH(Loop *const, loop, directed->loops) {
            if (directed->is_claimed)
                add_claim(constructs, directed, *loop, NULL);
            FOR_EACH(const Symbol *const, variable, variables)
                if (*variable != (*loop)->header.index && !condition_over(directed) &&
                    is_said_private(constructs, directed, *variable))
                    add_claim(constructs, directed, *loop, *variable);
        }
    }
}

bool is_atomic(const AccConstructs *constructs, const Node *node)
{
    FOR_EACH(AccConstruct *const, each, constructs->all)
        if (acc_is((*each)->directive, ON_ATOMIC) && acc_governs(*each, node))
            return true;
    return false;
}

static bool is_named_private_or_reduced(const AccConstructs *constructs,
                                        const AccConstruct *directed, const Symbol *variable)
{
    FOR_EACH(AccConstruct *const, each, constructs->all)
        if ((*each == directed || acc_governs(directed, (*each)->pragma)) &&
            acc_listed((*each)->directive, ACC_PRIVATE, variable))
            return true;
    return reduction_over(directed, variable);
}

static const Symbol *find_carried_scalar(const AccConstructs *constructs,
                                         const AccConstruct *directed, const Loop *loop)
{
    const Analysis *analysis = constructs->analysis;
    const Symbols variables = acc_outer_variables(analysis, loop->node);
    FOR_EACH(const Symbol *const, each, variables) {
        const Writes writes = writes_of(analysis, *each, loop_statement(loop)->tokens);
        if (!writes.count || *each == loop->header.index ||
            is_named_private_or_reduced(constructs, directed, *each) ||
            is_atomic(constructs, writes.items[0].node) || !find_stale_read(analysis, loop, *each))
            continue;
        if (updates_itself_in(analysis, *each, loop->node) ||
            is_always_assigned(analysis, *each, loop))
            return *each;
    }
    return NULL;
}

static bool has_certain_conflict(const AccConstructs *constructs, const AccConstruct *directed,
                                 const Proof *proof)
{
    const Access *write = proof->conflict[FIRST];
    if (!write || !is_certain_pair(write, proof->conflict[SECOND]))
        return false;
    const Base base = write->place->base;
    const Symbol *variable =
        base.object ? base.object : variable_of(base.pointer ? base.pointer->node : NULL);
    if (variable && is_named_private_or_reduced(constructs, directed, variable))
        return false;
    return directed->is_claimed || (!write->callee && !is_atomic(constructs, write->node) &&
                                    !find_memory_reduction(constructs, directed) &&
                                    !why_gangs_would_meet(constructs, directed, NULL));
}

const char *refute_claim(const AccConstructs *constructs, const AccConstruct *directed,
                         const Loop *loop)
{
    const Proof *proof = loop->proof;
    if (!directed->is_independent || is_parallel(proof) || proof->keeps_bits ||
        condition_over(directed))
        return NULL;
    if (has_certain_conflict(constructs, directed, proof))
        return proof->reason;
    const Symbol *carried = find_carried_scalar(constructs, directed, loop);
    return carried ? format_string(constructs->analysis->arena,
                                   "a value is carried from one iteration to the next in '%s'",
                                   carried->name->text)
                   : NULL;
}
