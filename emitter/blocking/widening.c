#include "emitter/blocking/widening.h"

#include "analysis/scalars/flow.h"
#include "emitter/text/widest.h"

static bool stays_the_same(const Stencil *stencil, const ScalarUse *use)
{
    const Analysis *analysis = stencil->analysis;
    const Symbol *variable = use->variable;
    FOR_EACH(const Holder, holder, stencil->state)
        if (holder->variable == variable)
            return false;
    return !use->first_write && !use->address &&
           !(variable->storage >= STORAGE_STATIC && variable->type->qualifiers & QUALIFIER_CONST) &&
           !is_ever_macro(analysis->unit->input, variable->name) &&
           is_set_before(analysis, use->uses.items[0], stencil->loop);
}

static bool names_its_function(const Node *node)
{
    FOR_EACH_CHILD(child, node)
        if (names_its_function(child))
            return true;
    return node->kind == NODE_IDENTIFIER &&
           is_one_of(node->name->text, "__func__ __FUNCTION__ __PRETTY_FUNCTION__");
}

bool widens_tiles(const Blocking *blocking, StringVec *arguments)
{
    const Stencil *stencil = blocking->stencil;
    if (stencil->has_recurrence || !can_hold_widest(stencil->loop->function) ||
        names_its_function(stencil->loop->node))
        return false;
    FOR_EACH(ScalarUse *const, use, stencil->body->scalars)
        if (stays_the_same(stencil, *use))
            strings_add_once(stencil->analysis->arena, arguments, (*use)->variable->name->text);
    return true;
}
