#include "analysis/assertions/clause.h"

#include "ast/literal.h"
#include "lexer/macros/macro.h"
#include "support/algorithms/spelling.h"

#include <inttypes.h>

enum { MAX_DEPTH = 32, MAX_ALIASES = 256 };

void clause_error(Clause *clause, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = vformat_string(clause->arena, format, arguments);
    va_end(arguments);
    diag_error(&clause->unit->context->diags, clause->span, "%s", message);
    clause->rest = (TokenSlice){0};
}

void clause_expected(Clause *clause, const char *what)
{
    if (clause->rest.count)
        clause_error(clause, "expected %s before '%s' in this assertion", what,
                     clause->rest.items->text->text);
    else
        clause_error(clause, "expected %s at the end of this assertion", what);
}

bool clause_accept(Clause *clause, TokenKind kind)
{
    if (token_kind_at(clause->rest, 0) != kind)
        return false;
    clause->rest = tokens_from(clause->rest, 1);
    return true;
}

void clause_expect(Clause *clause, TokenKind kind)
{
    if (!clause_accept(clause, kind))
        clause_expected(clause, format_string(clause->arena, "'%s'", token_spelling(kind)));
}

bool clause_open(Clause *clause, TokenKind kind)
{
    if (!clause_accept(clause, kind))
        return false;
    if (++clause->depth > MAX_DEPTH)
        clause_error(clause, "this assertion is nested more than %d deep", MAX_DEPTH);
    return true;
}

void clause_close(Clause *clause, TokenKind kind)
{
    clause->depth--;
    clause_expect(clause, kind);
}

/* NULL after an error. */
static const Name *take(Clause *clause, TokenKind kind, const char *what)
{
    const Token *token = clause->rest.items;
    if (token && clause_accept(clause, kind))
        return token->text;
    clause_expected(clause, what);
    return NULL;
}

int64_t clause_integer(Clause *clause)
{
    const Name *spelling = take(clause, TOKEN_NUMBER, "an integer");
    if (!spelling)
        return 0;
    const Literal literal = literal_number(spelling->text);
    if (literal.type && type_is_integer(literal.type) && literal.has_value &&
        literal.integer <= INT64_MAX)
        return (int64_t)literal.integer;
    clause_error(clause, "'%s' is not an integer below 2^63", spelling->text);
    return 0;
}

/* Operands */

static const char *hint(Arena *arena, const Suggestion *suggestion)
{
    return suggestion->best ? format_string(arena, "; did you mean '%s'?", suggestion->best) : "";
}

static bool is_value(const Symbol *symbol)
{
    return symbol->kind == SYMBOL_VARIABLE || symbol->kind == SYMBOL_ENUMERATOR;
}

static void refuse_name(Clause *clause, const Name *name)
{
    Suggestion suggestion = {.typed = name->text};
    for (size_t i = clause->scopes->log.count; i-- > 0;) {
        const Symbol *symbol = clause->scopes->log.items[i]->meaning;
        if (is_value(symbol))
            suggestion_offer(&suggestion, symbol->name->text);
    }
    clause_error(clause, "no variable '%s' is in scope where this assertion stands%s", name->text,
                 hint(clause->arena, &suggestion));
}

static Operand read_name(Clause *clause)
{
    const Name *name = take(clause, TOKEN_NAME, "a name");
    Operand operand = {name ? name->text : "", type_unknown(), false};
    if (token_kind_at(clause->rest, 0) == TOKEN_LEFT_PAREN)
        clause_error(clause, "an assertion cannot hold a call, such as that of '%s'", operand.text);
    if (!name || !clause->scopes)
        return operand;
    const Symbol *symbol = scopes_find(clause->scopes, name);
    if (symbol && is_value(symbol)) {
        VEC_PUSH(clause->arena, clause->assertion->symbols, symbol);
        return (Operand){name->text, symbol->type, symbol->kind == SYMBOL_ENUMERATOR};
    }
    operand.is_constant = is_ever_object_macro(clause->unit->input, name);
    if (!operand.is_constant && !clause->unit->input->has_missing_header)
        refuse_name(clause, name);
    return operand;
}

static const Type *element_type(Clause *clause, Operand operand)
{
    if (operand.type->kind == TYPE_POINTER || operand.type->kind == TYPE_ARRAY)
        return operand.type->base;
    if (operand.type->kind != TYPE_UNKNOWN)
        clause_error(clause, "'%s' is not an array or a pointer", operand.text);
    return type_unknown();
}

static const Type *member_type(Clause *clause, Operand base, const Type *owner, const Name *name)
{
    if (owner->kind == TYPE_UNKNOWN)
        return owner;
    Suggestion suggestion = {.typed = name->text};
    if (owner->kind == TYPE_RECORD) {
        const Field *found = map_get(&owner->record->fields_by_name, name);
        if (found)
            return found->type;
        FOR_EACH(Field *const, field, owner->record->fields)
            if ((*field)->name)
                suggestion_offer(&suggestion, (*field)->name->text);
    } else if (owner->kind == TYPE_POINTER && owner == base.type) {
        suggestion.best = "->";
    }
    clause_error(clause, "'%s' has no member '%s'%s", base.text, name->text,
                 hint(clause->arena, &suggestion));
    return type_unknown();
}

static Operand read_member(Clause *clause, Operand base, TokenKind op)
{
    const Type *owner = op == TOKEN_ARROW ? element_type(clause, base) : base.type;
    const Name *name = take(clause, TOKEN_NAME, "a member");
    if (!name)
        return base;
    return (Operand){
        format_string(clause->arena, "%s%s%s", base.text, token_spelling(op), name->text),
        member_type(clause, base, owner, name), false};
}

static Operand read_subscript(Clause *clause, Operand base)
{
    const char *subscript = token_kind_at(clause->rest, 0) == TOKEN_NUMBER
                                ? format_string(clause->arena, "%" PRId64, clause_integer(clause))
                                : clause_operand(clause).text;
    clause_close(clause, TOKEN_RIGHT_BRACKET);
    return (Operand){format_string(clause->arena, "%s[%s]", base.text, subscript),
                     element_type(clause, base), false};
}

static Operand read_path(Clause *clause)
{
    Operand operand = read_name(clause);
    for (int steps = 0; steps < MAX_DEPTH; steps++) {
        const TokenKind next = token_kind_at(clause->rest, 0);
        if (clause_open(clause, TOKEN_LEFT_BRACKET))
            operand = read_subscript(clause, operand);
        else if (clause_accept(clause, TOKEN_DOT) || clause_accept(clause, TOKEN_ARROW))
            operand = read_member(clause, operand, next);
        else
            break;
    }
    return operand;
}

Operand clause_operand(Clause *clause)
{
    if (clause_open(clause, TOKEN_LEFT_PAREN)) {
        const Operand inner = clause_operand(clause);
        clause_close(clause, TOKEN_RIGHT_PAREN);
        return inner;
    }
    if (!clause_accept(clause, TOKEN_STAR))
        return read_path(clause);
    const Operand pointer = read_path(clause);
    return (Operand){format_string(clause->arena, "*%s", pointer.text),
                     element_type(clause, pointer), false};
}

/* Aliases */

typedef struct {
    const Scopes *scopes;
    bool found;
} VariableSearch;

static void look_for_variable(void *closure, const Token *token)
{
    VariableSearch *search = closure;
    const Symbol *symbol =
        token->kind == TOKEN_NAME ? scopes_find(search->scopes, token->text) : NULL;
    search->found |= symbol && symbol->kind == SYMBOL_VARIABLE;
}

/* NULL unless the name is a macro that has only ever had one meaning, which involves a variable. */
static const Macro *alias_named(const Clause *clause, const Token *name)
{
    const MacroTable *macros = clause->unit->input->macros;
    const MacroSlot *slot = macro_find(macros, name->text);
    if (!slot || slot->definitions.count != 1 || slot->definitions.items[0]->is_function_like ||
        scopes_find(clause->scopes, name->text))
        return NULL;
    VariableSearch search = {clause->scopes, false};
    macro_visit_reachable(macros, (TokenSlice){name, 1}, look_for_variable, &search);
    return search.found ? slot->definitions.items[0] : NULL;
}

static void expand(const Clause *clause, TokenSlice tokens, int *budget, TokenVec *out)
{
    FOR_EACH(const Token, token, tokens) {
        const TokenKind before = out->count ? VEC_LAST(*out).kind : TOKEN_NONE;
        const bool may_be_alias =
            token->kind == TOKEN_NAME && before != TOKEN_DOT && before != TOKEN_ARROW;
        const Macro *alias = may_be_alias && *budget > 0 ? alias_named(clause, token) : NULL;
        *budget -= alias != NULL;
        if (alias)
            expand(clause, alias->body, budget, out);
        else
            VEC_PUSH(clause->arena, *out, *token);
    }
}

void clause_expand_aliases(Clause *clause)
{
    if (!clause->scopes)
        return;
    TokenVec expanded = {0};
    int budget = MAX_ALIASES;
    expand(clause, clause->rest, &budget, &expanded);
    clause->rest = tokens_of(&expanded);
}
