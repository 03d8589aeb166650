#include "analysis/loops/scope.h"

#include "analysis/scalars/usage.h"
#include "support/algorithms/sorted.h"

static void note_local_names(Arena *arena, Map *names, const Node *node)
{
    if (node->symbol && node->symbol->function)
        map_set(arena, names, node->symbol->name, node->symbol);
    FOR_EACH_CHILD(child, node)
        note_local_names(arena, names, child);
}

bool is_visible_at(Analysis *analysis, const Loop *loop, const Symbol *symbol)
{
    const Node *function = loop->function;
    if (symbol->function || !declares(analysis, symbol))
        return false;
    Map *local_names = map_get(&analysis->local_names, function);
    if (!local_names) {
        local_names = ARENA_NEW(analysis->arena, Map);
        note_local_names(analysis->arena, local_names, function);
        map_set(analysis->arena, &analysis->local_names, function, local_names);
    }
    const Node *first = symbol->declarations.count ? symbol->declarations.items[0] : NULL;
    return first && (first->parent->kind == NODE_UNIT || symbol->kind == SYMBOL_ENUMERATOR) &&
           first->tokens.end <= function->tokens.begin && !map_get(local_names, symbol->name) &&
           !symbol->type->lacks_length;
}

bool is_defined_at(const Analysis *analysis, const Loop *loop, const Analysis *file,
                   const Node *use)
{
    const Preprocessed *input = analysis->unit->input;
    if (file != analysis)
        return false;
    const Position there = input->tokens.items[use->tokens.begin].span.begin,
                   at_loop = input->tokens.items[loop->keyword].span.begin;
    return source_contains(input->source, there) &&
           COUNT_KEYS_BELOW(input->stateful_directives, there) ==
               COUNT_KEYS_BELOW(input->stateful_directives, at_loop);
}
