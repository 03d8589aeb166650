/* The clauses of a `target`. OpenMP's defaults are not OpenACC's, so every variable is given one.
 */
#include "emitter/openacc/device/subject.h"

#include "analysis/expression.h"
#include "analysis/scalars/flow.h"
#include "emitter/openacc/shadows.h"
#include "emitter/openacc/slips.h"

typedef struct {
    StringVec found, sent, exchanged, device_pointers, copied, unset;
} Clauses;

bool is_unset_at_first(const DeviceWriter *writer, DeviceScope scope, const Symbol *variable)
{
    if (acc_listed(scope.compute->directive, ACC_PRIVATE, variable))
        return true;
    return is_scalar_type(variable->type) && scope.statement == scope.compute->statement &&
           !acc_listed(scope.compute->directive, ACC_FIRSTPRIVATE, variable) &&
           !(reads_first_value(scope.constructs->analysis, variable, scope.statement) &&
             may_have_value(writer->lowering, scope.compute, variable));
}

static bool is_private_throughout(const Launch *launch, const Symbol *variable)
{
    const Analysis *analysis = launch->scope.constructs->analysis;
    FOR_EACH(SharedLoop *const, shared, launch->loops)
        if ((*shared)->loop->node == launch->scope.statement && is_shared_out(*shared) &&
            !launch->guard && symbols_have(&(*shared)->privates, variable))
            return !is_live_after(analysis, variable, (*shared)->loop);
    return false;
}

/* For a scalar that no clause in sight has put on the device. OpenMP's `map` uses the device's copy
 * if there is one, as OpenACC's `copy` does. */
static StringVec *clause_for_scalar(const Launch *launch, const Subject *subject, Clauses *clauses)
{
    const DeviceScope scope = launch->scope;
    const Symbol *variable = subject->variable;
    const NodeVec uses = free_uses(scope.constructs, scope.statement, variable);
    if (is_gang_private(scope, variable) && !is_mapped_whole(subject)) {
        if (is_unset_at_first(subject->writer, scope, variable))
            return &clauses->unset;
        if (!acc_is(scope.compute->directive, ON_KERNELS))
            warn_of_lost_sum(subject->writer->lowering, scope.compute, variable);
        return &clauses->copied;
    }
    if (!uses_change(&uses))
        return is_host_scalar(scope.constructs, scope.compute, variable) ? &clauses->copied
                                                                         : &clauses->sent;
    return is_private_throughout(launch, variable) ? &clauses->unset : &clauses->exchanged;
}

static StringVec *clause_for(const Launch *launch, const Subject *subject, const char *item,
                             Clauses *clauses)
{
    const AccConstruct *compute = launch->scope.compute;
    const Symbol *variable = subject->variable;
    const bool is_used =
        free_uses(launch->scope.constructs, launch->scope.statement, variable).count;
    if (residence_of(subject->writer, variable) && !(is_used && is_own_copy(compute, variable)))
        return NULL;
    if (!is_used || gang_section(compute, variable) ||
        acc_listed(compute->directive, ACC_PRIVATE, variable))
        return is_read_only(variable) ? &clauses->copied : &clauses->unset;
    if (item)
        return item == FOLLOWED ? &clauses->device_pointers : &clauses->found;
    if (is_own_copy(compute, variable))
        return &clauses->copied;
    return is_device_pointer(subject) ? &clauses->device_pointers
                                      : clause_for_scalar(launch, subject, clauses);
}

void add_target_clauses(DeviceWriter *writer, const Launch *launch, const Map *items,
                        StringVec *words)
{
    Clauses clauses = {0};
    const Symbols variables =
        acc_outer_variables(writer->lowering->analysis, launch->scope.statement);
    FOR_EACH(const Symbol *const, variable, variables) {
        const Subject subject = subject_for(writer, launch->scope.compute, *variable);
        const char *item = map_get(items, *variable);
        StringVec *list = clause_for(launch, &subject, item, &clauses);
        if (item && gang_section(launch->scope.compute, *variable))
            add_line(writer, &clauses.found, "%s[0:0]", item);
        if (list)
            add_line(writer, list, "%s", list == &clauses.found ? item : (*variable)->name->text);
    }
    add_clause(writer, words, "map(alloc: ", &clauses.found);
    add_clause(writer, words, "map(to: ", &clauses.sent);
    add_clause(writer, words, "map(tofrom: ", &clauses.exchanged);
    add_clause(writer, words, "is_device_ptr(", &clauses.device_pointers);
    add_clause(writer, words, "firstprivate(", &clauses.copied);
    add_clause(writer, words, "private(", &clauses.unset);
}
