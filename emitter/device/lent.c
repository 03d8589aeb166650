#include "emitter/device/lent.h"

#include "analysis/expression.h"
#include "analysis/openacc/changes.h"
#include "lexer/marks.h"

const char *write_lent(Prologue *prologue, const char *address)
{
    return format_string(prologue->arena, "%s(%s);",
                         prologue_template(prologue, "lent", "c2omp_LENT", (Hole[]){{0}}), address);
}

static bool gives_local_address(const Node *node)
{
    FOR_EACH_CHILD(child, node)
        if (gives_local_address(child))
            return true;
    const Symbol *variable = node->kind == NODE_IDENTIFIER ? variable_of(node) : NULL;
    return variable && variable->storage <= STORAGE_PARAMETER && gives_address(node, false);
}

/* The address may reach the call through any variable. A caller that only hands on its own
 * parameter shields that itself. */
static bool may_be_lent_a_local(const Function *function)
{
    FOR_EACH(const Call *const, call, function->callers)
        if ((*call)->caller && gives_local_address((*call)->caller->node->function.body))
            return true;
    return false;
}

/* Both must be written out, and be there in the same builds. */
static bool locate_braces(const Unit *unit, const Node *block, Span *opening, Span *closing)
{
    const Token *first = &unit->input->tokens.items[block->tokens.begin],
                *last = &unit->input->tokens.items[block->tokens.end - 1];
    *opening = first->span, *closing = last->span;
    return unit_editable(unit, block->tokens, &(Span){0}) &&
           first->conditional == last->conditional &&
           *source_bytes(unit->input->source, opening->begin) == '{' &&
           *source_bytes(unit->input->source, closing->begin) == '}';
}

/* The old body becomes an inner block, where C89 still takes its declarations. No line moves. */
void shield_lent_parameters(Edits *edits, Prologue *prologue, const Function *function)
{
    const Node *body = function->node->function.body;
    Span opening, closing;
    if (!may_be_lent_a_local(function) || !locate_braces(prologue->unit, body, &opening, &closing))
        return;
    Arena *arena = prologue->arena;
    StringVec shields = {0};
    FOR_EACH(const Symbol *const, parameter, function->parameters)
        if (*parameter && (*parameter)->type->kind == TYPE_POINTER &&
            may_change_in(function->file, *parameter, true, body))
            VEC_PUSH(arena, shields, write_lent(prologue, (*parameter)->name->text));
    if (!shields.count)
        return;
    edits_add(arena, edits, opening,
              format_string(arena, "{ " MARK_PREFIX "device */ %s {",
                            join_strings(arena, &shields, " ")));
    edits_add(arena, edits, closing, "} }");
}
