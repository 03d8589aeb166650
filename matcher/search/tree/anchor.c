/* anchor.c - The names that code must have to fit a pattern: those that the pattern spells out,
 * and those in what its metavariables are bound to. Only places with the rarest are tried. */
#include "matcher/search/tree/machine.h"

typedef struct {
    Machine *machine;
    const Occurrences *rarest;
} Anchor;

static void consider_name(Anchor *anchor, const Name *name)
{
    if (!is_word_byte(name->text[name->length - 1])) /* `delete[]` is no single token */
        return;
    const Occurrences *occurrences = outline_occurrences(anchor->machine->outline, name);
    if (!anchor->rarest || occurrences->count < anchor->rarest->count)
        anchor->rarest = occurrences;
}

static void consider(Anchor *anchor, const Node *node, bool is_pattern);

/* A name with a constant value also agrees with a literal. */
static void consider_binding(Anchor *anchor, const Binding *binding)
{
    const Node *code = binding ? binding_node(binding) : NULL;
    if (code && (!binding->spelling || !binding_constant(anchor->machine->searcher, binding)))
        consider(anchor, code, false);
}

static void consider(Anchor *anchor, const Node *node, bool is_pattern)
{
    const NodeKind kind = node->kind;
    if (!spend(anchor->machine->searcher, 1) || kind == NODE_TYPE_NAME || kind == NODE_ATTRIBUTES ||
        kind == NODE_TYPE_OPERATOR || kind == NODE_ASM_LABEL)
        return;
    if (kind == NODE_IDENTIFIER || kind == NODE_NAME_DECLARATOR || kind == NODE_MEMBER) {
        if (is_pattern && is_metavariable(node->name))
            consider_binding(anchor, binding_for(&anchor->machine->bindings, node->name));
        else
            consider_name(anchor, node->name);
    }
    FOR_EACH_CHILD(child, node)
        if (kind != NODE_FUNCTION || child->kind != NODE_DECLARATION) /* K&R's are not compared */
            consider(anchor, child, is_pattern);
}

const Occurrences *pattern_anchor(Machine *machine, const Node *pattern)
{
    Anchor anchor = {.machine = machine};
    consider(&anchor, pattern, true);
    return anchor.rarest;
}
