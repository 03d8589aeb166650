#include "analysis/linked/anchor.h"

#include "ast/print.h"

const Node *anchor_of(const Unit *unit, const Node *node)
{
    Span bytes;
    const Node *anchor = node;
    while (anchor->kind != NODE_FUNCTION && !unit_editable(unit, anchor->tokens, &bytes))
        anchor = anchor->parent;
    if (anchor == node)
        return node;
    Text expanded = text_new(unit->context->arena);
    Map substitutes = {0};
    map_set(expanded.arena, &substitutes, node, "");
    return anchor->kind != NODE_FUNCTION &&
                   print_substituted(&expanded, unit, anchor, "", &substitutes)
               ? anchor
               : NULL;
}
