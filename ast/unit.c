#include "ast/unit.h"

#include <string.h>

static const Token *token_at(const Unit *unit, TokenIndex index)
{
    return &unit->input->tokens.items[index];
}

Span unit_span(const Unit *unit, const Node *node)
{
    while (node && node->tokens.begin == node->tokens.end)
        node = node->parent;
    if (!node)
        return (Span){0};
    const Span first = token_at(unit, node->tokens.begin)->span;
    const Span last = token_at(unit, node->tokens.end - 1)->span;
    const Source *source = source_at(&unit->context->sources, first.begin);
    const bool is_one_stretch =
        source && source_contains(source, last.end) && last.end > first.begin;
    return is_one_stretch ? (Span){first.begin, last.end} : first;
}

/* Do the tokens on the two sides of this boundary come from one macro invocation? */
static bool splits_expansion(const Unit *unit, TokenIndex boundary)
{
    if (boundary == 0 || boundary >= unit->input->tokens.count)
        return false;
    const Span before = token_at(unit, boundary - 1)->span, after = token_at(unit, boundary)->span;
    return after.begin < before.end && before.begin < after.end;
}

bool is_own_token(const Unit *unit, TokenIndex index)
{
    return source_contains(unit->input->source, token_at(unit, index)->span.begin);
}

bool unit_editable_start(const Unit *unit, TokenIndex token, Position *position)
{
    if (!is_own_token(unit, token) || splits_expansion(unit, token))
        return false;
    *position = token_at(unit, token)->span.begin;
    return true;
}

bool unit_editable(const Unit *unit, TokenRange tokens, Span *bytes)
{
    Position begin;
    if (tokens.begin >= tokens.end || !unit_editable_start(unit, tokens.begin, &begin) ||
        !is_own_token(unit, tokens.end - 1) || splits_expansion(unit, tokens.end))
        return false;
    *bytes = (Span){begin, token_at(unit, tokens.end - 1)->span.end};
    return bytes->begin < bytes->end;
}

const NamedConstant *unit_named_constant(const Unit *unit, const Node *node)
{
    const TokenRange tokens = node->tokens;
    if (tokens.begin == tokens.end)
        return NULL;
    const NamedConstant *constant = token_at(unit, tokens.begin)->constant;
    if (!constant || (tokens.begin > 0 && token_at(unit, tokens.begin - 1)->constant == constant) ||
        token_at(unit, tokens.end)->constant == constant)
        return NULL;
    for (TokenIndex index = tokens.begin; index < tokens.end; index++)
        if (token_at(unit, index)->constant != constant)
            return NULL;
    return constant;
}

bool unit_uses_our_names(const Unit *unit, const Node *node)
{
    for (TokenIndex at = node->tokens.begin; at < node->tokens.end; at++) {
        const Token *token = token_at(unit, at);
        if (token->kind == TOKEN_NAME && starts_with(token->text->text, "c2omp_"))
            return true;
    }
    return false;
}

const Type *unit_type_named(const Unit *unit, const char *name)
{
    Arena *arena = unit->context->arena;
    const size_t length = strlen(name);
    if (ends_with(name, "*") || ends_with(name, " ")) {
        const Type *inner = unit_type_named(unit, arena_string(arena, name, length - 1));
        return ends_with(name, "*") ? type_pointer(arena, inner) : inner;
    }
    if (ends_with(name, " int"))
        return type_named(arena_string(arena, name, length - strlen(" int")));
    FOR_EACH(Symbol *const, symbol, unit->symbols)
        if ((*symbol)->kind == SYMBOL_TYPEDEF && !(*symbol)->function &&
            name_is((*symbol)->name, name))
            return (*symbol)->type;
    return type_named(name);
}

bool is_own_text(const Unit *unit, const Node *node)
{
    return source_contains(unit->input->source, unit_span(unit, node).begin);
}
