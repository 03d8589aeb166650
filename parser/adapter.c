/* adapter.c - From the preprocessor's tokens to the grammar's: grammar_lex().
 * Where one token of look-ahead would not do, the adapter looks at the neighbours instead, and
 * gives one spelling different tokens. */
#include "parser/attributes.h"
#include "parser/guess.h"
#include "parser/parse.tab.h"
#include "parser/reserved.h"

static TokenKind previous_kind(const Parser *p)
{
    return p->cursor.previous == NO_TOKEN ? TOKEN_NONE : kind_at(p, p->cursor.previous);
}

static bool is_type_at(Parser *p, TokenIndex index)
{
    const Name *name = token_at(p, index)->text;
    if (is_declared(p, name)) {
        if (is_predefined_type(p, name))
            p->last_soft_word = name;
        return is_typedef_name(p, name);
    }
    if (!looks_like_type(p, index))
        return false;
    p->last_likely_type = index;
    if (!p->input->has_missing_header && !p->is_pattern)
        return false;
    if (p->place_at == index)
        name_table_set(p->arena, &p->guessed_types, name, p);
    return true;
}

static bool is_unknown_specifier(const Parser *p, TokenIndex index)
{
    return p->input->has_missing_header && p->nested_runs == 0 && looks_like_specifier(p, index);
}

static bool begins_declaration(const Parser *p, TokenIndex index)
{
    enum { MOST_EXTENSIONS = 16 }; /* nested macros may each add one */
    for (int i = 0; i < MOST_EXTENSIONS && keyword_at(p, index) == KEYWORD_EXTENSION; i++)
        index++;
    return is_specifier_at(p, index) || is_attribute_at(p, index);
}

static int attributes_token(const Parser *p, const Node *attributes)
{
    const TokenIndex next = skip_pragmas(p, attributes->tokens.end);
    const TokenKind before = previous_kind(p), after = kind_at(p, next);
    const Keyword keyword = keyword_at(p, next);
    if (keyword >= FIRST_STATEMENT_KEYWORD && keyword <= LAST_STATEMENT_KEYWORD)
        return T_STATEMENT_ATTRIBUTES;
    if (begins_declaration(p, next))
        return T_ATTRIBUTES;

    const bool is_after_for = keyword_at(p, p->cursor.previous - 1) == KEYWORD_FOR;
    if (before == TOKEN_LEFT_PAREN && !is_after_for && after != TOKEN_RIGHT_PAREN)
        return T_GROUP_ATTRIBUTES;

    /* In `__attribute__((x)) n = 1;` gcc sees an implicit int, unless a label comes before. */
    const bool is_standard = kind_at(p, attributes->tokens.begin) == TOKEN_LEFT_BRACKET;
    const bool begins_statement =
        p->place == PLACE_STATEMENT && p->place_at == attributes->tokens.begin;
    const bool may_follow_statement = before == TOKEN_RIGHT_BRACE || before == TOKEN_SEMICOLON;
    if (before == TOKEN_COLON || (is_standard && begins_statement) ||
        (is_standard && may_follow_statement && p->place == PLACE_STATEMENT &&
         after != TOKEN_SEMICOLON))
        return T_STATEMENT_ATTRIBUTES;
    return T_ATTRIBUTES;
}

static int keyword_token(Parser *p, const Reserved *reserved, TokenRange *tokens)
{
    const TokenIndex next = tokens->end;
    if (reserved->is_soft)
        p->last_soft_word = token_at(p, tokens->begin)->text;
    switch (reserved->keyword) {
    case KEYWORD_ATOMIC:
        return kind_at(p, next) == TOKEN_LEFT_PAREN ? T_ATOMIC_OF : T_QUALIFIER;
    case KEYWORD_EXTENSION:
        if (p->place_at == tokens->begin && p->place == PLACE_DECLARATION)
            return T_STORAGE;
        return begins_declaration(p, next) ? T_STORAGE : T_EXTENSION;
    case KEYWORD_HAS_ATTRIBUTE:
        if (kind_at(p, next) != TOKEN_LEFT_PAREN || closing_bracket(p, next) == NO_TOKEN)
            return T_GRAMMAR_UNDEF;
        tokens->end = closing_bracket(p, next) + 1;
        return T_HAS_ATTRIBUTE;
    default:
        return reserved->token;
    }
}

/* `enum e : int` rather than the bit-field `enum e : 3` */
static bool is_enum_colon(const Parser *p, TokenIndex colon)
{
    return (keyword_at(p, colon - 1) == KEYWORD_ENUM || keyword_at(p, colon - 2) == KEYWORD_ENUM) &&
           is_specifier_at(p, colon + 1);
}

static int pattern_ellipsis_token(const Parser *p, TokenRange *tokens)
{
    const TokenKind before = previous_kind(p), after = kind_at(p, tokens->end);
    if (before == TOKEN_NUMBER || before == TOKEN_CHARACTER)
        return T_ELLIPSIS;
    const Keyword keyword = keyword_at(p, p->cursor.previous);
    const bool follows_statement = before == TOKEN_NONE || before == TOKEN_SEMICOLON ||
                                   before == TOKEN_LEFT_BRACE || before == TOKEN_RIGHT_BRACE ||
                                   before == TOKEN_RIGHT_PAREN || before == TOKEN_ELLIPSIS ||
                                   keyword == KEYWORD_ELSE || keyword == KEYWORD_DO ||
                                   (before == TOKEN_COLON && after != TOKEN_SEMICOLON);
    if (!follows_statement || p->cursor.open_parentheses > 0)
        return T_ANY_EXPRESSION;
    tokens->end += after == TOKEN_SEMICOLON;
    return T_ANY_STATEMENTS;
}

static int punctuator_token(TokenKind kind)
{
    static const int long_punctuators[] = {
        [TOKEN_ARROW] = T_ARROW,
        [TOKEN_INCREMENT] = T_INCREMENT,
        [TOKEN_DECREMENT] = T_DECREMENT,
        [TOKEN_SHIFT_LEFT] = T_SHIFT_LEFT,
        [TOKEN_SHIFT_RIGHT] = T_SHIFT_RIGHT,
        [TOKEN_LESS_EQUAL] = T_LESS_EQUAL,
        [TOKEN_GREATER_EQUAL] = T_GREATER_EQUAL,
        [TOKEN_EQUAL] = T_EQUAL,
        [TOKEN_NOT_EQUAL] = T_NOT_EQUAL,
        [TOKEN_AND] = T_AND,
        [TOKEN_OR] = T_OR,
        [TOKEN_ELLIPSIS] = T_ELLIPSIS,
    };
    if (kind < COUNT_OF(long_punctuators) && long_punctuators[kind])
        return long_punctuators[kind];
    return token_without_assign(kind) != TOKEN_NONE ? T_COMPOUND_ASSIGN : token_spelling(kind)[0];
}

/* `tokens` comes in as one token, and may be made longer. */
static int translate(Parser *p, GRAMMAR_STYPE *value, TokenRange *tokens)
{
    const TokenIndex at = tokens->begin;
    if (is_attribute_at(p, at)) {
        Node *attributes = read_attributes(p, at);
        if (!attributes)
            return T_GRAMMAR_UNDEF;
        *tokens = attributes->tokens;
        value->T_ATTRIBUTES = attributes;
        return attributes_token(p, attributes);
    }
    const Reserved *reserved = reserved_at(p, at);
    if (reserved)
        return keyword_token(p, reserved, tokens);
    switch (kind_at(p, at)) {
    case TOKEN_NAME:
        if (is_unknown_specifier(p, at))
            return T_STORAGE;
        p->cursor.owes_name_class = true;
        return T_NAME;
    case TOKEN_NUMBER:
        return T_NUMBER;
    case TOKEN_CHARACTER:
        return T_CHARACTER;
    case TOKEN_STRING:
        return T_STRING;
    case TOKEN_COLON:
        return is_enum_colon(p, at) ? T_ENUM_COLON : ':';
    case TOKEN_ELLIPSIS:
        return p->is_pattern ? pattern_ellipsis_token(p, tokens) : T_ELLIPSIS;
    case TOKEN_STRAY:
    case TOKEN_HEADER_NAME:
        return T_GRAMMAR_UNDEF;
    default:
        return punctuator_token(kind_at(p, at));
    }
}

static bool lacks_specifiers(Parser *p, TokenIndex at)
{
    if (is_identifier_at(p, at))
        return !is_unknown_specifier(p, at) && !is_type_at(p, at);
    return kind_at(p, at) == TOKEN_STAR || kind_at(p, at) == TOKEN_LEFT_PAREN;
}

/* Before an assertion, __extension__ only silences a warning. */
static TokenIndex skip_ignored(const Parser *p, TokenIndex at)
{
    at = skip_pragmas(p, at);
    const bool is_idle =
        keyword_at(p, at) == KEYWORD_EXTENSION &&
        (keyword_at(p, at + 1) == KEYWORD_STATIC_ASSERT || keyword_at(p, at + 1) == KEYWORD_ASM);
    return at + is_idle;
}

int grammar_lex(GRAMMAR_STYPE *value, TokenRange *tokens, Parser *p)
{
    Cursor *cursor = &p->cursor;
    if (cursor->start) {
        const int start = cursor->start;
        cursor->start = 0;
        *tokens = (TokenRange){cursor->begin, cursor->begin};
        return start;
    }
    if (cursor->owes_name_class) {
        cursor->owes_name_class = false;
        *tokens = (TokenRange){cursor->previous, cursor->next};
        return is_type_at(p, cursor->previous) ? T_TYPE : T_VARIABLE;
    }

    const TokenIndex at = skip_ignored(p, cursor->next);
    *tokens = (TokenRange){at, at};
    if (at >= cursor->end || p->is_too_deep)
        return T_END;
    if (cursor->may_omit_specifiers) {
        cursor->may_omit_specifiers = false;
        if (lacks_specifiers(p, at))
            return T_NO_SPECIFIERS;
    }
    tokens->end++;
    const int token = translate(p, value, tokens);
    cursor->open_parentheses += (token == '(') - (token == ')');
    cursor->next = tokens->end;
    cursor->previous = tokens->end - 1;
    return token;
}
