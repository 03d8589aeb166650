#include "emitter/openacc/host.h"

#include "analysis/expression.h"
#include "analysis/openacc/changes.h"
#include "analysis/scalars/reduction.h"
#include "emitter/openacc/shadows.h"
#include "emitter/text/directive.h"
#include "emitter/text/formula.h"
#include "emitter/text/lines.h"
#include "lexer/marks.h"
#include "transform/openacc/directed.h"

#include <string.h>

/* Directed loops */

static Reduction reduction_named(const char *spelling)
{
    Reduction reduction = REDUCE_SUM;
    while (strcmp(reduction_operator(reduction), spelling) != 0)
        reduction++;
    return reduction;
}

static void add_list(Text *out, const char *clause, const Symbols *variables)
{
    StringVec names = {0};
    FOR_EACH(const Symbol *const, variable, *variables)
        VEC_PUSH(out->arena, names, (*variable)->name->text);
    if (names.count)
        text_format(out, " %s(%s)", clause, join_strings(out->arena, &names, ", "));
}

static const char *write_test(Arena *arena, const Directed *directed)
{
    const AccClause *condition = directed->condition;
    StringVec tests = {0};
    if (condition && condition->kind == ACC_IF)
        VEC_PUSH(arena, tests, format_string(arena, "(%s)", condition->values.items[0].text));
    const AccClause *self = acc_clause(directed->construct->compute->directive, ACC_SELF);
    if (self)
        VEC_PUSH(
            arena, tests,
            format_string(arena, "!(%s)", self->values.count ? self->values.items[0].text : "1"));
    if (directed->threshold.factors.count)
        VEC_PUSH(arena, tests, write_threshold(arena, &directed->threshold));
    return join_strings(arena, &tests, " && ");
}

static void add_team_clauses(Lowering *lowering, Text *out, const Directed *directed)
{
    const TeamKind team = directed->team;
    if (team == TEAM_NODES || team == TEAM_CORES)
        text_format(out, " num_threads(%s_%s())",
                    prologue_template(&lowering->prologue, "numa", "c2omp_numa", (Hole[]){{0}}),
                    team == TEAM_NODES ? "gangs" : "workers");
    if (team != TEAM_ALL)
        text_format(out, " proc_bind(%s)", team == TEAM_CORES ? "close" : "spread");
    text_format(out, " %s", write_schedule(out->arena, directed->schedule));
    const char *test = write_test(out->arena, directed);
    if (*test)
        text_format(out, " if(%s%s)", directed->uses_lanes ? "parallel: " : "", test);
}

static void write_directed(Lowering *lowering, const Directed *directed)
{
    static const char *const places[] = {[TEAM_NONE] = "in SIMD lanes",
                                         [TEAM_ALL] = "on threads",
                                         [TEAM_NODES] = "on one thread for each NUMA node",
                                         [TEAM_CORES] = "on the cores of a NUMA node",
                                         [TEAM_SPREAD] =
                                             "on threads that are spread over the NUMA nodes"};
    Text text = text_new(lowering->arena);
    text_format(&text, MARK_PREFIX "%s, as directed */\n#pragma omp%s%s", places[directed->team],
                directed->team == TEAM_NONE ? "" : " parallel for",
                directed->uses_lanes ? " simd" : "");
    add_list(&text, "private", &directed->privates);
    add_list(&text, "firstprivate", &directed->firstprivates);
    FOR_EACH(const DirectedReduction, each, directed->reductions)
        text_format(&text, " reduction(%s:%s)",
                    prologue_reduction(&lowering->prologue, reduction_named(each->clause->modifier),
                                       innermost_element(each->entry->type)),
                    each->entry->text);
    if (directed->team != TEAM_NONE)
        add_team_clauses(lowering, &text, directed);
    wrap_statement(lowering, directed->construct, directed->loop->node, text.bytes, "");
    if (directed->team != TEAM_NONE)
        answer_for_nest(lowering, directed->loop, "threads", places[directed->team]);
}

/* Atomic statements */

static bool has_threads_of_its_own(const Analysis *analysis)
{
    FOR_EACH(Analysis *const, file, analysis->world->files)
        FOR_EACH(const Token, token, (*file)->unit->input->tokens)
            if (token->kind == TOKEN_PRAGMA && starts_with(token->text->text, "omp") &&
                !(token->flags & TOKEN_GENERATED))
                return true;
    return analysis->hazards.thread_start;
}

/* Elsewhere it is a plain statement, and a proof must allow for it as for any other. */
static bool may_run_at_once(const DirectedLoops *directed, const AccConstruct *atomic)
{
    FOR_EACH(const Directed, each, directed->chosen)
        if (lies_in(atomic->statement, each->loop->node))
            return true;
    return !atomic->compute;
}

/* Other directives */

/* There is one device, so only the default queue is state that a program can look at. */
static const char *write_setting(Arena *arena, const AccDirective *directive)
{
    const AccClause *queue = acc_clause(directive, ACC_DEFAULT_ASYNC),
                    *condition = acc_clause(directive, ACC_IF);
    if (!queue)
        return NULL;
    const char *call =
        format_string(arena, "acc_set_default_async(%s);", queue->values.items[0].text);
    return condition ? format_string(arena, "if (%s) { %s }", condition->values.items[0].text, call)
                     : call;
}

static void explain_unclaimed(Lowering *lowering, const AccConstruct *construct,
                              const char *refusal)
{
    const char *why = refusal ? refusal : construct->why_no_claim;
    FOR_EACH(Loop *const, loop, construct->loops)
        if (why)
            answer_for(lowering, *loop)->remark = format_string(
                lowering->arena, "its OpenACC directive is not enough, since %s", why);
}

void lower_for_host(Lowering *lowering)
{
    const AccConstructs *constructs = lowering->constructs;
    const DirectedLoops directed =
        choose_directed(constructs, lowering->options.min_work, lowering->options.spreads_gangs);
    const bool is_threaded = has_threads_of_its_own(lowering->analysis);
    FOR_EACH(AccConstruct *const, each, constructs->all) {
        const AccConstruct *construct = *each;
        replace_directive(lowering, construct,
                          write_setting(lowering->arena, construct->directive));
        write_shadows(lowering, construct);
        explain_unclaimed(lowering, construct, map_get(&directed.refusals, construct));
        if (acc_is(construct->directive, ON_ATOMIC) &&
            (is_threaded || may_run_at_once(&directed, construct)))
            wrap_statement(lowering, construct, construct->statement,
                           format_string(lowering->arena, "#pragma omp %s",
                                         atomic_directive(lowering, construct)),
                           "");
    }
    FOR_EACH(const Directed, each, directed.chosen)
        write_directed(lowering, each);
}
