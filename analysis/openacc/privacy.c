#include "analysis/openacc/privacy.h"

#include "analysis/expression.h"
#include "analysis/memory/conflicts.h"
#include "analysis/openacc/attributes.h"
#include "analysis/openacc/changes.h"
#include "analysis/scalars/flow.h"

bool is_kept_in_memory(const Analysis *analysis, const Symbol *variable, const AccVariable *entry,
                       const Node *code)
{
    const TypeKind kind = variable->type->kind;
    return (entry && entry->steps.count) || kind == TYPE_ARRAY || kind == TYPE_RECORD ||
           kind == TYPE_UNKNOWN || gives_address_in(analysis, variable, false, code);
}

static bool is_only_used_in(const Analysis *analysis, const Symbol *variable, const Node *part,
                            const Node *whole)
{
    return uses_in(analysis, variable, part).count == uses_in(analysis, variable, whole).count;
}

static bool is_in_independent_loop(const AccConstruct *directed)
{
    for (const AccConstruct *outer = acc_around(directed, ON_LOOP); outer;
         outer = acc_around(outer, ON_LOOP))
        if (outer->is_independent)
            return true;
    return false;
}

const AccVariable *iteration_memory(const AccConstructs *constructs, const AccConstruct *directed,
                                    const Symbol *variable)
{
    const Analysis *analysis = constructs->analysis;
    const AccConstruct *compute = directed->compute;
    if (!directed->is_independent)
        return NULL;
    const AccVariable *entry = acc_listed(directed->directive, ACC_PRIVATE, variable);
    /* No iteration knows which others its gang has run, so it cannot build on what they left. */
    if (!entry && compute && directed->may_span_gangs && !is_in_independent_loop(directed) &&
        is_only_used_in(analysis, variable, directed->statement, compute->statement))
        entry = acc_listed(compute->directive, ACC_PRIVATE, variable);
    return entry && is_kept_in_memory(analysis, variable, entry, directed->statement) ? entry
                                                                                      : NULL;
}

const Node *find_stale_read(const Analysis *analysis, const Loop *loop, const Symbol *variable)
{
    const NodeVec uses = uses_in(analysis, variable, loop->node);
    FOR_EACH(const Node *const, use, uses)
        if (use_reads(*use) && sees_earlier_value(analysis, *use, loop))
            return *use;
    return NULL;
}

static bool is_conditional(const Node *node, const Loop *loop)
{
    for (; node->parent != loop->node; node = node->parent) {
        const NodeKind kind = node->parent->kind;
        if ((kind == NODE_IF || kind == NODE_SWITCH || kind == NODE_CONDITIONAL) &&
            node != node->parent->kids[0])
            return true;
    }
    return false;
}

/* `if (c) t = x; ... if (c) use(t);` looks like a dependence only to those who lose track of c. */
static bool only_looks_stale(const Analysis *analysis, const Loop *loop, const Symbol *variable)
{
    const NodeVec uses = uses_in(analysis, variable, loop->node);
    FOR_EACH(const Node *const, use, uses)
        if (use_reads(*use) && sees_earlier_value(analysis, *use, loop) &&
            (use == uses.items || !is_conditional(*use, loop)))
            return false;
    return !updates_itself_in(analysis, variable, loop->node);
}

static bool is_repeated_within(const Loop *loop, const AccConstruct *compute)
{
    return loop->parent && acc_governs(compute, loop->parent->node);
}

bool is_iteration_scalar(const AccConstructs *constructs, const AccConstruct *directed,
                         const Symbol *variable)
{
    const Analysis *analysis = constructs->analysis;
    const AccConstruct *compute = directed->compute;
    const Loop *loop = directed->loops.items[0];
    const AccVariable *entry = acc_listed(directed->directive, ACC_PRIVATE, variable);
    if (!directed->is_independent || is_kept_in_memory(analysis, variable, entry, loop->node))
        return false;
    if (entry)
        return true;
    if (!compute || !acc_is_gang_private(constructs, compute, variable) ||
        reduction_over(directed, variable))
        return false;
    const bool is_stale = find_stale_read(analysis, loop, variable);
    const bool ends_here = !is_live_after(analysis, variable, loop) ||
                           (is_only_used_in(analysis, variable, loop->node, compute->statement) &&
                            (!is_stale || !is_repeated_within(loop, compute)));
    return ends_here &&
           (!is_stale || (directed->may_span_gangs && only_looks_stale(analysis, loop, variable)));
}

static const AccClause *own_reduction(const AccConstruct *construct, const Symbol *variable)
{
    FOR_EACH(const AccClause, clause, construct->directive->clauses)
        FOR_EACH(const AccVariable, entry, clause->variables)
            if (clause->kind == ACC_REDUCTION && entry->symbol == variable)
                return clause;
    return NULL;
}

const AccClause *reduction_over(const AccConstruct *directed, const Symbol *variable)
{
    const AccClause *clause = own_reduction(directed, variable);
    if (clause || !directed->compute || !directed->may_span_gangs ||
        acc_listed(directed->directive, ACC_PRIVATE, variable))
        return clause;
    for (const AccConstruct *outer = acc_around(directed, ON_LOOP | ON_COMPUTE); outer && !clause;
         outer = acc_around(outer, ON_LOOP | ON_COMPUTE))
        clause = own_reduction(outer, variable);
    return clause;
}

/* By a clause on a construct around the loop. */
static const AccVariable *private_entry_around(const AccConstruct *directed, const Symbol *variable)
{
    for (const AccConstruct *each = directed; each; each = acc_around(each, ON_LOOP | ON_COMPUTE)) {
        const AccVariable *entry = acc_listed(each->directive, ACC_PRIVATE, variable);
        if (!entry)
            entry = acc_listed(each->directive, ACC_FIRSTPRIVATE, variable);
        if (entry)
            return entry;
    }
    return NULL;
}

/* May the loop write memory that belongs to one gang, by name or through a pointer? */
static bool may_write_gang_memory(const AccConstructs *constructs, const AccConstruct *directed,
                                  const Symbol *variable)
{
    const Analysis *analysis = constructs->analysis;
    const Node *region = directed->compute->statement;
    const AccVariable *entry = private_entry_around(directed, variable);
    const bool is_pointee = entry && acc_is_indirect(entry) && variable->type->kind == TYPE_POINTER;
    if (is_declared_in(variable, directed->statement->tokens) ||
        iteration_memory(constructs, directed, variable) ||
        !(entry || acc_is_gang_private(constructs, directed->compute, variable)) ||
        !is_kept_in_memory(analysis, variable, entry, region))
        return false;
    return may_change_in(analysis, variable, is_pointee, directed->statement) ||
           (may_change_in(analysis, variable, is_pointee, region) &&
            gives_address_in(analysis, variable, is_pointee, region));
}

static bool is_in_gang_loop(const AccConstructs *constructs, const Node *use)
{
    FOR_EACH(AccConstruct *const, each, constructs->all)
        if ((*each)->is_independent && (*each)->may_span_gangs && acc_governs(*each, use))
            return !acc_has_one_gang((*each)->compute);
    return false;
}

/* Only its name may lead to it, and what the iterations leave in it must be wanted by nobody. A
 * later gang loop cannot want leftover scratch, since it does not know whose that is. */
static bool may_be_copied_for_loop(const AccConstructs *constructs, const AccConstruct *directed,
                                   const Symbol *variable)
{
    const Analysis *analysis = constructs->analysis;
    const Loop *loop = directed->loops.items[0];
    const TypeKind kind = variable->type->kind;
    if ((kind != TYPE_ARRAY && kind != TYPE_RECORD) || type_size(variable->type) == UNKNOWN_SIZE ||
        type_size(variable->type) > ACC_MAX_STACK_COPY ||
        is_repeated_within(loop, directed->compute) ||
        holds_kind(directed->compute->statement, NODE_LABEL) ||
        is_ever_macro(analysis->unit->input, variable->name))
        return false;
    const NodeVec uses = uses_in(analysis, variable, directed->compute->statement);
    const bool is_scratch = is_used_as_scratch(analysis->arena, loop, variable);
    FOR_EACH(const Node *const, use, uses) {
        const bool is_before = (*use)->tokens.begin < loop->node->tokens.begin;
        if (!lies_in(*use, loop->node) && !(is_scratch && is_in_gang_loop(constructs, *use)) &&
            (!is_before || use_gives_address(*use, false)))
            return false;
    }
    return true;
}

static const char *find_gang_memory(const AccConstructs *constructs, const AccConstruct *directed,
                                    const Node *node, Map *seen)
{
    Arena *arena = constructs->analysis->arena;
    const Symbol *variable = node->kind == NODE_IDENTIFIER ? variable_of(node) : NULL;
    if (variable && !map_get(seen, variable)) {
        map_set(arena, seen, variable, variable);
        if (may_write_gang_memory(constructs, directed, variable))
            return format_string(arena, "each gang has its own '%s'", variable->name->text);
    }
    if (node->kind == NODE_CALL && node->type->kind == TYPE_POINTER &&
        !lies_in(node, directed->statement))
        return "each gang may have allocated memory of its own";
    FOR_EACH_CHILD(child, node) {
        const char *found = find_gang_memory(constructs, directed, child, seen);
        if (found)
            return found;
    }
    return NULL;
}

bool is_private_further_in(const AccConstructs *constructs, const AccConstruct *directed,
                           const Symbol *variable)
{
    const Analysis *analysis = constructs->analysis;
    const NodeVec uses = uses_in(analysis, variable, directed->statement);
    FOR_EACH(const Node *const, use, uses) {
        bool is_served = false;
        for (const Node *node = *use; node != directed->statement; node = node->parent) {
            const Loop *loop = analysis_loop(analysis, node);
            const AccConstruct *inner = loop ? acc_construct_of(constructs, loop) : NULL;
            is_served |= inner && acc_listed(inner->directive, ACC_PRIVATE, variable);
        }
        if (!is_served)
            return false;
    }
    return true;
}

static bool is_meant_to_be_shared(const AccConstructs *constructs, const AccConstruct *directed,
                                  const Symbol *variable)
{
    return directed->compute && !acc_listed(directed->directive, ACC_PRIVATE, variable) &&
           acc_attribute(constructs, directed->compute, variable) == ATTRIBUTE_MAPPED;
}

const char *why_gangs_would_meet(const AccConstructs *constructs, const AccConstruct *directed,
                                 Symbols *copied)
{
    const Analysis *analysis = constructs->analysis;
    /* Compilers make such a scalar private, though the standard does not. */
    const Symbols variables = acc_outer_variables(analysis, directed->statement);
    FOR_EACH(const Symbol *const, variable, variables)
        if (is_scalar_type((*variable)->type) &&
            gives_address_in(analysis, *variable, false, directed->statement) &&
            !is_meant_to_be_shared(constructs, directed, *variable) &&
            !iteration_memory(constructs, directed, *variable) &&
            !is_private_further_in(constructs, directed, *variable))
            return format_string(analysis->arena,
                                 "it takes the address of '%s', which no clause names",
                                 (*variable)->name->text);
    if (!directed->may_span_gangs)
        return NULL;
    if (!directed->compute)
        return "its callers may hand it memory of which each gang has its own";
    Map seen = {0};
    FOR_EACH(const Symbol *const, variable, variables) {
        const bool is_served = is_private_further_in(constructs, directed, *variable),
                   is_copied = copied && !is_served &&
                               may_write_gang_memory(constructs, directed, *variable) &&
                               may_be_copied_for_loop(constructs, directed, *variable);
        if (is_copied)
            VEC_PUSH(analysis->arena, *copied, *variable);
        if (is_served || is_copied)
            map_set(analysis->arena, &seen, *variable, *variable);
    }
    return find_gang_memory(constructs, directed, directed->compute->statement, &seen);
}
