#include "transform/openacc/directed.h"

#include "analysis/assertions/trusted.h"
#include "analysis/expression.h"
#include "analysis/memory/conflicts.h"
#include "analysis/openacc/atomic.h"
#include "analysis/openacc/attributes.h"
#include "analysis/openacc/changes.h"
#include "analysis/openacc/claim.h"
#include "analysis/openacc/privacy.h"
#include "analysis/scalars/flow.h"
#include "lexer/openacc.h"
#include "transform/directives.h"
#include "transform/editable.h"
#include "transform/simd/simd.h"

typedef struct {
    const AccConstructs *constructs;
    const Analysis *analysis;
    int64_t min_work;
    bool spreads_gangs;
    Map team_of_construct; /* to its Directed; or, where the planner is in charge, to the chooser */
} Chooser;

/* Sharing */

static const char *add_reduction(const Chooser *chooser, Directed *directed,
                                 const AccClause *clause, const Symbol *variable)
{
    const AccVariable *entry = clause->variables.items;
    while (entry->symbol != variable)
        entry++;
    const Type *number = innermost_element(entry->type);
    bool is_spelt_alike = entry->steps.count <= 1 && type_is_real(number) &&
                          !(number->kind == TYPE_BOOL && is_one_of(clause->modifier, "+ *"));
    FOR_EACH(const AccStep, step, entry->steps)
        is_spelt_alike &= step->kind == STEP_SECTION;
    if (!is_spelt_alike || (number->kind == TYPE_FLOATING && is_one_of(clause->modifier, "&& ||")))
        return format_string(chooser->analysis->arena, "not every OpenMP compiler can reduce '%s'",
                             entry->text);
    if (number->kind == TYPE_FLOATING && is_one_of(clause->modifier, "+ *") &&
        !chooser->analysis->options.may_reorder_floats)
        return "--fp keeps its sums in order";
    VEC_PUSH(chooser->analysis->arena, directed->reductions, (DirectedReduction){clause, entry});
    return NULL;
}

static bool is_directed_index(const Chooser *chooser, const AccConstruct *outer,
                              const Symbol *variable)
{
    FOR_EACH(AccConstruct *const, each, chooser->constructs->all)
        FOR_EACH(Loop *const, loop, (*each)->loops)
            if ((*loop)->header.index == variable && lies_in((*loop)->node, outer->statement))
                return true;
    return false;
}

/* Do the directives alone keep the iterations from meeting in it? */
static bool is_named_by_clause(const Chooser *chooser, const AccConstruct *construct,
                               const Symbol *variable)
{
    return variable && (reduction_over(construct, variable) ||
                        iteration_memory(chooser->constructs, construct, variable) ||
                        is_private_further_in(chooser->constructs, construct, variable));
}

static const char *share_variable(const Chooser *chooser, Directed *directed,
                                  const Symbol *variable)
{
    const Analysis *analysis = chooser->analysis;
    const AccConstruct *construct = directed->construct;
    const Loop *loop = directed->loop;
    const AccClause *reduction = reduction_over(construct, variable);
    if (reduction)
        return add_reduction(chooser, directed, reduction, variable);
    if (construct->is_claimed && is_used_as_scratch(analysis->arena, loop, variable) &&
        !is_named_by_clause(chooser, construct, variable))
        return format_string(analysis->arena,
                             "all its iterations work in '%s', which no 'private' clause names",
                             variable->name->text);
    const Writes writes = writes_of(analysis, variable, loop->node->tokens);
    if (variable == loop->header.index ||
        count_atomic_writes(chooser->constructs, writes) == writes.count ||
        iteration_memory(chooser->constructs, construct, variable))
        return NULL;
    const bool is_stale = find_stale_read(analysis, loop, variable);
    const bool is_dead =
        !is_live_after(analysis, variable, loop) || is_directed_index(chooser, construct, variable);
    if (!is_iteration_scalar(chooser->constructs, construct, variable) &&
        (is_stale || !is_dead || is_kept_in_memory(analysis, variable, NULL, loop->node)))
        return format_string(analysis->arena, "'%s' is neither private nor a reduction",
                             variable->name->text);
    if (is_ever_macro(analysis->unit->input, variable->name))
        return format_string(analysis->arena, "'%s' is also a macro", variable->name->text);
    VEC_PUSH(analysis->arena, *(is_stale ? &directed->firstprivates : &directed->privates),
             variable);
    return NULL;
}

/* Legality */

static bool holds_openmp(const Analysis *analysis, const Node *function)
{
    const Token *tokens = analysis->unit->input->tokens.items;
    for (TokenIndex at = function->tokens.begin; at < function->tokens.end; at++)
        if (tokens[at].kind == TOKEN_PRAGMA && starts_with(tokens[at].text->text, "omp"))
            return true;
    return false;
}

static bool has_other_pragma(const Analysis *analysis, const Loop *loop)
{
    const Token *token = &analysis->unit->input->tokens.items[loop->keyword];
    while ((--token)->kind == TOKEN_PRAGMA)
        if (!is_openacc_pragma(token))
            return true;
    return has_hidden_pragma(analysis, loop->node);
}

static bool can_be_left(const Node *node)
{
    FOR_EACH_CHILD(child, node)
        if (can_be_left(child))
            return true;
    return node->kind == NODE_GOTO || node->kind == NODE_RETURN;
}

static bool has_plain_header(const Analysis *analysis, const Loop *loop)
{
    const Header *header = &loop->header;
    if (!header->index || !header->start || header->has_more_conditions || header->has_more_steps ||
        header->has_parentheses || header->relation == TOKEN_NOT_EQUAL ||
        !type_is_integer(header->bound->type) || loop->has_break || can_be_left(loop->node) ||
        (!loop->body->obstacle && loop->body->has_own_counter))
        return false;
    const Symbols operands = acc_outer_variables(analysis, loop->node->for_loop.condition);
    FOR_EACH(const Symbol *const, operand, operands)
        if (count_writes(analysis, *operand, loop_statement(loop)->tokens))
            return false;
    return !count_mentions(header->bound, header->index) &&
           !count_mentions(header->start, header->index);
}

static bool is_in_assert(const Unit *unit, TokenIndex token)
{
    const Position begin = unit->input->tokens.items[token].span.begin;
    const char *text = source_bytes(source_at(&unit->context->sources, begin), begin);
    return starts_with(text, "assert") && !is_word_byte(text[sizeof "assert" - 1]);
}

/* With or without its assert() calls, a loop needs the same clauses. */
static bool may_have_other_statements(const Analysis *analysis, const Loop *loop)
{
    FOR_EACH(const Function *const, callee, loop->body->callees)
        if (function_varies(*callee))
            return true;
    const Variations inside =
        variations_in(analysis->unit->input, loop->node->tokens.begin + 1, loop->node->tokens.end);
    FOR_EACH_VARIATION(variation, inside)
        if (variation->kind != VARIATION_MACRO || !is_in_assert(analysis->unit, variation->at))
            return true;
    return false;
}

static bool needs_unnamed_copies(const Chooser *chooser, const Directed *directed)
{
    const Proof *proof = directed->loop->proof;
    FOR_EACH(const Copy, copy, proof->copies) {
        const Base base = copy->place->base;
        if (!is_named_by_clause(chooser, directed->construct,
                                base.pointer ? variable_of(base.pointer->node) : base.object))
            return true;
    }
    return false;
}

static const char *why_no_directive(const Chooser *chooser, const Directed *directed)
{
    const Analysis *analysis = chooser->analysis;
    const AccConstruct *construct = directed->construct;
    const Loop *loop = directed->loop;
    const Encounters encounters = find_encounters(analysis, loop->node);
    Span bytes;
    if (encounters.ordered_call)
        return construct->why_no_claim;
    if (refute_claim(chooser->constructs, construct, loop))
        return "its iterations depend on each other";
    if (is_parallel(loop->proof) && needs_unnamed_copies(chooser, directed))
        return "its proof rests on copies that no clause names";
    if (find_assertion(loop, ASSERT_SERIAL, NULL))
        return "an assertion says so";
    if (!has_plain_header(analysis, loop))
        return "OpenMP does not take its header, or it can be left early";
    if (holds_openmp(analysis, loop->function) || has_other_pragma(analysis, loop))
        return "it has other pragmas around it";
    const Token *tokens = analysis->unit->input->tokens.items;
    if (!unit_editable(analysis->unit, loop->node->tokens, &bytes) ||
        tokens[loop->keyword].conditional != tokens[loop->node->tokens.end - 1].conditional)
        return "it begins or ends in the middle of a macro or an #if";
    if (may_have_other_statements(analysis, loop))
        return "another build gives it other statements";
    if (encounters.has_atomic && !analysis->options.may_reorder_floats &&
        (loop->body->obstacle || loop->body->float_operation))
        return "--fp keeps its sums in order";
    if (directed->condition && directed->team != TEAM_NONE &&
        construct->compute->statement != loop->node)
        return construct->why_no_claim;
    const char *refusal = why_function_is_fixed(analysis, loop->function);
    refusal = refusal ? refusal : why_no_threads_in(analysis, loop);
    return refusal ? refusal : why_no_loop_pragmas(analysis->unit);
}

/* Each thread stands for a gang, and gets its copy of the gang's arrays. */
static const char *copy_gang_memory(const Chooser *chooser, Directed *directed, Symbols *copied)
{
    const AccConstruct *construct = directed->construct;
    const char *refusal = why_gangs_would_meet(chooser->constructs, construct,
                                               directed->team == TEAM_NONE ? NULL : copied);
    FOR_EACH(const Symbol *const, variable, *copied) {
        const bool has_values =
            (*variable)->initializer ||
            acc_listed(construct->compute->directive, ACC_FIRSTPRIVATE, *variable) ||
            !lies_in(uses_in(chooser->analysis, *variable, construct->compute->statement).items[0],
                     construct->statement);
        VEC_PUSH(chooser->analysis->arena,
                 *(has_values ? &directed->firstprivates : &directed->privates), *variable);
    }
    return refusal;
}

static const char *prepare(const Chooser *chooser, Directed *directed)
{
    const Analysis *analysis = chooser->analysis;
    const Loop *loop = directed->loop;
    const char *refusal = why_no_directive(chooser, directed);
    Symbols copied = {0};
    refusal = refusal ? refusal : copy_gang_memory(chooser, directed, &copied);
    const Symbols variables = acc_outer_variables(analysis, loop->node);
    for (size_t i = 0; i < variables.count && !refusal; i++)
        if (!symbols_have(&copied, variables.items[i]))
            refusal = share_variable(chooser, directed, variables.items[i]);
    if (refusal || loop->body->obstacle)
        return refusal;
    directed->uses_lanes = acc_clause(directed->construct->directive, ACC_VECTOR) &&
                           is_parallel(loop->proof) && loop->height == 1 &&
                           loop->body->is_straight && !directed->firstprivates.count &&
                           !directed->condition;
    if (directed->team == TEAM_NONE)
        return directed->uses_lanes ? NULL : "it is not fit for SIMD";
    if (directed->reductions.count && may_lose_lanes(loop, &(SharedScalars){0}))
        directed->uses_lanes = false;
    Guard guard = guard_new(analysis->unit);
    const double min_work = (double)chooser->min_work;
    directed->schedule = choose_schedule(analysis->arena, loop->body->range, min_work);
    return find_threshold(loop->body->range, min_work, false, &guard, &directed->threshold)
               ? NULL
               : "it does too little work to be worth threads";
}

/* Choice */

static bool holds_worker_loop(const Chooser *chooser, const AccConstruct *gang)
{
    FOR_EACH(AccConstruct *const, each, chooser->constructs->all)
        if (acc_governs(gang, (*each)->pragma) && (*each)->is_independent &&
            acc_clause((*each)->directive, ACC_WORKER))
            return true;
    return false;
}

/* Of the nearest loop around it that has been settled, or NULL. */
static const void *settled_around(const Chooser *chooser, const AccConstruct *construct)
{
    const void *found = NULL;
    while (!found && (construct = acc_around(construct, ON_LOOP)))
        found = map_get(&chooser->team_of_construct, construct);
    return found;
}

static TeamKind team_for(const Chooser *chooser, const AccConstruct *construct,
                         const Directed *around)
{
    if (around)
        return around->team == TEAM_NODES && acc_clause(construct->directive, ACC_WORKER)
                   ? TEAM_CORES
                   : TEAM_NONE;
    if (!chooser->spreads_gangs || !construct->may_span_gangs)
        return TEAM_ALL;
    return holds_worker_loop(chooser, construct) ? TEAM_NODES : TEAM_SPREAD;
}

/* A `loop` outside any compute construct is left to the planner, since a directive in its function
 * would cost all callers their threads. */
static void choose(Chooser *chooser, const AccConstruct *construct, DirectedLoops *result)
{
    Arena *arena = chooser->analysis->arena;
    const void *around = settled_around(chooser, construct);
    if (!construct->loops.count || !construct->compute || around == chooser)
        return;
    const Loop *loop = construct->loops.items[0];
    Directed directed = {construct, loop, team_for(chooser, construct, around),
                         .condition = condition_over(construct)};
    const bool is_proved = is_parallel(loop->proof) && !around;
    if (construct->is_independent && (!is_proved || directed.team != TEAM_ALL)) {
        const char *refusal = prepare(chooser, &directed);
        if (!refusal) {
            VEC_PUSH(arena, result->chosen, directed);
            map_set(arena, &chooser->team_of_construct, construct,
                    arena_copy(arena, &directed, sizeof directed));
            return;
        }
        if (!is_proved && !around)
            map_set(arena, &result->refusals, construct, refusal);
    }
    if (is_proved)
        map_set(arena, &chooser->team_of_construct, construct, chooser);
}

DirectedLoops choose_directed(const AccConstructs *constructs, int64_t min_work, bool spreads_gangs)
{
    Chooser chooser = {constructs, constructs->analysis, min_work, .spreads_gangs = spreads_gangs};
    DirectedLoops result = {0};
    FOR_EACH(AccConstruct *const, construct, constructs->all)
        choose(&chooser, *construct, &result);
    return result;
}
