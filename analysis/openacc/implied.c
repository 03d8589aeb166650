#include "analysis/openacc/implied.h"

#include "analysis/expression.h"
#include "analysis/openacc/atomic.h"
#include "analysis/openacc/attributes.h"
#include "analysis/openacc/changes.h"
#include "analysis/scalars/flow.h"
#include "analysis/scalars/update.h"

/* The parser's directive is left as it was written. */
static void add_clause(Arena *arena, AccConstruct *construct, AccClause clause,
                       const Symbol *variable)
{
    AccDirective *directive = arena_copy(arena, construct->directive, sizeof *directive);
    directive->clauses.items = NULL;
    directive->clauses.count = directive->clauses.capacity = 0;
    FOR_EACH(const AccClause, written, construct->directive->clauses)
        VEC_PUSH(arena, directive->clauses, *written);
    clause.span = directive->span;
    clause.is_implied = true;
    VEC_PUSH(arena, clause.variables,
             (AccVariable){variable, .type = variable->type, .text = variable->name->text,
                           .span = directive->span});
    VEC_PUSH(arena, directive->clauses, clause);
    construct->directive = directive;
}

static bool is_firstprivate_by_default(const AccConstructs *constructs,
                                       const AccConstruct *parallel, const Symbol *variable)
{
    FOR_EACH(AccConstruct *const, each, constructs->all)
        if ((*each)->compute == parallel &&
            (acc_listed((*each)->directive, ACC_PRIVATE, variable) ||
             acc_listed((*each)->directive, ACC_FIRSTPRIVATE, variable)))
            return false;
    return type_is_real(variable->type) &&
           acc_attribute(constructs, parallel, variable) == ATTRIBUTE_FIRSTPRIVATE;
}

static bool is_in_independent_loop(const AccConstructs *constructs, const Node *use)
{
    FOR_EACH(AccConstruct *const, each, constructs->all)
        if ((*each)->is_independent && acc_governs(*each, use))
            return true;
    return false;
}

static void imply_reduction(const AccConstructs *constructs, const AccConstruct *parallel,
                            const Symbol *variable)
{
    const Analysis *analysis = constructs->analysis;
    const NodeVec uses = uses_in(analysis, variable, parallel->statement);
    FOR_EACH(const Node *const, use, uses)
        if (!is_in_independent_loop(constructs, *use))
            return;
    const Reduction reduction = find_reduction_by_text(analysis, parallel->statement, &uses);
    if (!reduction || !is_live_after_marked(analysis, variable, parallel->statement))
        return;
    const char *spelling = reduction_operator(reduction == REDUCE_FMIN   ? REDUCE_MIN
                                              : reduction == REDUCE_FMAX ? REDUCE_MAX
                                                                         : reduction);
    FOR_EACH(AccConstruct *const, each, constructs->all)
        if ((*each)->compute == parallel && (*each)->loops.count &&
            uses_in(analysis, variable, (*each)->statement).count &&
            !acc_listed((*each)->directive, ACC_REDUCTION, variable))
            add_clause(analysis->arena, *each,
                       (AccClause){ACC_REDUCTION, "reduction", .modifier = spelling}, variable);
}

void imply_clauses(const AccConstructs *constructs, AccConstruct *parallel)
{
    const Analysis *analysis = constructs->analysis;
    const Symbols variables = acc_outer_variables(analysis, parallel->statement);
    FOR_EACH(const Symbol *const, variable, variables) {
        const Writes writes = writes_of(analysis, *variable, parallel->statement->tokens);
        if (!writes.count || !is_firstprivate_by_default(constructs, parallel, *variable))
            continue;
        const size_t atomic = count_atomic_writes(constructs, writes);
        if (atomic == writes.count)
            add_clause(analysis->arena, parallel, (AccClause){ACC_COPY, .name = "copy"}, *variable);
        else if (!atomic)
            imply_reduction(constructs, parallel, *variable);
    }
}
