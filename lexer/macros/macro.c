#include "lexer/macros/macro.h"

#include "support/map.h"

MacroTable *macro_table_new(Context *context)
{
    MacroTable *table = ARENA_NEW(context->arena, MacroTable);
    table->arena = context->arena;
    table->va_args = intern_string(&context->names, "__VA_ARGS__");
    table->va_opt = intern_string(&context->names, "__VA_OPT__");
    table->defined = intern_string(&context->names, "defined");
    return table;
}

MacroSlot *macro_slot(MacroTable *table, const Name *name)
{
    MacroSlot *slot = macro_find(table, name);
    if (!slot) {
        slot = ARENA_NEW(table->arena, MacroSlot);
        slot->name = name;
        name_table_set(table->arena, &table->slots, name, slot);
    }
    return slot;
}

size_t find_closing_paren(TokenSlice tokens, size_t open)
{
    size_t depth = 0;
    for (size_t at = open; at < tokens.count; at++) {
        depth += tokens.items[at].kind == TOKEN_LEFT_PAREN;
        if (tokens.items[at].kind == TOKEN_RIGHT_PAREN && --depth == 0)
            return at;
    }
    return tokens.count;
}

typedef struct {
    MacroTable *table;
    TokenSlice line;
    size_t at;
    Macro *macro;
    MacroFault *fault;
} Definition;

static bool expected(Definition *d, size_t at, const char *what)
{
    *d->fault = (MacroFault){at, what};
    return false;
}

static bool accept(Definition *d, TokenKind kind)
{
    const bool found = token_kind_at(d->line, d->at) == kind;
    d->at += found;
    return found;
}

/* Each parameter's number is left in its slot, so that the body is resolved in one pass. */
static bool parse_parameters(Definition *d)
{
    if (accept(d, TOKEN_RIGHT_PAREN))
        return true;
    do {
        const bool is_named = accept(d, TOKEN_NAME);
        const Name *name = is_named ? d->line.items[d->at - 1].text : d->table->va_args;
        MacroSlot *slot = macro_slot(d->table, name);
        if (slot->scratch_number)
            return expected(d, d->at - is_named, "a parameter name that is not yet in use");
        d->macro->is_variadic = accept(d, TOKEN_ELLIPSIS);
        if (!is_named && !d->macro->is_variadic)
            return expected(d, d->at, "a parameter name");
        slot->scratch_number = ++d->macro->parameter_count;
    } while (!d->macro->is_variadic && accept(d, TOKEN_COMMA));
    return accept(d, TOKEN_RIGHT_PAREN) || expected(d, d->at, "')' after the macro's parameters");
}

static void resolve_parameters(Definition *d)
{
    const TokenSlice body = tokens_from(d->line, d->at);
    int *parameter_at = ARENA_ARRAY(d->table->arena, int, body.count);
    for (size_t i = 0; i < body.count; i++) {
        const MacroSlot *slot = macro_find(d->table, body.items[i].text);
        parameter_at[i] = slot ? (int)slot->scratch_number - 1 : NOT_A_PARAMETER;
    }
    d->macro->parameter_at = parameter_at;
}

static void forget_parameters(Definition *d)
{
    for (size_t i = 0; i < d->at; i++) {
        const Token *token = &d->line.items[i];
        MacroSlot *slot =
            macro_find(d->table, token->kind == TOKEN_ELLIPSIS ? d->table->va_args : token->text);
        if (slot)
            slot->scratch_number = 0;
    }
}

/* Checks the operators in a range of the line, so that substitution can rely on their operands. */
static bool check_operators(Definition *d, size_t begin, size_t end, bool in_va_opt)
{
    const Token *line = d->line.items;
    for (size_t at = begin; at < end; at++) {
        if (line[at].kind == TOKEN_PASTE && (at == begin || at + 1 == end))
            return expected(d, at + (at != begin), "a token on each side of '##'");
        if (line[at].kind == TOKEN_HASH && d->macro->is_function_like) {
            const bool has_operand =
                at + 1 < end && (d->macro->parameter_at[at + 1 - d->at] != NOT_A_PARAMETER ||
                                 (d->macro->is_variadic && line[at + 1].text == d->table->va_opt));
            if (!has_operand)
                return expected(d, at + 1, "a macro parameter after '#'");
        }
        if (d->macro->is_variadic && line[at].text == d->table->va_opt) {
            if (in_va_opt)
                return expected(d, at, "the end of the outer __VA_OPT__");
            const size_t close = token_kind_at(d->line, at + 1) == TOKEN_LEFT_PAREN
                                     ? find_closing_paren(d->line, at + 1)
                                     : end;
            if (close == end)
                return expected(d, end, "a pair of parentheses after __VA_OPT__");
            if (!check_operators(d, at + 2, close, true))
                return false;
            at = close;
        }
    }
    return true;
}

const Macro *macro_parse(MacroTable *table, TokenSlice line, Origin origin, MacroFault *fault)
{
    Macro *macro = ARENA_NEW(table->arena, Macro);
    Definition d = {table, line, 0, macro, fault};
    if (!accept(&d, TOKEN_NAME) || line.items[0].text == table->defined) {
        expected(&d, 0, "a macro name");
        return NULL;
    }
    macro->name = line.items[0].text;
    macro->origin = origin;
    macro->is_function_like = line.count > 1 && !(line.items[1].flags & TOKEN_FOLLOWS_SPACE) &&
                              accept(&d, TOKEN_LEFT_PAREN);
    if (macro->is_function_like) {
        const bool has_parameters = parse_parameters(&d);
        resolve_parameters(&d);
        forget_parameters(&d);
        if (!has_parameters)
            return NULL;
    }
    macro->body = tokens_from(line, d.at);
    if (!check_operators(&d, d.at, line.count, false))
        return NULL;
    MacroSlot *slot = macro_slot(table, macro->name);
    VEC_PUSH(table->arena, slot->definitions, macro);
    return macro;
}

void macro_visit_reachable(const MacroTable *table, TokenSlice text, TokenVisitor *visit,
                           void *closure)
{
    Arena scratch = {0};
    Map seen = {0};
    VEC(TokenSlice) bodies = {0};
    for (size_t next = 0;; text = bodies.items[next++]) {
        FOR_EACH(const Token, token, text) {
            visit(closure, token);
            const MacroSlot *slot = macro_find(table, token->text);
            if (!slot || !slot->definitions.count || map_get(&seen, slot))
                continue;
            map_set(&scratch, &seen, slot, slot);
            for (size_t i = 0; i < slot->definitions.count; i++)
                VEC_PUSH(&scratch, bodies, slot->definitions.items[i]->body);
        }
        if (next == bodies.count)
            break;
    }
    arena_free(&scratch);
}
