#include "transform/proposal/operand.h"

#include "analysis/expression.h"
#include "ast/fold.h"
#include "ast/print.h"
#include "support/algorithms/sorted.h"
#include "transform/proposal/effects.h"

void refuse_match(LooseMatch *match, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = vformat_string(match->arena, format, arguments);
    va_end(arguments);
    match->refusal = match->refusal ? match->refusal : text;
}

void doubt_match(LooseMatch *match, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = vformat_string(match->arena, format, arguments);
    va_end(arguments);
    VEC_PUSH(match->arena, match->doubts, text);
}

/* Binding */

static TokenSlice written_tokens(const Unit *written, Span span)
{
    const TokenVec *all = &written->input->tokens;
    return tokens_between(tokens_of(all), COUNT_BELOW(*all, Token, span.begin, span.begin),
                          COUNT_BELOW(*all, Token, span.end, span.end + 1));
}

/* A name that means something else, or nothing, where the new code will stand. */
static const Name *find_captured(const LooseMatch *match, TokenSlice tokens, TokenIndex at)
{
    const Locator *locator = match->scene->locator;
    for (size_t i = 0; i < tokens.count; i++) {
        const Name *name = tokens.items[i].text;
        const TokenKind before = token_kind_at(tokens, i - 1);
        if (tokens.items[i].kind != TOKEN_NAME || before == TOKEN_DOT || before == TOKEN_ARROW)
            continue;
        const Symbol *meant = visible_symbol(locator, name, at);
        if (meant &&
            meant != visible_symbol(locator, name, match->replaced.code.first->tokens.begin))
            return name;
    }
    return NULL;
}

static const char *why_unusable(const LooseMatch *match, const Operand *operand, TokenSlice written)
{
    const TokenSlice compiled =
        tokens_between(tokens_of(&match->scene->analysis->unit->input->tokens),
                       operand->tokens.begin, operand->tokens.end);
    const TokenKind last = token_kind_at(written, written.count - 1);
    if (!written.count || last == TOKEN_SEMICOLON || (last == TOKEN_RIGHT_BRACE && !operand->code))
        return "is not an expression";
    const Name *name = find_captured(match, written, operand->tokens.begin);
    if (!name && operand->is_compiled)
        name = find_captured(match, compiled, operand->tokens.begin);
    return name ? format_string(match->arena, "names '%s', which is not in scope before the match",
                                name->text)
                : NULL;
}

/* `node` is from the file as written, or NULL. */
static const Node *typed_copy(const LooseMatch *match, const Node *node, TokenSlice written,
                              TokenIndex at)
{
    const Node name = {.kind = NODE_IDENTIFIER, .name = written.count ? written.items->text : NULL};
    if (!node && written.count == 1 && written.items->kind == TOKEN_NAME)
        node = &name;
    if (!node || !node_is_expression(node))
        return NULL;
    Node *copy = detached_copy(match->arena, node);
    type_detached(match->scene->typer, copy, at);
    return copy;
}

static void add_operand(LooseMatch *match, const Name *variable, Span span, const Node *node)
{
    const Scene *scene = match->scene;
    const TokenSlice written = written_tokens(scene->written, span);
    Text text = text_new(match->arena);
    tokens_spell(&text, written);
    Operand operand = {variable, text.bytes, tokens_from_bytes(scene->locator, span),
                       .code = stretch_of_bytes(scene->locator, span).first};
    operand.is_compiled = operand.code && node_is_expression(operand.code);
    if (!operand.is_compiled)
        operand.code = typed_copy(match, node && node_is_expression(node) ? node : NULL, written,
                                  operand.tokens.begin);
    operand.has_effects = operand.code && find_effect(scene->analysis, operand.code);
    operand.why_unusable = why_unusable(match, &operand, written);
    VEC_PUSH(match->arena, match->operands, operand);
}

void bind_operands(LooseMatch *match, const Finding *finding)
{
    FOR_EACH(const Binding, binding, finding->bindings) {
        if (!starts_with(binding->variable->text, "$...")) {
            add_operand(match, binding->variable, binding->span, binding->code.first);
            continue;
        }
        for (const Node *item = binding->code.first; item && item != binding->code.end;
             item = item->next)
            add_operand(match, binding->variable, unit_span(match->scene->written, item), item);
    }
}

Operand *operand_named(const LooseMatch *match, const char *variable)
{
    FOR_EACH(Operand, operand, match->operands)
        if (name_is(operand->variable, variable))
            return operand;
    return NULL;
}

/* Filling */

static bool binds_tightly(const Node *code)
{
    switch (code ? code->kind : NODE_IDENTIFIER) {
    case NODE_IDENTIFIER:
    case NODE_NUMBER:
    case NODE_CHARACTER:
    case NODE_STRING:
    case NODE_PAREN:
    case NODE_INDEX:
    case NODE_CALL:
    case NODE_MEMBER:
        return true;
    default:
        return false;
    }
}

const char *filled_tightly(Arena *arena, Filled filled)
{
    return binds_tightly(filled.code) ? filled.text : format_string(arena, "(%s)", filled.text);
}

Filled fill_operand(LooseMatch *match, Operand *operand)
{
    operand->uses++;
    if (operand->why_unusable)
        refuse_match(match, "%s is '%.40s', which %s", operand->variable->text, operand->text,
                     operand->why_unusable);
    const bool is_list = is_binary(operand->code, TOKEN_COMMA);
    return (Filled){format_string(match->arena, is_list ? "(%s)" : "%s", operand->text),
                    operand->code, operand, operand->has_effects};
}

/* It makes the resolver take the operand's text for a name of the operand's type. */
static Symbol *stand_in(Arena *arena, const Node *use, const Node *code)
{
    Symbol *symbol = ARENA_NEW(arena, Symbol);
    *symbol = (Symbol){.kind = use->kind == NODE_TYPEDEF_NAME ? SYMBOL_TYPEDEF : SYMBOL_VARIABLE,
                       .name = use->name,
                       .type = code ? code->type : type_unknown()};
    if (code && code->kind == NODE_NUMBER && !code->setting && fold_integer(code, &symbol->value)) {
        symbol->kind = SYMBOL_ENUMERATOR;
        symbol->has_value = true;
    }
    return symbol;
}

static Operand *bound_operand(LooseMatch *match, const Name *variable)
{
    Operand *operand = operand_named(match, variable->text);
    if (!operand)
        refuse_match(match, "%s is not bound in this match", variable->text);
    return operand;
}

/* Gives whether an operand has effects. */
static bool substitute(LooseMatch *match, Node *node)
{
    bool has_effects = modified_operand(node) != NULL;
    FOR_EACH_CHILD(child, node)
        has_effects |= substitute(match, child);
    if (node->kind == NODE_ELLIPSIS)
        refuse_match(match, "only the kernel's own arguments can take a '...'");
    Operand *operand = is_metavariable(node->name) ? bound_operand(match, node->name) : NULL;
    if (!operand)
        return has_effects;
    const Filled filled = fill_operand(match, operand);
    const Node *user = consumer_of(node);
    if (user->kind == NODE_ADDRESS || node_strip(modified_operand(user)) == node) {
        operand->is_set = true;
        if (!names_object(operand->code))
            refuse_match(match, "%s is '%.40s', which cannot be assigned", operand->variable->text,
                         operand->text);
    }
    const bool is_enclosed = node->parent->kind == NODE_PAREN ||
                             (node->parent->kind == NODE_INDEX && node->parent->index.base != node);
    node->name = intern_string(&match->scene->analysis->unit->context->names,
                               is_enclosed ? filled.text : filled_tightly(match->arena, filled));
    node->symbol = stand_in(match->arena, node, operand->code);
    return has_effects || operand->has_effects;
}

Filled fill_expression(LooseMatch *match, const Node *pattern)
{
    Operand *whole = pattern->kind == NODE_IDENTIFIER && is_metavariable(pattern->name)
                         ? operand_named(match, pattern->name->text)
                         : NULL;
    if (whole && whole->code)
        return fill_operand(match, whole);
    Node *copy = detached_copy(match->arena, pattern);
    const bool has_effects = substitute(match, copy);
    const Name *undeclared =
        match->refusal
            ? NULL
            : type_detached(match->scene->typer, copy, match->replaced.code.first->tokens.begin);
    if (undeclared && is_one_of(undeclared->text, "count start stride"))
        refuse_match(match, "%s() has a meaning only for a strict pattern", undeclared->text);
    else if (undeclared)
        refuse_match(match, "the rule names '%s', which is not declared there", undeclared->text);
    Text text = text_new(match->arena);
    if (!match->refusal)
        print_pretty(&text, match->scene->analysis->unit, copy);
    return (Filled){text.bytes, copy, NULL, has_effects};
}
