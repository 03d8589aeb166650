/* Warns of a `copyout` that is sure to copy nothing. With memory that is shared, the slip of one
 * `enter data` too many does no harm, so programs that were tried only there have it. */
#include "emitter/openacc/device/writer.h"

#include "analysis/expression.h"
#include "analysis/library.h"
#include "transform/openacc/reach.h"

typedef struct {
    const DeviceWriter *writer;
    const Symbol *variable;
    const Node *body;
    int references;   /* dynamic ones, at the least */
    Span last_return; /* of the latest step, if that asks for a copy */
    bool is_unsure;
} Tally;

static bool runs_once(const Node *node, const Node *body)
{
    for (const Node *outer = node; outer != body; outer = outer->parent)
        if (node_is_loop(outer))
            return false;
    return always_runs_with(node, body);
}

static void count(Tally *tally, const Node *node, int change, Span copy)
{
    tally->is_unsure |= !runs_once(node, tally->body);
    tally->references = tally->references + change > 0 ? tally->references + change : 0;
    tally->last_return = copy;
}

static void visit_directive(Tally *tally, const AccConstruct *construct)
{
    const AccDirective *directive = construct->directive;
    FOR_EACH(const AccClause, clause, directive->clauses)
        FOR_EACH(const AccVariable, entry, clause->variables) {
            if (entry->symbol != tally->variable || !acc_is(directive, ON_MOVE))
                continue;
            tally->is_unsure |= entry->steps.count > 1 || acc_is(directive, ON_UPDATE) ||
                                (entry->steps.count && entry->steps.items[0].first &&
                                 !is_null_constant(entry->steps.items[0].first->node)) ||
                                acc_clause(directive, ACC_IF) ||
                                acc_clause(directive, ACC_FINALIZE) || clause->kind == ACC_ATTACH;
            count(tally, construct->pragma, acc_is(directive, ON_ENTER) ? 1 : -1,
                  clause->kind == ACC_COPYOUT ? entry->span : (Span){0});
        }
}

static void visit_use(Tally *tally, const Node *use)
{
    const Node *user = consumer_of(use);
    const Symbol *callee = user->kind == NODE_CALL ? callee_of(user) : NULL;
    const char *name = callee ? callee->name->text : "";
    const Span span = unit_span(tally->writer->lowering->unit, user);
    if (is_one_of(name, "acc_copyin acc_copyin_async acc_create acc_create_async"))
        count(tally, user, 1, (Span){0});
    else if (is_one_of(name, "acc_copyout acc_copyout_async"))
        count(tally, user, -1, span);
    else /* under another name, it might be counted where we cannot see */
        tally->is_unsure |=
            !(callee && *library_name(user) && calls_family(user, "free")) &&
            (is_modified(use) || use_gives_address(use, use->type->kind == TYPE_POINTER));
}

static void visit(Tally *tally, const Node *node)
{
    if (node->kind == NODE_PRAGMA)
        FOR_EACH(AccConstruct *const, each, tally->writer->constructs->all)
            if ((*each)->pragma == node) {
                tally->is_unsure |= acc_is((*each)->directive, ON_INIT | ON_SET);
                visit_directive(tally, *each);
            }
    if (node->kind == NODE_IDENTIFIER && node->symbol == tally->variable)
        visit_use(tally, node);
    tally->is_unsure |=
        node->kind == NODE_IDENTIFIER && starts_with(node->name->text, "acc_set_device");
    FOR_EACH_CHILD(child, node)
        visit(tally, child);
}

void warn_of_lost_copies(const DeviceWriter *writer)
{
    Map seen = {0};
    FOR_EACH(AccConstruct *const, each, writer->constructs->all)
        FOR_EACH(const AccClause, clause, (*each)->directive->clauses)
            FOR_EACH(const AccVariable, entry, clause->variables) {
                const Symbol *variable = entry->symbol;
                if (!acc_is((*each)->directive, ON_ENTER | ON_EXIT) ||
                    variable->storage != STORAGE_AUTOMATIC || map_get(&seen, variable))
                    continue;
                map_set(writer->arena, &seen, variable, variable);
                Tally tally = {writer, variable, .body = (*each)->function->function.body};
                visit(&tally, tally.body);
                if (!tally.is_unsure && tally.references && tally.last_return.begin)
                    diag_warning(
                        &writer->lowering->unit->context->diags, tally.last_return,
                        "'%s' is not copied back here, since it was put on the device more "
                        "often than it is taken off; 'finalize' or 'update' would copy it",
                        variable->name->text);
            }
}
