#include "analysis/copies/liveness.h"

#include "analysis/copies/coverage.h"
#include "analysis/expression.h"
#include "analysis/memory/alias.h"
#include "analysis/scalars/usage.h"
#include "analysis/settings.h"

enum { MAX_CALLER_DEPTH = 6, MAX_STEPS = 20000, MAX_USES = 2000 };

typedef struct {
    const Loop *loop;
    const Function *function; /* that holds it */
    const Symbol *variable;
    bool runs_once; /* in the variable's life, so it never sees what it left there itself */
    int steps;
} Question;

const BaseUse *find_leak(const Analysis *analysis, const Body *body, Base base)
{
    const World *world = analysis->world;
    FOR_EACH(const BaseUse, use, body->base_uses) {
        if (!use->is_leak)
            continue;
        if (use->base.kind == BASE_UNKNOWN
                ? targets_may_meet(world, targets_of_pointer(world, use->mention.node),
                                   targets_of_base(analysis, base))
                : base_key(use->base) == base_key(base))
            return use;
    }
    return NULL;
}

/* As in `(odd ? a : b)[j]`, where the account has lost track of which array is read. */
static bool is_read_another_way(const Analysis *file, const Body *body, Base base)
{
    const Targets *own = targets_of_base(file, base);
    FOR_EACH(const Access, access, body->accesses)
        if (!access->writes && !access->place->base.object &&
            !bases_never_alias(file, base, access->place->base) &&
            targets_may_meet(file->world, own, targets_of_access(file, access)))
            return true;
    return false;
}

/* Pointers that are made elsewhere are judged where they are made. */
static bool takes_address(const Body *body, const Symbol *variable)
{
    FOR_EACH(const BaseUse, use, body->base_uses)
        if (use->base.object == variable && variable_of(use->mention.node) &&
            gives_address(use->mention.node, false))
            return true;
    return false;
}

/* Outright: where a check fails, the original loop runs and may read what it has not written. */
static bool covers_outright(Analysis *file, const Body *body, const Symbol *variable)
{
    const Base base = {BASE_OBJECT, .object = variable};
    Guard guard = guard_new(file->unit);
    if (body->obstacle || body->premises.count || body->assertions.count ||
        find_leak(file, body, base) ||
        (takes_address(body, variable) && is_read_another_way(file, body, base)))
        return false;
    const Coverage coverage = find_coverage(file, body, body->range, base, &guard, false);
    return !coverage.is_incomplete && !coverage.uncovered.count && !guard.checks.count;
}

static bool covers(Analysis *file, Loop *loop, const Symbol *any_symbol)
{
    static const bool yes = true, no = false;
    const Symbol *own =
        any_symbol->storage == STORAGE_EXTERNAL ? symbol_in(file, any_symbol) : any_symbol;
    const Symbol *variable = own ? own : linked_symbol(file->world, any_symbol);
    if (!loop->body)
        loop->body = read_body(file, loop);
    if (!map_get(&loop->covered_variables, variable))
        map_set(file->arena, &loop->covered_variables, variable,
                covers_outright(file, loop->body, variable) ? &yes : &no);
    return *(const bool *)map_get(&loop->covered_variables, variable);
}

/* Might our loop run between a write and a read in an iteration of this one? */
static bool holds_ours(const Question *question, const Loop *loop)
{
    for (const Loop *around = question->loop->parent; around; around = around->parent)
        if (around == loop)
            return true;
    FOR_EACH(const Function *const, callee, loop->body->callees)
        if (*callee == question->function)
            return true;
    return false;
}

/* Does the node only ever run inside loops that cover the variable? */
static bool is_in_covering_loop(Question *question, Analysis *file, const Node *node, int depth)
{
    const TokenIndex at = node->tokens.begin;
    if (++question->steps > MAX_STEPS || depth > MAX_CALLER_DEPTH)
        return false;
    for (; node && node->kind != NODE_FUNCTION; node = node->parent) {
        /* `static int *p = w;` is no part of what an iteration does. */
        if (node->kind == NODE_INIT_DECLARATOR && node->symbol &&
            node->symbol->storage >= STORAGE_STATIC)
            return false;
        Loop *loop = node_is_loop(node) ? analysis_loop(file, node) : NULL;
        if (loop == question->loop && question->runs_once && at >= loop->body->tokens.begin)
            return true;
        /* Our edit stands only in the builds that see our loop as we do; others have no such #if.
         */
        if (loop && covers(file, loop, question->variable) && at >= loop->body->tokens.begin &&
            (loop == question->loop || !varies_between_builds(file, loop)))
            return !holds_ours(question, loop);
    }
    const Function *function = node ? function_at(file->world, node) : NULL;
    if (!function || function->has_unseen_callers || function->is_recursive ||
        question->variable->storage < STORAGE_STATIC)
        return false;
    FOR_EACH(const Call *const, call, function->callers)
        if (!is_in_covering_loop(question, (*call)->caller->file, (*call)->node, depth + 1))
            return false;
    return true;
}

/* `w[i].x = ...` or `sizeof w` */
static bool neither_reads_nor_points(const Node *use)
{
    for (const Node *user = consumer_of(use);; use = user, user = consumer_of(use)) {
        const bool is_part = (user->kind == NODE_MEMBER && user->op == TOKEN_DOT) ||
                             (user->kind == NODE_INDEX && use->type->kind == TYPE_ARRAY);
        if (!is_part)
            return user->kind == NODE_SIZEOF ||
                   (is_plain_assignment(user) && node_strip(user->assign.target) == use);
    }
}

static bool is_needed_in(Question *question, Analysis *file, const Symbol *variable)
{
    if (uses_of(file, variable)->count > MAX_USES)
        return true;
    FOR_EACH(const Node *const, use, *uses_of(file, variable))
        if (!neither_reads_nor_points(*use) && !is_in_covering_loop(question, file, *use, 0))
            return true;
    return false;
}

bool is_needed_after(Analysis *analysis, const Loop *loop, const Symbol *variable)
{
    const World *world = analysis->world;
    const bool runs_once = variable->storage <= STORAGE_PARAMETER &&
                           variable->function == loop->function && !loop->parent &&
                           !holds_kind(loop->function, NODE_LABEL);
    Question question = {loop, function_at(world, loop->function), variable, runs_once, 0};
    if (variable->has_other_name || variable->has_cleanup ||
        is_named_in_other_builds(world, variable) ||
        (variable->storage == STORAGE_EXTERNAL && !world->is_closed) ||
        !(runs_once || covers(analysis, analysis_loop(analysis, loop->node), variable)))
        return true;
    FOR_EACH(Analysis *const, file, world->files) {
        const Symbol *own = variable->storage == STORAGE_EXTERNAL ? symbol_in(*file, variable)
                            : declares(*file, variable)           ? variable
                                                                  : NULL;
        if (own &&
            ((*file)->unit->input->has_missing_header || is_needed_in(&question, *file, own)))
            return true;
    }
    return false;
}
