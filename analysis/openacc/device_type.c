#include "analysis/openacc/device_type.h"

static const AccClause *list_for(const AccDirective *directive, const char *names)
{
    FOR_EACH(const AccClause, clause, directive->clauses)
        FOR_EACH(const char *const, word, clause->words)
            if (clause->kind == ACC_DEVICE_TYPE && is_one_of(*word, names))
                return clause;
    return NULL;
}

static bool is_level(AccClauseKind kind)
{
    return kind == ACC_GANG || kind == ACC_WORKER || kind == ACC_VECTOR;
}

static bool is_order(AccClauseKind kind)
{
    return kind == ACC_SEQ || kind == ACC_AUTO || kind == ACC_INDEPENDENT;
}

static bool replaces(AccClauseKind own, AccClauseKind general)
{
    return own == general || (is_order(own) && is_order(general)) ||
           (own == ACC_SEQ && is_level(general)) || (is_level(own) && general == ACC_SEQ);
}

const AccDirective *clauses_for_target(Arena *arena, const AccDirective *directive,
                                       bool targets_device)
{
    const AccClause *first_list = acc_clause(directive, ACC_DEVICE_TYPE);
    if (!first_list || acc_is(directive, ON_INIT | ON_SET))
        return directive;
    const AccClause *list = list_for(directive, targets_device ? "nvidia acc_device_nvidia"
                                                               : "host multicore acc_device_host");
    if (!list)
        list = list_for(directive, "*");

    AccDirective own = {directive->kind, directive->span, .function = directive->function};
    const AccClause *end = directive->clauses.items + directive->clauses.count;
    while (list && ++list < end && list->kind != ACC_DEVICE_TYPE)
        VEC_PUSH(arena, own.clauses, *list);
    const size_t own_count = own.clauses.count;
    for (const AccClause *general = directive->clauses.items; general < first_list; general++) {
        bool is_replaced = false;
        for (size_t i = 0; i < own_count; i++)
            is_replaced |= replaces(own.clauses.items[i].kind, general->kind);
        if (!is_replaced)
            VEC_PUSH(arena, own.clauses, *general);
    }
    return arena_copy(arena, &own, sizeof own);
}
