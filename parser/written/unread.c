#include "parser/written/unread.h"

static void gather(const Unit *unit, const Node *node, Stretches *stretches)
{
    const bool is_joint = node->op != TOKEN_NONE;
    if (node->kind == NODE_UNPARSED && !is_joint)
        VEC_PUSH(unit->context->arena, *stretches, unit_span(unit, node));
    FOR_EACH_CHILD(child, node)
        gather(unit, child, stretches);
}

Stretches report_unread(const Unit *unit)
{
    Diagnostics *diags = &unit->context->diags;
    Stretches stretches = {0};
    gather(unit, unit->root, &stretches);
    if (stretches.count > 0)
        diag_warning(diags, stretches.items[0], UNREAD_MESSAGE);
    if (stretches.count > 1)
        diag_note(diags, (Span){0}, "'%s' has %zu such stretches; 'c2omp match --json' lists them",
                  unit->input->source->path, stretches.count);
    return stretches;
}
