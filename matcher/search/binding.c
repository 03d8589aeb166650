#include "matcher/search/binding.h"

bool is_metavariable(const Name *name)
{
    return name && name->text[0] == '$';
}

const Binding *binding_for(const Bindings *bindings, const Name *variable)
{
    FOR_EACH(const Binding, binding, *bindings)
        if (binding->variable == variable)
            return binding;
    return NULL;
}

const Node *binding_node(const Binding *binding)
{
    const NodeRun code = binding->code;
    return code.first != code.end && code.first->next == code.end ? code.first : NULL;
}

const char *binding_text(Arena *arena, const Unit *unit, const Binding *binding)
{
    if (!span_length(binding->span))
        return binding->spelling ? binding->spelling->text : "";
    return arena_string(arena, source_bytes(unit->input->source, binding->span.begin),
                        span_length(binding->span));
}
