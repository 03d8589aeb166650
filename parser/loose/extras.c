#include "parser/loose/extras.h"

#include "parser/guess.h"
#include "parser/loose/directives.h"
#include "parser/loose/notes.h"
#include "parser/reserved.h"

/* Functions with no result type. */

static bool begins_item(const Parser *p, TokenIndex at)
{
    const int last = p->cursor.last_token;
    const bool follows_item = p->is_pattern && (last == ';' || last == '}' || last == T_DIRECTIVE ||
                                                last == T_ANY_STATEMENTS);
    return !p->is_in_block && enclosing_kind(p, at) == TOKEN_NONE &&
           (at == p->cursor.begin || follows_item);
}

static bool begins_typeless_function(const Parser *p, TokenIndex name)
{
    if (!begins_item(p, name) || !is_identifier_at(p, name) || is_specifier_at(p, name))
        return false;
    const TokenIndex after = after_invocation(p, name);
    if (after == name + 1 || p->notes[after].reading.missing == ';')
        return false;
    if (kind_at(p, after) != TOKEN_LEFT_BRACE)
        return !p->is_pattern && begins_old_parameters(p, after);
    return !p->is_pattern || is_metavariable_at(p, name) || begins_parameters(p, name + 2);
}

int missing_token(const Parser *p, TokenIndex at)
{
    if (at > p->cursor.begin && p->notes[at].reading.missing)
        return p->notes[at].reading.missing;
    return at < p->cursor.end && begins_typeless_function(p, at) ? T_NO_SPECIFIERS : 0;
}

/* Ellipses. */

static bool opens_deep_expression(const Parser *p, TokenIndex less)
{
    const TokenKind after = kind_at(p, less + 2);
    return kind_at(p, less + 1) == TOKEN_ELLIPSIS && !follows_space_at(p, less + 1) &&
           token_at(p, less + 1)->text->text[0] != '$' && !is_closing_bracket(after) &&
           after != TOKEN_SEMICOLON && after != TOKEN_END;
}

static bool ends_operand(int token)
{
    return token == T_NAME || token == T_NUMBER || token == T_CHARACTER || token == T_STRING ||
           token == ')' || token == ']' || token == T_INCREMENT || token == T_DECREMENT ||
           token == T_DEEP_CLOSE;
}

static bool may_precede_statement(int token)
{
    return !token || token == ';' || token == '{' || token == '}' || token == ':' ||
           token == T_ELSE || token == T_DO || token == T_BREAK || token == T_CONTINUE ||
           token == T_ANY_STATEMENTS || token == T_DIRECTIVE || ends_operand(token);
}

/* `... * $X` rather than `... *$P = 0;` */
static bool is_binary_sign(const Parser *p, TokenIndex at)
{
    const TokenKind kind = kind_at(p, at);
    return (kind == TOKEN_AMPERSAND || kind == TOKEN_STAR || kind == TOKEN_PLUS ||
            kind == TOKEN_MINUS) &&
           !starts_line_at(p, at) && follows_space_at(p, at + 1);
}

static int ellipsis_token(const Parser *p, TokenRange *tokens)
{
    const int last = p->cursor.last_token;
    const TokenKind after = kind_at(p, tokens->end), around = enclosing_kind(p, tokens->begin);
    if (after == TOKEN_GREATER && p->cursor.open_deep_expressions > 0 && ends_operand(last)) {
        tokens->end++;
        return T_DEEP_CLOSE;
    }
    const bool is_range =
        ends_operand(last) && (p->cursor.is_in_case || around == TOKEN_LEFT_BRACKET);
    if (is_range || (!p->is_pattern && last == ',' && after == TOKEN_RIGHT_PAREN))
        return T_ELLIPSIS;
    if (around == TOKEN_LEFT_PAREN || around == TOKEN_LEFT_BRACKET ||
        !may_precede_statement(last) || is_binary_sign(p, tokens->end))
        return T_ANY_EXPRESSION;
    tokens->end += after == TOKEN_SEMICOLON && tokens->end < p->cursor.end;
    return T_ANY_STATEMENTS;
}

/* Names. */

static bool is_string_piece(const Parser *p, TokenIndex name)
{
    if (p->cursor.last_token == T_STRING) /* or else a semicolon was forgotten */
        return !starts_line_at(p, name) || is_macro_like_at(p, name) ||
               enclosing_kind(p, name) == TOKEN_LEFT_PAREN;
    return kind_at(p, after_invocation(p, name)) == TOKEN_STRING;
}

/* What follows `VEC(int)` in a declaration, but not the head of a loop. */
static bool begins_plain_declarator(const Parser *p, TokenIndex macro, TokenIndex name)
{
    const TokenKind after = kind_at(p, name + 1);
    if (!is_identifier_at(p, name) || is_macro_like_at(p, name))
        return false;
    if (after == TOKEN_LEFT_PAREN)
        return !p->is_in_block && !p->is_pattern;
    const bool has_one_argument = kind_at(p, macro + 3) != TOKEN_COMMA;
    return !starts_line_at(p, name) &&
           (after == TOKEN_SEMICOLON || after == TOKEN_COMMA || after == TOKEN_RIGHT_PAREN ||
            (after == TOKEN_ASSIGN && has_one_argument));
}

/* The `error = NULL` after `auto_ptr(Error)` */
static bool initializes_new_name(const Parser *p, TokenIndex name)
{
    return !p->is_pattern && is_identifier_at(p, name) && !starts_line_at(p, name) &&
           kind_at(p, name + 1) == TOKEN_ASSIGN && !is_declared(p, token_at(p, name)->text);
}

/* `(STACK_OF(X) *)`, `STACK_OF(X) *p` or `API(int) f(void)`, rather than a call */
static bool is_type_macro(const Parser *p, TokenIndex name)
{
    const TokenIndex after = after_invocation(p, name);
    if (after == name + 1)
        return false;
    if (kind_at(p, after) == TOKEN_STAR && kind_at(p, after + 1) == TOKEN_RIGHT_PAREN)
        return p->cursor.last_token == '(';
    if (p->place_at != name || is_specifier_at(p, name))
        return false;
    if (!is_macro_like_at(p, name))
        return initializes_new_name(p, after);
    if (kind_at(p, after) == TOKEN_STAR)
        return !starts_line_at(p, after) && begins_pointer_declarator(p, after);
    return begins_plain_declarator(p, name, after);
}

/* In C, no name follows a variable that is called `new` or `delete`. */
static int cplusplus_token(const Parser *p, TokenRange *tokens)
{
    const Name *name = token_at(p, tokens->begin)->text;
    const TokenIndex after = after_invocation(p, tokens->begin); /* new (place) T */
    if (kind_at(p, after) != TOKEN_NAME || starts_line_at(p, after) || is_declared(p, name))
        return 0;
    if (name_is(name, "new")) {
        tokens->end = after;
        return T_NEW;
    }
    return after == tokens->end && is_one_of(name->text, "delete delete[]") ? T_DELETE : 0;
}

static int name_token(Parser *p, TokenRange *tokens)
{
    const TokenIndex name = tokens->begin, after = after_invocation(p, name);
    if (after >= p->cursor.end && p->cursor.last_token != T_STRING)
        return 0;
    if (is_string_piece(p, name)) {
        tokens->end = after;
        return T_STRING;
    }
    if (is_type_macro(p, name)) {
        tokens->end = after;
        p->cursor.owed_class = T_TYPE;
        return T_NAME;
    }
    return cplusplus_token(p, tokens);
}

static int role_token(Parser *p, const Reading *reading, GRAMMAR_STYPE *value, TokenRange *tokens)
{
    tokens->end = reading->end;
    switch (reading->role) {
    case ROLE_SPECIFIER:
        return T_QUALIFIER;
    case ROLE_STRING:
        return T_STRING;
    case ROLE_TYPED:
        return T_TYPED_NAME;
    case ROLE_OPERAND:
        value->T_OPERAND = reading->node;
        reading->node->next = NULL; /* an earlier try may have put it in a list */
        return T_OPERAND;
    default:
        if (kind_at(p, tokens->begin) == TOKEN_ELLIPSIS)
            return T_ANY_EXPRESSION;
        p->cursor.owed_class = reading->role == ROLE_TYPE ? T_TYPE : T_VARIABLE;
        return T_NAME;
    }
}

int extra_token(Parser *p, GRAMMAR_STYPE *value, TokenRange *tokens)
{
    const TokenIndex at = tokens->begin;
    const Reading *reading = &p->notes[at].reading;
    if (reading->role != ROLE_NONE && reading->end <= p->cursor.end)
        return role_token(p, reading, value, tokens);
    switch (kind_at(p, at)) {
    case TOKEN_NAME:
        return is_identifier_at(p, at) ? name_token(p, tokens) : 0;
    case TOKEN_ELLIPSIS:
        return ellipsis_token(p, tokens);
    case TOKEN_LESS:
        if (!p->is_pattern || !opens_deep_expression(p, at))
            return 0;
        tokens->end++;
        return T_DEEP_OPEN;
    case TOKEN_HASH:
        value->T_DIRECTIVE = read_directive(p, at);
        if (!value->T_DIRECTIVE)
            return T_GRAMMAR_error; /* which keeps p->failure as it is */
        *tokens = value->T_DIRECTIVE->tokens;
        return T_DIRECTIVE;
    default:
        return 0;
    }
}
