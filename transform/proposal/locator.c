#include "transform/proposal/locator.h"

#include "support/algorithms/sorted.h"

typedef struct {
    Span span;
    TokenIndex index;
} MainToken;

typedef VEC(Symbol *) Namesakes;

struct Locator {
    const Unit *unit;
    VEC(MainToken) tokens;
    const Node **outermost;   /* by token: the outermost node in a function that starts there */
    const Node **function_of; /* by token */
    Map symbols;              /* by FUNCTION for its locals, and by Name for the rest */
};

static void note_starts(Locator *locator, const Node *node)
{
    if (node->tokens.begin < node->tokens.end && !locator->outermost[node->tokens.begin])
        locator->outermost[node->tokens.begin] = node;
    FOR_EACH_CHILD(child, node)
        note_starts(locator, child);
}

static void note_symbol(Locator *locator, Symbol *symbol)
{
    Arena *arena = locator->unit->context->arena;
    const bool is_local = symbol->function && symbol->storage != STORAGE_EXTERNAL;
    if (!symbol->name || (!is_local && symbol->storage == STORAGE_PARAMETER))
        return;
    const void *key = is_local ? (const void *)symbol->function : symbol->name;
    Namesakes *symbols = map_get(&locator->symbols, key);
    if (!symbols) {
        symbols = ARENA_NEW(arena, Namesakes);
        map_set(arena, &locator->symbols, key, symbols);
    }
    VEC_PUSH(arena, *symbols, symbol);
}

Locator *locator_new(const Unit *unit)
{
    Arena *arena = unit->context->arena;
    const Preprocessed *input = unit->input;
    Locator *locator = ARENA_NEW(arena, Locator);
    locator->unit = unit;
    locator->outermost = ARENA_ARRAY(arena, const Node *, input->tokens.count);
    locator->function_of = ARENA_ARRAY(arena, const Node *, input->tokens.count);
    for (TokenIndex at = 0; at < input->tokens.count; at++)
        if (source_contains(input->source, input->tokens.items[at].span.begin))
            VEC_PUSH(arena, locator->tokens, (MainToken){input->tokens.items[at].span, at});
    FOR_EACH_ITEM(item, unit->root->unit.items) {
        if (item->kind != NODE_FUNCTION)
            continue;
        note_starts(locator, item);
        for (TokenIndex at = item->tokens.begin; at < item->tokens.end; at++)
            locator->function_of[at] = item;
    }
    FOR_EACH(Symbol *const, symbol, unit->symbols)
        note_symbol(locator, *symbol);
    return locator;
}

TokenRange tokens_from_bytes(const Locator *locator, Span bytes)
{
    const size_t first = COUNT_BELOW(locator->tokens, MainToken, span.end, bytes.begin + 1),
                 end = COUNT_BELOW(locator->tokens, MainToken, span.begin, bytes.end);
    const TokenIndex begin = first < locator->tokens.count ? locator->tokens.items[first].index
                                                           : VEC_LAST(locator->tokens).index;
    return (TokenRange){begin, end > first ? locator->tokens.items[end - 1].index + 1 : begin};
}

static const Node *leading_child(const Node *node)
{
    FOR_EACH_CHILD(child, node)
        if (child->tokens.begin < child->tokens.end)
            return child->tokens.begin == node->tokens.begin ? child : NULL;
    return NULL;
}

/* The outermost nodes, in a function, that consist of just these tokens; `first` is NULL if there
 * are none. */
static Stretch stretch_of_tokens(const Locator *locator, TokenRange tokens)
{
    const Node *first = tokens.begin < tokens.end ? locator->outermost[tokens.begin] : NULL;
    while (first && first->tokens.end > tokens.end)
        first = leading_child(first);
    const Node *last = first;
    while (last && last->tokens.end < tokens.end && first->parent->kind == NODE_BLOCK)
        last = last->next;
    return last && last->tokens.end == tokens.end ? (Stretch){first, last} : (Stretch){0};
}

Stretch stretch_of_bytes(const Locator *locator, Span bytes)
{
    const TokenRange tokens = tokens_from_bytes(locator, bytes);
    Span whole = {0};
    return unit_editable(locator->unit, tokens, &whole) && bytes.begin <= whole.begin &&
                   whole.end <= bytes.end
               ? stretch_of_tokens(locator, tokens)
               : (Stretch){0};
}

const Node *enclosing(const Node *node, NodeKind kind)
{
    while (node && node->kind != kind)
        node = node->parent;
    return node;
}

static bool is_in_scope(const Node *declaration, TokenIndex at)
{
    const Node *scope = declaration->parent;
    while (scope && scope->kind != NODE_BLOCK && scope->kind != NODE_FOR &&
           scope->kind != NODE_FUNCTION)
        scope = scope->parent;
    return declaration->tokens.begin < at && (!scope || at < scope->tokens.end);
}

Symbol *visible_symbol(const Locator *locator, const Name *name, TokenIndex at)
{
    const Node *function = locator->function_of[at];
    const Namesakes *const lists[] = {map_get(&locator->symbols, name),
                                      function ? map_get(&locator->symbols, function) : NULL};
    Symbol *innermost = NULL;
    TokenIndex latest = 0;
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        for (size_t k = 0; lists[i] && k < lists[i]->count; k++) {
            Symbol *symbol = lists[i]->items[k];
            FOR_EACH(const Node *const, declaration, symbol->declarations)
                if (symbol->name == name && (*declaration)->tokens.begin >= latest &&
                    is_in_scope(*declaration, at)) {
                    innermost = symbol;
                    latest = (*declaration)->tokens.begin;
                }
        }
    return innermost;
}
