#include "emitter/openacc/slips.h"

#include "analysis/expression.h"
#include "analysis/openacc/bare_pointers.h"
#include "analysis/openacc/changes.h"
#include "analysis/openacc/claim.h"
#include "analysis/scalars/flow.h"
#include "lexer/openacc.h"

static void warn_of_false_claims(const Lowering *lowering)
{
    Diagnostics *diags = &lowering->unit->context->diags;
    FOR_EACH(AccConstruct *const, each, lowering->constructs->all)
        FOR_EACH(Loop *const, loop, (*each)->loops) {
            const char *reason = refute_claim(lowering->constructs, *each, *loop);
            if (reason)
                diag_warning(diags, lowering->unit->input->tokens.items[(*loop)->keyword].span,
                             "OpenACC says that this loop is independent, but it is not: %s; its "
                             "iterations are kept in order ('seq' or 'auto' would say so)",
                             reason);
        }
}

/* Once for a nest, at its outermost directive. */
static void warn_of_implied_clauses(const Lowering *lowering, const AccConstruct *construct)
{
    FOR_EACH(const AccClause, clause, construct->directive->clauses) {
        const AccVariable *entry = clause->variables.items;
        if (!clause->is_implied || acc_around(construct, ON_LOOP))
            continue;
        diag_warning(&lowering->unit->context->diags, clause->span,
                     "'%s(%s%s%s)' is taken to be meant here; by the OpenACC standard '%s' would "
                     "be firstprivate, and its changes lost",
                     clause->name, clause->modifier ? clause->modifier : "",
                     clause->modifier ? ":" : "", entry->text, entry->text);
    }
}

static void warn_of_missing_sections(const Lowering *lowering, const AccConstruct *construct)
{
    FOR_EACH(const AccClause, clause, construct->directive->clauses)
        FOR_EACH(const AccVariable, entry, clause->variables)
            if (construct->function && lacks_section(lowering->constructs, clause, entry))
                diag_warning(&lowering->unit->context->diags, entry->span,
                             "'%s' is a pointer, so this puts none of its data on the device; "
                             "name a section, such as '%s[0:n]'",
                             entry->text, entry->text);
}

static void warn_of_skipped_directives(const Lowering *lowering)
{
    const Token *skipped = find_skipped_openacc(lowering->unit->input);
    if (skipped)
        diag_warning(&lowering->unit->context->diags, skipped->span,
                     "this OpenACC directive is not translated, since #if skips it; give c2omp "
                     "the -D options that the compiler will get");
}

/* Is there no way in which it could have been given a value before the construct? */
static bool has_no_value(const Analysis *analysis, const Symbol *variable,
                         const AccConstruct *compute)
{
    if (variable->storage != STORAGE_AUTOMATIC || variable->initializer ||
        !type_is_real(variable->type) || is_declared_in(variable, compute->statement->tokens) ||
        holds_kind(compute->function, NODE_LABEL) ||
        is_named_in_other_builds(analysis->world, variable))
        return false;
    for (const Node *outer = compute->statement->parent; outer; outer = outer->parent)
        if (node_is_loop(outer))
            return false;
    const NodeVec *uses = uses_of(analysis, variable);
    bool is_wanted = false;
    FOR_EACH(const Node *const, use, *uses) {
        if ((*use)->tokens.begin < compute->statement->tokens.begin)
            return false;
        is_wanted |= acc_governs(compute, *use) && use_reads(*use) &&
                     sees_value_before_marked(analysis, *use, compute->statement);
    }
    return is_wanted;
}

/* The result takes in the first value, but programs are written as if it did not. */
static void start_unset_reductions(Lowering *lowering, const AccConstruct *compute)
{
    FOR_EACH(const AccClause, clause, compute->directive->clauses)
        FOR_EACH(const AccVariable, entry, clause->variables) {
            if (clause->kind != ACC_REDUCTION || !is_one_of(clause->modifier, "+ * | ^ && ||") ||
                !has_no_value(lowering->analysis, entry->symbol, compute))
                continue;
            const int identity = is_one_of(clause->modifier, "* &&");
            diag_warning(&lowering->unit->context->diags, entry->span,
                         "'%s' has no value before this reduction, so it starts from %d",
                         entry->text, identity);
            wrap_statement(lowering, compute, compute->statement,
                           format_string(lowering->arena, "{\n%s = %d;", entry->text, identity),
                           "}");
        }
}

void warn_of_lost_sum(const Lowering *lowering, const AccConstruct *compute, const Symbol *variable)
{
    const Analysis *analysis = lowering->analysis;
    if (variable->type->kind != TYPE_POINTER &&
        updates_itself_in(analysis, variable, compute->statement) &&
        variable->storage < STORAGE_STATIC && !is_exposed(analysis, variable) &&
        is_live_after_marked(analysis, variable, compute->statement))
        diag_warning(&lowering->unit->context->diags, compute->directive->span,
                     "'%s' is firstprivate in this OpenACC construct, so what is added to it there "
                     "is lost; a 'reduction' or 'copy' clause would keep that",
                     variable->name->text);
}

void warn_of_slips(Lowering *lowering)
{
    warn_of_skipped_directives(lowering);
    warn_of_false_claims(lowering);
    FOR_EACH(AccConstruct *const, each, lowering->constructs->all) {
        warn_of_implied_clauses(lowering, *each);
        if (lowering->options.targets_device)
            warn_of_missing_sections(lowering, *each);
        if (acc_is((*each)->directive, ON_COMPUTE))
            start_unset_reductions(lowering, *each);
    }
}
