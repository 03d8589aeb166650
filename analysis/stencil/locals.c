/* A window runs only some iterations of a sweep, so no value may pass from one iteration to the
 * next, or out of the sweep, except through the grid. */
#include "analysis/expression.h"
#include "analysis/scalars/flow.h"
#include "analysis/scalars/usage.h"
#include "analysis/stencil/finder.h"

bool is_inside(const Node *inner, const Node *outer)
{
    return outer->tokens.begin <= inner->tokens.begin && inner->tokens.begin < outer->tokens.end;
}

bool reads_variable(const Node *name)
{
    const Node *consumer = consumer_of(name);
    return !is_plain_assignment(consumer) || node_strip(consumer->assign.target) != name;
}

bool holds_event(const Notes *notes, const Node *node, const Event *event)
{
    const Node *at = event->where.node;
    const Notes *text = event->notes;
    for (; text && text != notes; text = text->caller)
        at = text->call;
    return text && is_inside(at, node);
}

Symbols outer_scalars(const Finder *finder, const Node *statement)
{
    Symbols found = {0};
    const Writes writes = writes_in(finder->analysis, statement->tokens);
    for (const Write *write = writes.items; write && write < writes.items + writes.count; write++)
        if (!is_declared_in(write->variable, statement->tokens) &&
            !map_get(&finder->gauges, write->variable) &&
            writes_of(finder->analysis, write->variable, statement->tokens).items[0].at ==
                write->at)
            VEC_PUSH(finder->arena, found, write->variable);
    return found;
}

/* The outermost loop round the node, within the statement; or NULL. */
static const Loop *outermost_loop(const Finder *finder, const Node *node, const Node *statement)
{
    const Loop *loop = NULL;
    for (; node != statement->parent; node = node->parent)
        loop = node_is_loop(node) ? analysis_loop(finder->analysis, node) : loop;
    return loop;
}

/* Is the value that the name stands for set in the same iteration of the loop? */
static bool is_set_in(const Finder *finder, const Node *name, const Loop *loop)
{
    const Header *header = &read_sweep_header(finder, loop).loop->header;
    return header->index == name->symbol
               ? header->start && !is_inside(name, header->start)
               : !reads_variable(name) || !sees_earlier_value(finder->analysis, name, loop);
}

/* What a sweep leaves in a temporary of the step matters only if the rest of the step reads it. */
static bool is_read_after(const Finder *finder, const Symbol *variable, const Loop *sweep)
{
    const Loop *steps = finder->stencil->loop;
    if (!is_live_after(finder->analysis, variable, sweep))
        return false;
    if (!is_temporary(finder, variable))
        return true;
    FOR_EACH(const Node *const, name, *uses_of(finder->analysis, variable)) {
        if (!is_inside(*name, steps->node) || is_inside(*name, sweep->node) ||
            !reads_variable(*name) || is_in_interruption(finder, *name))
            continue;
        bool is_set_anew = false;
        for (const Node *node = *name; !is_inside(sweep->node, node); node = node->parent)
            is_set_anew |= node_is_loop(node) &&
                           is_set_in(finder, *name, analysis_loop(finder->analysis, node));
        if (!is_set_anew)
            return true;
    }
    return false;
}

static bool stays_in_iterations(const Finder *finder, const Symbol *variable, const Node *statement)
{
    FOR_EACH(const Node *const, name, *uses_of(finder->analysis, variable)) {
        if (!is_inside(*name, statement))
            continue;
        const Loop *loop = outermost_loop(finder, *name, statement);
        if (!loop || !is_set_in(finder, *name, loop) || is_read_after(finder, variable, loop))
            return false;
    }
    return true;
}

const Symbol *whole_variable(const Node *lvalue)
{
    for (;;) {
        lvalue = node_strip(lvalue);
        if (lvalue->kind == NODE_MEMBER && lvalue->op == TOKEN_DOT)
            lvalue = lvalue->member.base;
        else if (lvalue->kind == NODE_INDEX && lvalue->index.base->type->kind == TYPE_ARRAY)
            lvalue = lvalue->index.base;
        else
            return variable_of(lvalue);
    }
}

static bool is_own_memory(const Contact *write, const Notes *notes, const Node *statement)
{
    const Symbol *variable = write->access.is_untyped ? NULL : whole_variable(write->access.node);
    const Node *iteration = statement->kind == NODE_FOR ? statement->for_loop.body : statement;
    return write->access.place->base.kind == BASE_PRIVATE && variable &&
           (write->event->notes != notes || is_declared_in(variable, iteration->tokens));
}

/* As in `for (double x = 0, i = 0; ...)`, which the reader does not count by. */
static bool has_plain_first_clause(const Finder *finder, const Node *statement)
{
    const Loop *loop = node_is_loop(statement) ? analysis_loop(finder->analysis, statement) : NULL;
    return !loop || !first_clause(loop) || read_sweep_header(finder, loop).loop->header.start;
}

const char *value_passed_on(const Finder *finder, const Notes *notes, const Node *statement)
{
    const Symbols scalars = outer_scalars(finder, statement);
    FOR_EACH(const Symbol *const, variable, scalars)
        if (!is_scalar_type((*variable)->type) ||
            !stays_in_iterations(finder, *variable, statement))
            return (*variable)->name->text;
    FOR_EACH(const Contact, contact, finder->contacts)
        if (contact->access.writes && holds_event(notes, statement, contact->event) &&
            !is_grid(finder, contact->access.place->base) &&
            !is_temporary(finder, contact->access.place->base.object) &&
            !is_own_memory(contact, notes, statement))
            return contact_text(finder, contact);
    return NULL;
}

bool only_writes_grid(const Finder *finder, const Notes *notes, const Node *statement)
{
    return !value_passed_on(finder, notes, statement) && has_plain_first_clause(finder, statement);
}

/* The reader has summed up what calls itself, or lies too deep. */
static bool reaches_passed_variable(const Finder *finder, const Node *node, Map *seen)
{
    FOR_EACH(const Symbol *const, variable, finder->stencil->passed)
        if (node->kind == NODE_IDENTIFIER && node->symbol &&
            linked_symbol(finder->analysis->world, node->symbol) ==
                linked_symbol(finder->analysis->world, *variable))
            return true;
    const Call *call = node->kind == NODE_CALL ? call_at(finder->analysis->world, node) : NULL;
    for (size_t i = 0; call && i < call->targets.count; i++) {
        const Function *target = call->targets.items[i];
        if (map_get(seen, target))
            continue;
        map_set(finder->arena, seen, target, target);
        if (reaches_passed_variable(finder, target->node, seen))
            return true;
    }
    FOR_EACH_CHILD(child, node)
        if (reaches_passed_variable(finder, child, seen))
            return true;
    return false;
}

bool names_passed_variable(const Finder *finder, const Node *node)
{
    return finder->stencil->passed.count && reaches_passed_variable(finder, node, &(Map){0});
}
